import Documents
import RowanApp
import RowanCompare
import RowanExecution
import RowanExport
import RowanFiles
import RowanFormatKit
import RowanModel

/// `rowan diff`
struct DiffCommand {
    private enum Form: String, CaseIterable {
        case text, csv, json
    }

    private let files: [FileLocation]
    private let options: ReadOptions
    private let key: String?
    private let ignored: String?
    private let form: Form
    private let showsWindow: Bool

    init(_ arguments: Arguments) throws(UsageError) {
        files = Array(arguments.words.dropFirst())
        guard files.count == 2 else {
            throw UsageError(message: "'diff' takes two files, the old and the new")
        }
        guard !arguments.has(.window) || !arguments.has(.to) else {
            throw UsageError(message: "--to does not go with --window")
        }
        options = try arguments.readOptions()
        key = arguments.text(.key)
        ignored = arguments.text(.ignore)
        form = try arguments.choice(.to) ?? .text
        showsWindow = arguments.has(.window)
    }

    /// Returns whether the tables are the same.
    @MainActor
    func run() throws -> Bool {
        let parts = try FileComparison(
            FileVersions(files, options: options, open: Failure.about), key: key, ignored: ignored,
            naming: Failure.about
        ).parts
        let differing = parts.filter { !$0.isSame }
        let shown = differing.isEmpty ? Array(parts.prefix(1)) : differing
        guard shown.count == 1 || form == .text && !showsWindow else {
            throw Failure(
                description:
                    "Several tables differ: \(shown.compactMap(\.tables.name).joined(separator: ", ")). Choose one with --table"
            )
        }
        for part in shown {
            if showsWindow {
                try WindowCommand.run {
                    $0.workspace.openComparison(
                        of: part.tables, files: files, options: part.options)
                }
                continue
            }
            try print(part)
            for warning in part.warnings { Console.complain("warning: \(warning.message)") }
            if form == .csv, part.outside != nil {
                Console.complain("warning: The text outside the table differs")
            }
        }
        return differing.isEmpty
    }

    private func print(_ part: FileComparison.Part) throws {
        let comparison = part.comparison
        let name = part.tables.name
        switch form {
        case .text:
            let usesColour =
                Console.isTerminal && Console.variable("NO_COLOR") == nil
                && Console.variable("TERM") != "dumb"
            try DiffText(
                comparison: comparison, table: name, outside: part.outside,
                isKeyGuessed: part.options.key == nil,
                usesColour: usesColour
            ).write(to: Console.printEscaped)
        case .json:
            try DiffJSON(
                comparison: comparison, table: name, outside: part.outside, warnings: part.warnings
            ).write(
                to: Console.print)
        case .csv:
            let table = ComparisonTable(comparison, layout: .twoRows)
            let notes = try Export(Arrangement(table), of: table, style: ExportStyle(.csv)).run {
                try Console.print(Array($0))
            }
            for line in comparison.columnChanges + notes.map(\.message) {
                Console.complain("warning: \(line)")
            }
        }
    }
}
