import RowanEdits
import RowanFiles
import RowanFormatKit
import RowanSupport
import RowanTables
import Translation

/// Writes delimited text with its edits. Every cell that was not edited is copied as it is written.
final class DelimitedRewriter: LineFormat {
    private let reader: DelimitedReader
    private let job: SaveJob
    private let splicer: Splicer
    private let readBack: ReadBack
    private let layout: DelimitedLayout
    private let speller: CellSpeller
    private let values: [ValueRuns?]
    /// How many cells a full row gets: columns that only long rows reach are not padded to.
    private let width: Int
    private var raw = RawRecords()
    private var stored: StoredRecords
    /// The first row's cells, as models for new ones.
    private var habits: [ArraySlice<UInt8>] = []

    private var table: EditedTable { job.table }

    init(_ reader: DelimitedReader, job: SaveJob, splicer: Splicer) {
        let table = job.table
        let headerWidth = reader.layout.columns.count
        self.reader = reader
        self.job = job
        self.splicer = splicer
        stored = StoredRecords(table.stored)
        layout = reader.layout
        var written = layout.dialect
        written.isOneColumn = written.isOneColumn && table.columns.count == 1
        readBack = ReadBack(splicer) { [written] in try Self.digests(in: $0, dialect: written) }
        speller = CellSpeller(dialect: reader.layout.dialect, isList: table.columns.count == 1)
        values = table.columnIDs.map { table.edits.values[$0] }
        width =
            1
            + (table.columnIDs.lastIndex { ($0.storedPlace ?? -1) < headerWidth } ?? 0)
    }

    func run() throws {
        let size = try reader.text.source.size(upTo: .max)
        if table.stored.rowCount > 0 {
            try load(row: 0)
            let rows = raw.rows.prefix(job.request.modelRowCount).map(cells)
            habits = cells(inRow: 0).indices.map { column in
                speller.habit(among: rows.filter { column < $0.count }.map { raw[$0[column]] })
            }
        }
        try splicer.copy(0..<layout.tableStart)
        let header = try writeHeader()
        let lastByte = try reader.text.source.bytes(in: max(size - 1, reader.text.start)..<size)
            .first
        try LineWriter(
            self, job: job, splicer: splicer, readBack: readBack, header: header,
            start: layout.tableStart
        )
        .writeRecords(
            upTo: size, endsInLineEnd: lastByte?.isLineEnd != false && !endsInsideQuotes())
    }

    var blocks: (any BlockFormat)? {
        BlockRewriter(
            reader, job: job,
            models: table.columnIDs.prefix(width).enumerated().map {
                Self.model(forColumn: $1.number, at: $0, among: habits)
            })
    }

    func span(ofRow row: Int) throws -> LineSpan {
        try load(row: row)
        return raw.span(ofRow: row)
    }

    func isFragile(row: Int) throws -> Bool {
        try span(ofRow: row).content.isEmpty || isUnclosed(row)
    }

    func write(_ record: RecordID) throws {
        let row = record.storedRow
        try row.map(load)
        let texts = try zip(table.columnIDs, values).map { column, values -> String? in
            guard let field = values?[record] else { return nil }
            return try stored.field(of: record, column: column) == Field(field.text)
                ? nil : field.text
        }
        try write(texts, over: row, models: habits, position: table.row(of: record)) { column in
            try stored.field(of: record, column: column).text
        } locate: { column, work in
            try job.about(record, column: column, work)
        }
    }

    func digest(of record: RecordID) throws -> RecordDigest? {
        var digest = RecordDigest()
        try stored.forEachCell(of: record, in: table) { digest.add($0, column: $1) }
        return digest.isEmpty && layout.dialect.isOneColumn && table.columns.count == 1
            ? nil : digest
    }

    /// The empty lines of a list are left out, since one at the end of `text` may or may not be a record.
    static func digests(in text: [UInt8], dialect: Dialect) throws -> [RecordDigest] {
        var splitter = RecordSplitter(
            builder: .init(firstRow: 0, cellLimit: .max, expectedBytes: text.count),
            dialect: dialect, recordCount: .max)
        let grid = BlockGrid(
            source: MemorySource(bytes: text), start: 0,
            blockSize: max(min(text.count, 32 << 10), 1))
        let batch = try dialect.cut(
            splitter.split(grid, from: 0, state: .lineStart, codePage: nil), cellLimit: .max)
        return batch.withCells { cells in
            batch.rows.compactMap { row in
                var digest = RecordDigest()
                for (column, cell) in cells.cells(inRow: row).enumerated() {
                    digest.add(cells[cell], column: column)
                }
                return digest.isEmpty && dialect.isOneColumn ? nil : digest
            }
        }
    }

    /// Writes all of the header but its last line end, and returns where its last row was.
    private func writeHeader() throws -> LineSpan? {
        let names = table.columnIDs.map { table.edits.names[$0] }
        guard layout.hasHeader else {
            guard names.contains(where: { $0?.isEmpty == false }) else { return nil }
            try writeHeaderRow(names, over: nil, models: [])
            return LineSpan(content: layout.tableStart..<layout.tableStart, lineEnd: [])
        }
        let rows = -layout.header.rowCount..<0
        raw = try RawRecords(
            .init(number: 0, state: .lineStart, rows: rows),
            grid: BlockGrid(source: reader.text.source, start: layout.tableStart),
            dialect: layout.dialect)
        let first = raw.span(ofRow: rows.lowerBound)
        let last = raw.span(ofRow: -1)
        if layout.header.rowCount > 1 || layout.header.skipsFirstColumn,
            table.edits.columns.isUnchanged,
            table.edits.names.isEmpty
        {
            try splicer.copy(first.content.lowerBound..<last.content.upperBound)
            return last
        }
        let models = cells(inRow: rows.lowerBound).map { speller.habit(in: raw[$0]) }
        if layout.header.skipsFirstColumn {
            try writeHeaderRow(table.columns.map(\.name), over: nil, models: models)
            return last
        }
        let cells = zip(table.columnIDs, names).map { headerCells(ofColumn: $0.number, named: $1) }
        for (place, row) in rows.enumerated() {
            if place > 0 {
                try splicer.copy(
                    raw.span(ofRow: row - 1).content
                        .upperBound..<raw.span(ofRow: row).content.lowerBound)
            }
            try writeHeaderRow(cells.map { $0[place] }, over: row, models: models)
        }
        return last
    }

