import Documents
import FileSupport
import FormatSupport
import QueryEngine
import RowanApp
import RowanModel
import TableCore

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
        try arguments.allow(Option.reading.union([.key, .ignore, .to, .window]), for: "'diff'")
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
        let all = try FileVersions(files, options: options, open: Failure.about).tables()
        let compared = try all.map {
            (tables: $0, comparison: try compare($0, isOnly: all.count == 1))
        }
        let differing = compared.filter { !$0.comparison.isSame }
        let shown = differing.isEmpty ? Array(compared.prefix(1)) : differing
        guard shown.count == 1 || form == .text && !showsWindow else {
            throw Failure(
                description:
                    "Several tables differ: \(shown.compactMap(\.tables.name).joined(separator: ", ")). Choose one with --table"
            )
        }
        for (tables, comparison) in shown {
            let warnings =
                try tables.warnings(among: all.count) + comparison.notes
                + (tables.name == nil || differing.isEmpty ? surroundingsNote(of: tables) : [])
            if showsWindow {
                try WindowCommand.run {
                    $0.workspace.openComparison(
                        of: tables, files: files, options: chosenOptions(in: comparison))
                }
                continue
            }
            try print(comparison, named: tables.name, warnings: warnings)
            for warning in warnings { Console.complain("warning: \(warning)") }
        }
        return differing.isEmpty
    }

    /// Among several tables, the key is for those that have its columns.
    private func compare(_ tables: FileVersions.Tables, isOnly: Bool) throws -> Comparison {
        let pair = try tables.counted(naming: Failure.about)
        let columns = try Comparison.pairColumns(
            old: pair[0], new: pair[1], progress: WorkProgress())
        var chosen = Comparison.Options()
        do {
            if pair.allSatisfy({ !$0.columns.isEmpty }) {
                chosen.key = try key.map { try Self.places(of: $0, in: pair, paired: columns) }
            }
            if let ignored {
                let table =
                    pair.first { (try? $0.columns.indices(ofList: ignored)) != nil } ?? pair[1]
                chosen.ignored = Set(
                    try table.columns.indices(ofList: ignored).map {
                        Comparison.name(at: $0, in: table)
                    })
            }
        } catch  where !isOnly {}
        return try Comparison(
            old: pair[0], new: pair[1], columns: columns, options: chosen, progress: WorkProgress())
    }

    /// The names may be those of either table. An empty list asks for no key.
    private static func places(
        of names: String, in pair: [any Table], paired columns: ColumnPairing
    ) throws -> [Int] {
        guard !names.isEmpty else { return [] }
        guard (try? pair[0].columns.indices(ofList: names)) == nil,
            let new = try? pair[1].columns.indices(ofList: names)
        else {
            return try pair[0].columns.indices(ofList: names)
        }
        return try new.map { place in
            guard let old = columns.pairs.first(where: { $0.new == place })?.old else {
                throw DataError.refused(
                    "The key “\(pair[1].columns[place].name)” is not a column of both tables")
            }
            return old
        }
    }

    private func chosenOptions(in comparison: Comparison) -> Comparison.Options {
        var chosen = Comparison.Options(key: key == nil ? nil : comparison.key.compactMap(\.old))
        chosen.ignored = Set(
            comparison.columns.common.filter {
                !comparison.key.contains($0) && !comparison.compared.contains($0)
            }.map(comparison.name))
        return chosen
    }

    private func surroundingsNote(of tables: FileVersions.Tables) throws -> [String] {
        guard !tables.sources.contains(where: { $0 == nil }),
            Set(try tables.surroundings()).count > 1
        else { return [] }
        return ["The text outside the table differs too, and is not compared"]
    }

    private func print(_ comparison: Comparison, named name: String?, warnings: [String]) throws {
        switch form {
        case .text:
            let usesColour =
                Console.isTerminal && Console.variable("NO_COLOR") == nil
                && Console.variable("TERM") != "dumb"
            try DiffText(
                comparison: comparison, table: name, isKeyGuessed: key == nil,
                usesColour: usesColour
            ).write(to: Console.printEscaped)
        case .json:
            try DiffJSON(comparison: comparison, table: name, warnings: warnings).write(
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
