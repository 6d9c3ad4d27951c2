import FileSupport
import QueryEngine
import TableCore

extension Option {
    /// The options that say how and where a table is written.
    static let writing: Set<Option> = [.to, .protectFormulas, .output]
}

/// Writes what a command has worked out from a file, to standard output or to another file.
struct TableOutput {
    let style: ExportStyle
    let destination: FileLocation?
    private let source: FileLocation

    init(_ arguments: Arguments, from source: FileLocation) throws(UsageError) {
        self.source = source
        style = ExportStyle(
            try arguments.choice(.to) ?? .csv, protectsFormulas: arguments.has(.protectFormulas))
        destination = arguments.path(.output)
    }

    /// Returns what the user should be told.
    func write(_ shown: any QueryResult, of table: any Table) throws -> [Warning] {
        let export = Export(shown, of: table, style: style)
        guard let destination else {
            return try Failure.about(source) { try export.run { try Console.print(Array($0)) } }
        }
        return try Failure.about(destination) {
            try Export.save(to: destination, sparing: source) { try export.run(write: $0) }
        }
    }

    func write(_ bytes: [UInt8], to file: FileLocation?) throws {
        guard let file else { return try Console.print(bytes) }
        try Failure.about(file) { try Export.save(bytes, to: file, sparing: source) }
    }

    func warn(_ messages: [String]) {
        for message in messages { Console.complain("\(source): warning: \(message)") }
    }

    /// Says with each caveat which option would mend it. `columns` are those of the file.
    func warn(_ caveats: [Caveat], among columns: [Column]) {
        warn(
            caveats.compactMap { caveat in
                guard let place = caveat.column.storedPlace, place < columns.count else {
                    return nil
                }
                let name = columns[place].name
                let isPlain =
                    (try? columns.index(of: name)) == place && !name.isEmpty && !name.contains("'")
                let option = "--type '\(isPlain ? name : "#\(place + 1)")=\(caveat.suggestedType)'"
                let effect =
                    caveat.suggestedType == .text
                    ? "compares every cell as text" : "compares by value those that fit"
                return "\(caveat.message). \(option) \(effect)"
            })
    }
}
