import FileSupport
import JSONGrammar
import Translation

/// Goes through a JSON table once, to learn its keys and where its records are. One thread uses it.
final class JSONIndexer {
    /// Records that are read together.
    struct Block: Sendable {
        var bytes: Range<Int>
        var rows: Range<Int>
    }

    private static let blockBytes = 32 << 10
    /// Keeps a block small when its records have thousands of columns to pad.
    private static let blockCells = 100_000

    var schema: JSONSchema
    private(set) var isFinished = false
    private let form: JSONForm
    /// Nil when the top values are the records.
    private let table: Int?
    private var outline: JSONOutline
    private var rowCount = 0
    private var leaves: [JSONSchema.Leaf] = []
    private var lineNumber = 0
    private var badLines: (count: Int, first: Warning)?
    private var firstRowWithRepeatedKey: Int?
    private var firstRowWithLoneSurrogate: Int?
    /// For each column, the last row that gave it a value.
    private var lastRows: [Int] = []

    init(_ text: ScannableText, form: JSONForm, choice: JSONTableChoice?) {
        self.form = form
        table = choice?.number
        outline = JSONOutline(
            text, keying: choice?.keying ?? .none, opensEnvelopes: choice?.opensEnvelopes ?? false)
        schema = JSONSchema(isKeyed: choice?.table.isKeyed ?? false)
    }

    var offset: Int { outline.cursor.offset }
    var tables: [String] { outline.tableNames }

    var warnings: [Warning] {
        let bad = badLines.map { count, first in
            Warning(
                message: count == 1
                    ? first.message
                    : tr(
                        "%s lines are not valid JSON, and are left out. %s", count.grouped,
                        first.message),
                row: first.row)
        }
        let repeated = firstRowWithRepeatedKey.map {
            Warning(
                message: tr(
                    "Row %s has the same key twice; the last value is shown", ($0 + 1).grouped),
                row: $0)
        }
        let halves = firstRowWithLoneSurrogate.map {
            Warning(
                message: tr(
                    "Row %s has an escape for half of a character, which is shown as �",
                    ($0 + 1).grouped), row: $0)
        }
        return [bad, repeated, halves].compactMap { $0 }
    }

    /// The blocks in about the next `byteCount` bytes.
    func index(byteCount: Int) throws -> [Block] {
        var blocks: [Block] = []
        let end = offset + byteCount
        while offset < end, !isFinished {
            guard let start = try readRecord() else { continue }
            try schema.addColumns(for: leaves)
            noteRepeatedKeys()
            if outline.cursor.metLoneSurrogate {
                firstRowWithLoneSurrogate = firstRowWithLoneSurrogate ?? rowCount
            }
            if let last = blocks.last, last.bytes.count < Self.blockBytes,
                last.rows.count * schema.columnCount < Self.blockCells
            {
                blocks[blocks.count - 1] = Block(
                    bytes: last.bytes.lowerBound..<offset, rows: last.rows.lowerBound..<rowCount + 1
                )
            } else {
                blocks.append(Block(bytes: start..<offset, rows: rowCount..<rowCount + 1))
            }
            rowCount += 1
        }
        return blocks
    }

    /// Takes one step. If that read a record of the table into `leaves`, returns where it starts.
    private func readRecord() throws -> Int? {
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
        try cursor.run { try schema.readRecord(from: &$0, into: &leaves) }
        return start
    }

    private func readLine() throws -> Int? {
        let start = offset
        let outcome = try outline.cursor.run { try schema.readLine(from: &$0, into: &leaves) }
        lineNumber += 1
        switch outcome {
        case .record: return start
        case .blank: break
        case .end: isFinished = true
        case .invalid(let problem, let column):
            let message =
                tr(
                    "Line %s is not valid JSON at column %s: %s. It is left out", lineNumber,
                    column, problem)
            badLines = (
                (badLines?.count ?? 0) + 1,
                badLines?.first ?? Warning(message: message, row: max(rowCount - 1, 0))
            )
        }
        return nil
    }

    private func noteRepeatedKeys() {
        if lastRows.count < schema.columnCount {
            lastRows += repeatElement(-1, count: schema.columnCount - lastRows.count)
        }
        for leaf in leaves {
            guard let column = schema.column(of: leaf) else { continue }
            if lastRows[column] == rowCount {
                firstRowWithRepeatedKey = firstRowWithRepeatedKey ?? rowCount
            }
            lastRows[column] = rowCount
        }
    }
}

extension JSONSchema {
    enum LineOutcome {
        case record, blank, end
        case invalid(String, column: Int)
    }

    /// Consumes one line of JSON Lines, whether or not it is valid.
    mutating func readLine(from scanner: inout JSONScanner, into leaves: inout [Leaf]) throws
        -> LineOutcome
    {
        let rest = scanner.bytes[scanner.position...]
        let end = rest.firstIndex(where: \.isLineEnd) ?? rest.endIndex
        // One byte more tells CR from CRLF.
        guard scanner.isFinal || end + 1 < rest.endIndex else { throw JSONScanner.Stop.needsMore }
        guard !rest.isEmpty else { return .end }
        scanner.position = min(
            end + (rest[end...].starts(with: [.carriageReturn, .lineFeed]) ? 2 : 1), rest.endIndex)

        var line = JSONScanner(bytes: .init(rebasing: rest[..<end]), isFinal: true)
        // Where files have been joined, each may start with a byte order mark.
        if line.bytes.starts(with: TextEncoding.utf8BOM) { line.position = 3 }
        do {
            guard try line.peekIfAny() != nil else { return .blank }
            try readRecord(from: &line, into: &leaves)
            guard try line.peekIfAny() == nil else {
                throw JSONScanner.Stop.invalid(tr("more follows the record"), at: line.position)
            }
        } catch JSONScanner.Stop.invalid(let problem, let place) {
            return .invalid(
                problem, column: line.bytes.prefix(place).count { !UTF8.isContinuation($0) } + 1)
        }
        scanner.hasLoneSurrogate = line.hasLoneSurrogate
        for index in leaves.indices {
            let range = leaves[index].range
            leaves[index] = Leaf(
                node: leaves[index].node,
                range: rest.startIndex + range.lowerBound..<rest.startIndex + range.upperBound,
                shape: leaves[index].shape)
        }
        return .record
    }
}
