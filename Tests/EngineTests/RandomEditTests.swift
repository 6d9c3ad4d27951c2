import Foundation
import RowanSteps
import TestSupport
import Testing

@testable import Documents
@testable import RowanEdits
@testable import RowanFiles
@testable import RowanTables

/// Random edits, undos and saves, made both to a file and to a plain array.
struct RandomEditTests {
    private struct Row: Equatable {
        var cells: [String]
        /// How the file spells the row, for as long as it has not been touched.
        var spelling: String?
    }

    private struct Model: Equatable {
        var names = ["a", "b", "c"]
        var rows: [Row]

        mutating func changeRows(_ change: (inout [String]) -> Void) {
            for index in rows.indices {
                change(&rows[index].cells)
                rows[index].spelling = nil
            }
        }
    }

    private static let values = [
        "", "x", "00420", "1.50", " pad ", "a,b", "a;b", "tab\there", "12\" nail", "\"", "up\ndown",
        "é", "it's", "back\\slash", "null",
    ]

    /// Makes one edit that the format allows, to both.
    private func edit(_ file: EditedFile, _ model: inout Model, using random: inout SeededRandom)
        throws
    {
        let count = model.rows.count
        let width = model.names.count
        let abilities = file.source.abilities
        let first = random.number(0...max(count - 1, 0))
        let rows = first..<min(first + random.number(1...3), count)
        let column = random.number(0...width - 1)
        let value = random.pick(Self.values)
        let number = file.table.columnIDs[column]
        let records = file.records(rows)
        switch count < 5 ? 0 : random.number(0...11) {
        case 0:
            let row = abilities.allows(.moveRows) ? random.number(0...count) : count
            try file.perform { try $0.insertingRow(at: row) }
            model.rows.insert(Row(cells: model.names.map { _ in "" }), at: row)
        case 1:
            try file.perform { try $0.deleting(records) }
            model.rows.removeSubrange(rows)
        case 2:
            try file.perform { try $0.duplicating(records) }
            model.rows.insert(contentsOf: model.rows[rows], at: rows.upperBound)
        case 3 where abilities.allows(.moveRows):
            let moved = Array(model.rows[rows])
            let row = random.number(0...count - rows.count)
            try file.perform { try $0.moving(records, to: row) }
            model.rows.removeSubrange(rows)
            model.rows.insert(contentsOf: moved, at: row)
        case 4 where abilities.allows(.changeColumns):
            try file.perform { try $0.addingColumn(named: "new", at: column) }
            model.names.insert("new", at: column)
            model.changeRows { $0.insert("", at: column) }
        case 5 where abilities.allows(.changeColumns) && width > 2:
            try file.perform { try $0.deleting(column: number) }
            model.names.remove(at: column)
            model.changeRows { $0.remove(at: column) }
        case 6 where abilities.allows(.changeColumns):
            try file.perform { try $0.moving(column: number, to: 0) }
            model.names.insert(model.names.remove(at: column), at: 0)
            model.changeRows { $0.insert($0.remove(at: column), at: 0) }
        case 7 where abilities.allows(.nameColumns):
            try file.perform { try $0.renaming(column: number, to: "n" + value) }
            model.names[column] = "n" + value
        case 8:
            let block = rows.map { _ in (column..<width).map { _ in random.pick(Self.values) } }
            try file.perform {
                try $0.pasting(
                    block, over: rows.map($0.record), columns: Array($0.columnIDs[column...]))
            }
            for (row, cells) in zip(rows, block) {
                model.rows[row] = Row(cells: model.rows[row].cells[..<column] + cells)
            }
        default:
            try file.perform { try $0.setting(Field(value), column: number, of: records) }
            for row in rows {

                model.rows[row].cells[column] = value
                model.rows[row].spelling = nil

            }
        }
    }

    /// `check` gets what the file should hold after each save. At the end all is undone and saved.
    private func run(
        _ file: EditedFile, rows: [Row], using random: inout SeededRandom,
        check: (Model) throws -> Void
    ) throws {
        var models = [Model(rows: rows)]
        var undone = [Model]()
        let journal = Journal(
            for: file.version.location, in: FileLocation(file.folder.path + "/journal"))
        for _ in 0..<30 {
            var model = models[models.count - 1]
            switch random.number(0...9) {
            case 0, 1:
                try #require((file.history.undo() != nil) == (models.count > 1))
                if models.count > 1 { undone.append(models.removeLast()) }
            case 2:
                try #require((file.history.redo() != nil) == !undone.isEmpty)
                if let next = undone.popLast() { models.append(next) }
            case 3, 4:
                try file.save { $0.consents = [.changesValueType] }
                try check(model)
            default:
                let before = (history: file.history, model: model)
                try edit(file, &model, using: &random)
                // An edit that changes nothing may be a step or not, so it is taken out of both.
                if model.names == before.model.names,
                    model.rows.map(\.cells) == before.model.rows.map(\.cells)
                {
                    file.history = before.history
                } else {
                    models.append(model)
                    undone = []
                }
            }
            let cells = models[models.count - 1].rows.map(\.cells)
            try #require(file.table.cells() == cells)
            try #require(file.table.columns.map(\.name) == models[models.count - 1].names)
            if file.history.hasUnsavedChanges, random.oneIn(2) {
                try verify(journal, of: file, cells: cells)
            }
        }
        file.undoAll()
        try file.save()
        try check(models[0])
    }