    /// A column's new cell in each row of the header. A unit that is still at the end of the name stays
    /// in its own row.
    private func headerCells(ofColumn column: Int, named name: String?) -> [String?] {
        let kept = [String?](repeating: nil, count: layout.header.rowCount - 1)
        guard let name, column < layout.columns.count, let top = layout.columns[column].shortName
        else {
            return [name] + kept
        }
        let rest = layout.columns[column].name.dropFirst(top.count)
        return name.hasSuffix(rest)
            ? [String(name.dropLast(rest.count))] + kept : [name] + kept.map { _ in "" }
    }

    private func writeHeaderRow(_ texts: [String?], over row: Int?, models: [ArraySlice<UInt8>])
        throws
    {
        try write(texts, over: row, models: models, position: -1) {
            layout.columns[$0.number].shortName ?? layout.columns[$0.number].name
        } locate: { _, work in
            do { try work() } catch let error as DataError {
                throw error.located(in: tr("the header"))
            }
        }
    }

    /// `texts` has an entry for each column, which is nil unless its cell is new. `row` is in `raw`.
    private func write(
        _ texts: [String?], over row: Int?, models: [ArraySlice<UInt8>], position: Int?,
        storedText: (ColumnID) throws -> String,
        locate: (ColumnID, _ work: () throws -> Void) throws -> Void
    ) throws {
        let old = row.map(cells) ?? []
        // A stored column's number is its place in the old row, and a new column's is beyond any row.
        let columns = table.columnIDs.map(\.number)
        let isShort = row != nil && old.count < layout.columns.count
        let needed = columns.indices.last { columns[$0] < old.count || texts[$0]?.isEmpty == false }
        let count = max((needed ?? 0) + 1, isShort ? 1 : width)
        let isLastRow = position == table.rowCount - 1

        for (index, column) in columns.prefix(count).enumerated() {
            let range = column < old.count ? old[column] : nil
            if index > 0, let range, column > 0, columns[index - 1] == column - 1 {
                try splicer.copy(range.lowerBound - 1..<range.lowerBound)
            } else if index > 0 {
                try splicer.write([layout.dialect.delimiter])
            }
            var text = texts[index]
            var mustShow = count == 1 || layout.dialect.isSpaced
            if text == nil, let range, let row {
                let isFollowed = index < count - 1
                let isUnsafe =
                    column == old.count - 1
                    && (isUnclosed(row) && (isFollowed || !isLastRow)
                        || isFollowed && speller.endsInEscape(raw[range]))
                    || layout.dialect.isOneColumn && count > 1
                        && raw[range].contains(layout.dialect.delimiter)
                let isLost =
                    isBlank(range)
                    && (count == 1
                        ? !staysInList(row, at: position) : layout.dialect.isSpaced && isFollowed)
                guard isUnsafe || isLost else {
                    try splicer.copy(range)
                    continue
                }
                text = try storedText(ColumnID(number: column))
            }
            // Without quotes, an empty line is all that a list has for an empty cell.
            if layout.dialect.quote == nil, layout.dialect.isOneColumn, count == 1, !isLastRow {
                mustShow = false
            }
            let model =
                range.map { raw[$0] } ?? Self.model(forColumn: column, at: index, among: models)
            try locate(ColumnID(number: column)) {
                try splicer.write(speller.spell(text ?? "", like: model, mustShow: mustShow))
            }
        }
    }

    /// For a cell that the old row lacks.
    private static func model(
        forColumn column: Int, at index: Int, among models: [ArraySlice<UInt8>]
    ) -> ArraySlice<UInt8> {
        (column < models.count ? models[column] : index > 0 ? models.last : models.first) ?? []
    }

    /// Whether an empty line is still read as a record where it now stands: not last, and not after a
    /// carriage return that would join its line feed.
    private func staysInList(_ row: Int, at position: Int?) -> Bool {
        guard layout.dialect.isOneColumn, let position, position < table.rowCount - 1 else {
            return false
        }
        return row == 0 && position == 0
            || position > 0 && table.record(at: position - 1).storedRow == row - 1
            || layout.dialect.quote == nil
    }

    private func isBlank(_ range: Range<Int>) -> Bool {
        range.isEmpty
            || (layout.dialect.isSpaced || layout.dialect.skipsBlankLines)
                && raw[range].allSatisfy(layout.dialect.isPadding)
    }

    private func isUnclosed(_ row: Int) -> Bool { raw.endsInsideQuotes && row == raw.rows.last }

    private func endsInsideQuotes() throws -> Bool {
        guard table.stored.rowCount > 0 else { return raw.endsInsideQuotes }
        try load(row: table.stored.rowCount - 1)
        return raw.endsInsideQuotes
    }

    private func cells(inRow row: Int) -> [Range<Int>] {
        (0..<raw.cellCount(inRow: row)).map { raw.range(ofCell: $0, inRow: row) }
    }

    private func load(row: Int) throws {
        if !raw.rows.contains(row) { raw = try reader.rawRecords(containing: row) }
    }
}
