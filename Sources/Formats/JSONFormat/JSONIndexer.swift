import RowanFiles
import RowanSupport
import RowanTables
import Translation

/// Goes through a JSON table once, to learn its keys and where its records are. One thread uses it.
final class JSONIndexer {
    typealias Block = JSONBlockList.Block

    private(set) var schema: JSONSchema
    private(set) var isFinished = false
    private let form: JSONForm
    /// Nil when the top values are the records.
    private let table: Int?
    private var outline: JSONOutline
    private var rowCount = 0
    private var parser: JSONRecordParser
    /// Whether the cursor is just after a record of the table, or between lines.
    private var isBetweenRecords = false
    private var lineNumber = 0
    private var badLines: (count: Int, first: Finding)?
    private var firstRowWithRepeatedKey: Int?
    private var firstRowWithLoneSurrogate: Int?
    private var repeats = RepeatedKeyFinder()

    init(_ text: ScannableText, form: JSONForm, choice: JSONTableChoice?, showsEmptyParents: Bool) {
        self.form = form
        table = choice?.number
        parser = JSONRecordParser(form: form)
        outline = JSONOutline(
            text, keying: choice?.keying ?? .none, opensEnvelopes: choice?.opensEnvelopes ?? false)
        schema = JSONSchema(
            isKeyed: choice?.table.isKeyed ?? false, columnList: choice?.columnList,
            showsEmptyParents: showsEmptyParents)
    }

    var offset: Int { outline.cursor.offset }
    var tables: [String] { outline.tableNames }

    var warnings: [Finding] {
        let bad = badLines.map { count, first in
            Finding(
                .doubt,
                count == 1
                    ? first.message
                    : tr(
                        "%s lines are not valid JSON, and are left out. %s", count.grouped,
                        first.message),
                row: first.row)
        }
        let repeated = firstRowWithRepeatedKey.map {
            Finding(
                .doubt,
                tr(
                    "Row %s has the same key twice; the last value is shown", ($0 + 1).grouped),
                row: $0)
        }
        let halves = firstRowWithLoneSurrogate.map {
            Finding(
                .doubt,
                tr(
                    "Row %s has an escape for half of a character, which is shown as �",
                    ($0 + 1).grouped), row: $0)
        }
        return [bad, repeated, halves].compactMap { $0 }
    }

    /// The blocks from here to the first record that ends at `end` or later.
    func index(upTo end: Int) throws -> [Block] {
        let isFirst = rowCount == 0
        var blocks = JSONBlockList(firstRow: rowCount)
        while offset < end, !isFinished {
            guard let (start, isFamiliar) = try readRecord() else { continue }
            if !isFamiliar { try learnFromRecord() }
            blocks.add(start..<offset, columnCount: schema.columnCount)
            rowCount += 1
        }
        if isFirst {
            schema.dropPlaceholders()
            // The old one knows the columns by their old places.
            parser = JSONRecordParser(form: form)
        }
        return blocks.all
    }

    /// Skips records that have been read ahead, and returns their blocks. Nil unless they start just here.
    func adopt(_ stretch: JSONLookAhead.Stretch) -> [Block]? {
        guard isBetweenRecords, !isFinished, offset == stretch.start else { return nil }
        outline.cursor.skip(to: stretch.end)
        lineNumber += stretch.lineCount
        defer { rowCount += stretch.blocks.rowCount }
        return stretch.blocks.all.map {
            Block(bytes: $0.bytes, rows: $0.rows.shifted(by: rowCount))
        }
    }

    private func learnFromRecord() throws {
        try schema.addColumns(for: parser.leaves)
        if repeats.isAny(among: parser.leaves, schema: schema) {
            firstRowWithRepeatedKey = firstRowWithRepeatedKey ?? rowCount
        }
        if outline.cursor.metLoneSurrogate {
            firstRowWithLoneSurrogate = firstRowWithLoneSurrogate ?? rowCount
        }
    }

    /// Takes one step. If that read a record of the table, returns where it starts.
    private func readRecord() throws -> (start: Int, isFamiliar: Bool)? {
        isBetweenRecords = form == .lines
        let cursor = outline.cursor
        if form == .lines { return try readLine() }
        if let table {
            switch try outline.next() {
            case .element(table): break
            case .element(let other):
                try outline.skipElement(ofTable: other)
                return nil
            case .anotherDocument:
                try cursor.run {
                    throw JSONScanner.Stop.invalid(
                        tr("more follows the end of the document"), at: $0.position)
                }
            case .end: isFinished = true
            }
        } else {
            isFinished = try cursor.run { scanner in
                guard let first = try scanner.peekIfAny() else { return true }
                guard first.opensJSON else {
                    throw JSONScanner.Stop.invalid(
                        tr("more follows the end of the document"), at: scanner.position)
                }
                return false
            }
        }
        guard !isFinished else { return nil }
        let start = offset
        let outcome = try cursor.run { try parser.read(from: &$0, schema: &schema) }
        isBetweenRecords = true
        return (start, outcome.isFamiliar)
    }

    private func readLine() throws -> (start: Int, isFamiliar: Bool)? {
        let start = offset
        let outcome = try outline.cursor.run { try parser.read(from: &$0, schema: &schema) }
        lineNumber += 1
        switch outcome {
        case .record, .familiarRecord: return (start, outcome.isFamiliar)
        case .blankLine: break
        case .end: isFinished = true
        case .invalidLine(let problem, let column):
            let message =
                tr(
                    "Line %s is not valid JSON at column %s: %s. It is left out", lineNumber,
                    column, problem)
            badLines = (
                (badLines?.count ?? 0) + 1,
                badLines?.first ?? Finding(.doubt, message, row: max(rowCount - 1, 0))
            )
        }
        return nil
    }

}