    private func verify(_ journal: Journal, of file: EditedFile, cells: [[String]]) throws {
        try journal.write(
            JournalEntry(
                file.table, of: file.source, since: file.history.saved, file: file.version))
        let folder = file.folder.path + "/journal/"
        let name = try FileLocation(folder).names()[0].description
        let entry = try #require(
            Journal.entry(in: Array(Data(contentsOf: URL(filePath: folder + name)))))
        let (source, command) = try entry.restore(
            over: file.source.reopened(with: file.source.options))
        var history = EditHistory()
        history.perform(command)
        let restored = source.table(with: history.current)
        #expect(try ordered(restored, like: file) == cells)
    }

    /// JSON's columns come in the order that their keys are first seen in.
    private func ordered(_ table: EditedTable, like file: EditedFile) throws -> [[String]] {
        guard file.source.summary.delimiter == nil else { return try table.cells() }
        let places = ["a", "b", "c"].map { name in table.columns.firstIndex { $0.name == name } }
        return try table.cells().map { cells in places.map { $0.map { cells[$0] } ?? "" } }
    }

    private func reread(_ file: EditedFile) throws -> EditedTable {
        let source = try file.source.reopened(with: file.source.options)
        return source.table(status: try source.waitUntilCounted())
    }

    private func expectSpellings(of model: Model, in text: String) {
        var rest = Array(text.utf8)[...]
        for spelling in model.rows.compactMap(\.spelling) {
            let found = rest.firstRange(of: spelling.utf8)
            #expect(found != nil, "\(spelling.debugDescription) in \(text.debugDescription)")
            rest = rest[(found?.upperBound ?? rest.startIndex)...]
        }
    }

    @Test(arguments: 1...60)
    func delimitedText(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        let delimiter = random.pick([",", ";", "\t", "|"])
        let quote = random.pick(["\"", "\"", "'"])
        let lineEnds = random.pick([["\n"], ["\r\n"], ["\r"], ["\n", "\r\n", "\n\n"]])
        let (encoding, name) = random.pick([
            (String.Encoding.utf8, "UTF-8"), (.windowsCP1252, "WINDOWS-1252"),
            (.utf16LittleEndian, "UTF-16LE"),
        ])
        let rows = (0..<8).map { _ in
            let cells = (0..<3).map { _ in random.pick(Self.values) }
            let spelled = cells.map { cell in
                [delimiter, quote, "\n", " "].contains(where: cell.contains) || random.oneIn(4)
                    ? quote + cell.replacing(quote, with: quote + quote) + quote : cell
            }
            return Row(cells: cells, spelling: spelled.joined(separator: delimiter))
        }
        let title = random.oneIn(3) ? "Title" + lineEnds[0] : ""
        let text =
            title + ["a", "b", "c"].joined(separator: delimiter)
            + rows.map { random.pick(lineEnds) + ($0.spelling ?? "") }.joined()
            + random.pick(["", lineEnds[0]])
        let original = Array(try #require(text.data(using: encoding)))
        let file = try EditedFile(bytes: original) {
            $0.delimiter = delimiter.utf8.first
            $0.quote = quote.utf8.first.map { .character($0) }
            $0.encoding = name
            $0.hasHeader = true
            $0.skippedLines = title.isEmpty ? 0 : 1
            // Random cells after an empty line may look like another table.
            $0.separatesTables = false
        }
        try run(file, rows: rows, using: &random) { model in
            let saved = try reread(file)
            #expect(
                try saved.cells() == model.rows.map(\.cells)
                    && saved.columns.map(\.name) == model.names)
            expectSpellings(
                of: model, in: try #require(String(bytes: file.bytes, encoding: encoding)))
        }
        #expect(file.bytes == original)
    }

    @Test(arguments: 1...30)
    func json(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        let (start, between, end) = random.pick([
            ("", "\n", "\n"), ("", "\r\n", ""), ("[", ",", "]"),
            ("{\"t\": [\n  ", ",\n  ", "\n]}\n"),
        ])
        let rows = try (0..<8).map { _ in
            let cells = (0..<3).map { _ in random.pick(Self.values) }
            let members = try zip(["a", "b", "c"], cells).map { key, cell in
                let value =
                    cell == "1.50"
                    ? cell : String(decoding: try JSONEncoder().encode(cell), as: UTF8.self)
                return "\"\(key)\":\(random.pick(["", " "]))\(value)"
            }
            return Row(
                cells: cells,
                spelling: "{" + members.joined(separator: random.pick([",", " , "])) + "}")
        }
        let original = start + rows.compactMap(\.spelling).joined(separator: between) + end
        let file = try EditedFile(original, named: "data")
        try run(file, rows: rows, using: &random) { model in
            let saved = try ordered(reread(file), like: file)
            #expect(saved == model.rows.map(\.cells))
            expectSpellings(of: model, in: file.text)
        }
        #expect(file.text == original)
    }

    @Test(arguments: 1...15)
    func database(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        let rows = (0..<8).map { _ in Row(cells: (0..<3).map { _ in random.pick(Self.values) }) }
        let values = rows.map {
            "(" + $0.cells.map { "'\($0.replacing("'", with: "''"))'" }.joined(separator: ",") + ")"
        }
        let folder = try TemporaryFolder()
        let path = try TestDatabase(
            in: folder,
            "CREATE TABLE t(a TEXT, b TEXT, c TEXT); INSERT INTO t VALUES \(values.joined(separator: ","))"
        ).path
        let file = try EditedFile(in: folder, path: path)
        try run(file, rows: rows, using: &random) { model in
            let saved = try reread(file).cells().map(\.description)
            #expect(saved.sorted() == model.rows.map(\.cells.description).sorted())
        }
        #expect(try reread(file).cells() == rows.map(\.cells))
    }
}
