import CLinuxFiles
import RowanModel
import RowanSQL

/// One of the things that the command line can ask for.
struct Command: Sendable {
    /// Nil for the window.
    let name: String?
    let usage: String
    let summary: String
    /// Besides those of reading, which every command takes.
    private let ownOptions: [Option]
    private let perform: @MainActor @Sendable (Arguments) throws -> Void

    private static let writing: [Option] = [.to, .protectFormulas, .output, .force]

    static let all: [Command] = [
        Command(
            name: nil, usage: "[FILE...] [READ] [QUERY] [WINDOW]",
            summary: "With no command, it opens a window. Only that needs a display.",
            ownOptions: OptionGroup.query.options + OptionGroup.window.options
        ) { try WindowCommand($0).run() },
        Command(
            name: "info", usage: "FILE [READ]",
            summary: "info prints the file's format, rows, columns and warnings as JSON.",
            ownOptions: []
        ) { try InfoCommand($0).run() },
        Command(
            name: "export", usage: "FILE [READ] [QUERY] [OUTPUT]",
            summary: "export prints the header and the rows that a query chooses.",
            ownOptions: OptionGroup.query.options + OptionGroup.output.options + [.report, .title]
        ) { try ExportCommand($0).run() },
        Command(
            name: "edit", usage: "FILE [READ] EDIT... [--to FORMAT] [-o OUT] [--force]",
            summary: "edit makes its edits in order, and saves all of them or none.",
            ownOptions: Option.steps + Option.details + [
                .record, .noRecalculate, .to, .output, .force,
            ]
        ) { try EditFileCommand($0).run() },
        Command(
            name: "run", usage: "RECIPE [FILE] [READ] [RUN] [OUTPUT]",
            summary:
                "run prints what a recipe makes of FILE, or of the source that it names. It changes no source, and writes nothing if a step no longer fits.",
            ownOptions: OptionGroup.run.options + [.chart, .report, .title, .record]
                + OptionGroup.output.options
        ) { try RunCommand($0).run() },
        Command(
            name: "pivot", usage: "FILE [READ] PIVOT... [OUTPUT]",
            summary: "pivot prints a row of totals for each combination of its keys.",
            ownOptions: [.search, .where, .or] + OptionGroup.pivot.options + writing
        ) { try PivotCommand($0).run() },
        Command(
            name: "profile", usage: "FILE [READ] [PROFILE] [OUTPUT]",
            summary: "profile prints a row of figures for each column.",
            ownOptions: OptionGroup.profile.options + writing
        ) { try ProfileCommand($0).run() },
        Command(
            name: "check", usage: "FILE SCHEMA [READ] [OUTPUT]",
            summary:
                "check prints a row for each failure of the rules in a Table Schema. It exits as diff does.",
            ownOptions: writing
        ) { try runComparing(CheckCommand($0).run) },
        Command(
            name: "sql", usage: "SQL [NAME=]FILE... [READ] [OUTPUT]",
            summary: """
                sql runs one DuckDB query that only reads. A table is called NAME, or by its file's name without the extension. A file's own \
                tables and sheets go by their names too. Given only a server, it sends the query there.
                """, ownOptions: writing
        ) { try SQLCommand($0).run() },
        Command(
            name: "diff", usage: "OLD NEW [READ] [COMPARE]",
            summary:
                "diff prints what was added, removed and changed. It exits with 1 if anything was, and with 2 for trouble.",
            ownOptions: OptionGroup.compare.options
        ) { try runComparing(DiffCommand($0).run) },
        Command(
            name: "merge",
            usage:
                "BASE OURS THEIRS [READ] [--key COLS] [--window] [--to FORMAT] [-o OUT] [--force]",
            summary:
                "merge writes OURS with the changes from BASE to THEIRS, and git's markers around records that conflict. It exits as diff does.",
            ownOptions: [.key, .window, .to, .output, .force]
        ) { try runComparing(MergeCommand($0).run) },
    ]

    var options: [Option] { OptionGroup.read.options + ownOptions }
    var synopsis: String { ["rowan", name, usage].compactMap { $0 }.joined(separator: " ") }

    /// A server is opened before anything is written, so the command can start again once it has a password.
    @MainActor
    static func run(_ arguments: Arguments) throws {
        do { try dispatch(arguments) } catch let failure as Failure {
            guard let address = failure.login, address.password == nil, arguments.mentions(address),
                let password = Console.askForPassword(to: address)
            else { throw failure }
            var completed = arguments
            completed.use(address.with(password: password))
            try run(completed)
        }
    }

    /// These exit as diff(1) does: with 1 for a difference, and 2 for trouble.
    private static func runComparing(_ agrees: () throws -> Bool) throws {
        let isAgreed: Bool
        do { isAgreed = try agrees() } catch {
            throw Failure(description: "\(error)", login: (error as? Failure)?.login, status: 2)
        }
        if !isAgreed { throw AlreadyReported() }
    }

    @MainActor
    private static func dispatch(_ arguments: Arguments) throws {
        if arguments.has(.help) { return try Console.print(Description.help) }
        if arguments.has(.version) { return try Console.print("rowan \(Product.version)") }
        if let form: Description = try arguments.choice(.describe) {
            return try Console.print(form.text)
        }
        let command = all.first { $0.name == arguments.words.first?.description } ?? all[0]
        try arguments.allow(
            Set(command.options), for: command.name.map { "'\($0)'" } ?? "the window")
        if command.name != nil { keepFreedMemory() }
        try command.perform(arguments)
    }

    /// A scan frees and takes the same buffers for each batch. By default they would go back to the kernel, and be cleared anew each time.
    private static func keepFreedMemory() {
        mallopt(M_TRIM_THRESHOLD, 32 << 20)
        mallopt(M_MMAP_THRESHOLD, 4 << 20)
    }
}
