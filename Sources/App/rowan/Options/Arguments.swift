import CGtkBridge
import RowanFiles

/// The command line, split by GLib into options, in their order, and the words between them.
struct Arguments: Sendable {
    /// One option with its value.
    struct Use: Sendable {
        let option: Option
        let value: FileLocation
        /// The options that say more about it.
        var details = Arguments()

        func text() throws(UsageError) -> String {
            guard let text = value.withCString(String.init(validatingCString:)) else {
                throw UsageError(message: "\(option.spelling) takes text in UTF-8")
            }
            return text
        }
    }

    private final class Collector {
        var options: [(option: Option, value: FileLocation)] = []

        func add(name: String, value: UnsafePointer<CChar>?) {
            let option = Option.all.first {
                $0.spelling == name || $0.letter.map { "-\($0)" } == name
            }
            if let option {
                let given = value.map(FileLocation.init(cString:)) ?? FileLocation("")
                options.append(
                    (option, option.takesPlace ? given.hidingSecrets : given))
            }
        }
    }

    /// Values are kept as paths, which hold any bytes.
    private var options: [(option: Option, value: FileLocation)] = []
    private(set) var words: [FileLocation] = []

    private init() {}

    init(_ values: UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>) throws(UsageError) {
        let collector = Collector()
        let names = Option.all.compactMap { strdup($0.name) }
        let context = Self.makeContext(names: names, collector: collector)
        var remaining = g_strdupv(values)
        var error = UnsafeMutablePointer<GError>?.none
        defer {
            g_option_context_free(context)
            for name in names { free(name) }
            g_strfreev(remaining)
            g_clear_error(&error)
        }
        g_option_context_parse_strv(context, &remaining, &error)
        if let error { throw UsageError(message: String(cString: error.pointee.message)) }

        var words = UnsafeBufferPointer(start: remaining, count: Int(g_strv_length(remaining)))
            .dropFirst().compactMap { $0.map { FileLocation(cString: $0).hidingSecrets } }
        // GLib leaves the separator in when something after it looks like an option.
        if let separator = words.firstIndex(of: FileLocation("--")) { words.remove(at: separator) }
        self.words = words
        options = collector.options
        // A later message about a missing file would repeat the password.
        let places = words + options.filter(\.option.takesPlace).map(\.value)
        if places.contains(where: \.isLoginInKeywords) {
            throw UsageError(
                message:
                    "A server is given as an address, scheme://user@host/database, not as keyword=value pairs"
            )
        }
    }

    /// Gives a password to every mention of a server.
    mutating func use(_ address: ServerAddress) {
        let server = FileLocation(address)
        words = words.map { $0 == server ? server : $0 }
        options = options.map { ($0, $1 == server ? server : $1) }
    }

    func mentions(_ address: ServerAddress) -> Bool {
        (words + options.map(\.value)).contains(FileLocation(address))
    }

    func has(_ option: Option) -> Bool { path(option) != nil }

    func path(_ option: Option) -> FileLocation? { options.last { $0.option == option }?.value }

    func paths(_ option: Option) -> [FileLocation] {
        options.filter { $0.option == option }.map(\.value)
    }

    func texts(_ option: Option) -> [String] { paths(option).map(\.description) }

    /// The values of an option that says more about another, by the index of the use of that which they follow.
    /// Those before its first use are under -1 if they may lead.
    func texts(_ option: Option, after owner: Option, mayLead: Bool = false) throws(UsageError)
        -> [Int: [String]]
    {
        var found: [Int: [String]] = [:]
        var index = -1
        for use in options {
            if use.option == owner { index += 1 }
            guard use.option == option else { continue }
            guard index >= 0 || mayLead else {
                throw UsageError(message: "\(option.spelling) goes after \(owner.spelling)")
            }
            found[index, default: []].append(use.value.description)
        }
        return found
    }

    /// The steps in the order given. Details follow their step, and those before the first step that takes them belong to that.
    func steps() throws(UsageError) -> [Use] {
        var uses = options.map { Use(option: $0.option, value: $0.value) }
        for (index, detail) in options.enumerated() where Option.details.contains(detail.option) {
            let owners = uses.indices.filter {
                [.only, .or].contains(detail.option)
                    ? $0 < index && uses[$0].option.step != nil
                    : uses[$0].option.details.contains(detail.option)
            }
            guard let owner = owners.last(where: { $0 < index }) ?? owners.first else {
                let steps = Option.steps.filter { $0.details.contains(detail.option) }.map(
                    \.spelling)
                throw UsageError(
                    message:
                        "\(detail.option.spelling) goes with \(steps.nonEmpty?.joined(separator: " or ") ?? "the step before it")"
                )
            }
            let repeatable: [Option] =
                [.only, .or, .on] + [Option.type, .files, .leaveOut, .same].map(\.forOtherFile)
            guard !uses[owner].details.has(detail.option) || repeatable.contains(detail.option)
            else {
                throw UsageError(
                    message: "\(uses[owner].option.spelling) takes one \(detail.option.spelling)")
            }
            uses[owner].details.options.append(detail)
        }
        return uses.filter { $0.option.step != nil }
    }

    /// The options that say how to read the other file, under their plain names.
    var ofOtherFile: Arguments {
        var plain = Arguments()
        plain.options = options.compactMap { option, value in
            OptionGroup.read.options.first { $0.forOtherFile == option }.map { ($0, value) }
        }
        return plain
    }

    func text(_ option: Option) -> String? { path(option)?.description }

    func number(_ option: Option, atLeast least: Int) throws(UsageError) -> Int? {
        guard let text = text(option) else { return nil }
        guard let number = Int(text), number >= least else {
            throw UsageError(
                message: "\(option.spelling) takes a whole number from \(least), not '\(text)'")
        }
        return number
    }

    func choice<Choice: CaseIterable & RawRepresentable<String>>(_ option: Option)
        throws(UsageError) -> Choice?
    {
        guard let text = text(option) else { return nil }
        guard let choice = Choice(rawValue: text) else {
            let choices = Choice.allCases.map(\.rawValue).joined(separator: ", ")
            throw UsageError(message: "\(option.spelling) takes \(choices), not '\(text)'")
        }
        return choice
    }

    func allow(_ allowed: Set<Option>, for command: String) throws(UsageError) {
        if let stray = options.first(where: { !allowed.contains($0.option) }) {
            throw UsageError(message: "\(stray.option.spelling) does not go with \(command)")
        }
    }

    /// The one file that follows a command's name.
    func file(for command: String) throws(UsageError) -> FileLocation {
        guard words.count == 2 else { throw UsageError(message: "'\(command)' takes one file") }
        return words[1]
    }

    private static func makeContext(names: [UnsafeMutablePointer<CChar>], collector: Collector)
        -> OpaquePointer?
    {
        let entries = zip(Option.all, names).map { option, name in
            bridge_option(name, CChar(option.letter?.value ?? 0), option.value.isEmpty ? 0 : 1) {
                name, value, collector, _ in
                guard let name, let collector else { return 0 }
                Unmanaged<Collector>.fromOpaque(collector).takeUnretainedValue().add(
                    name: String(cString: name), value: value)
                return 1
            }
        }
        let group = g_option_group_new(
            "", "", "", Unmanaged.passUnretained(collector).toOpaque(), nil)
        g_option_group_add_entries(group, entries + [GOptionEntry()])
        let context = g_option_context_new(nil)
        g_option_context_set_help_enabled(context, 0)
        g_option_context_set_main_group(context, group)
        return context
    }
}
