import RowanExport
import RowanFiles
import RowanSupport
import RowanTables

/// Some columns of an export's rows, in a temporary file that DuckDB can read any number of times.
package struct StagedTable {
    /// Gives a cell another text to be staged as. Nil leaves it as it is.
    package typealias Respeller =
        @Sendable (_ column: Int, _ record: RecordID, _ cell: UnsafeBufferPointer<UInt8>) throws ->
        Field?

    private struct Encoder: RowEncoder {
        var columns: [StagedColumn]
        let numbersRows: Bool
        let order: IdentityOrder
        let respell: Respeller?
        var longestLine = 0

        mutating func encode(
            row: Int, of cells: BatchCells, at position: Int, to sink: inout ByteSink
        ) throws {
            let start = sink.count
            let record =
                numbersRows || respell != nil ? RecordID(number: order.number(at: row)) : nil
            sink.reserve(48)
            if numbersRows {
                sink.put(decimal: position)
                sink.put(.comma)
                if let row = record?.storedRow { sink.put(decimal: row) }
            }
            try columns.withUnsafeMutableBufferPointer { [numbersRows, respell] columns in
                for index in columns.indices {
                    if index > 0 || numbersRows { sink.put(.comma) }
                    guard let record,
                        let field = try respell?(index, record, cells[row, columns[index].place])
                    else {
                        columns[index].write(row: row, of: cells, to: &sink)
                        continue
                    }
                    if field.kind != .null {
                        field.text.withBytes { columns[index].write(text: $0, to: &sink) }
                    }
                }
            }
            // A line of one NULL would be skipped as empty.
            if !numbersRows, columns.count < 2 { sink.put(columns.isEmpty ? "0" : ",") }
            sink.put(.lineFeed)
            longestLine = max(longestLine, sink.count &- start)
        }
    }

    /// If it numbers its rows, the columns with each one's position, and with its row in the table's own file.
    package static let positionName: String = "position"
    package static let storedRowName: String = "stored_row"
    /// The zone at the end of a staged time.
    static let zonePattern = #"(Z|[+-]\d\d:\d\d)$"#

    package private(set) var columns: [StagedColumn]
    /// The columns to read as the text that was staged, whatever their type.
    var textIndices = Set<Int>()
    private let path: String
    private let numbersRows: Bool
    private let lineLimit: Int

    /// The file must be empty, and stay open for as long as `source` is used.
    package init(
        _ columns: [StagedColumn], of export: Export, numbersRows: Bool = false, in file: OpenFile,
        progress: WorkProgress, respell: Respeller? = nil
    ) throws {
        var export = export
        export.columns = columns.map { export.table.columnIDs[$0.place] }
        let order = numbersRows || respell != nil ? export.scannedOrder : export.table.order
        let encoders = try export.encodeRows(
            with: Encoder(
                columns: columns, numbersRows: numbersRows, order: order, respell: respell),
            progress: progress, write: file.append)
        self.columns = columns
        self.numbersRows = numbersRows
        path = file.sharedPath
        lineLimit = max((encoders.map(\.longestLine).max() ?? 0) + 1024, 2 << 20)
        for encoder in encoders {
            for index in columns.indices { self.columns[index].add(encoder.columns[index]) }
        }
    }

    /// What stands for it after FROM. Its columns have the names that `name(at:)` gives.
    package var source: String {
        let types = fileColumns.map { "'\($0.name)': '\($0.type)'" }
        // A thread that starts in the middle of the file cannot tell a cell's own lines from rows.
        let isParallel = !columns.contains(where: \.hasLineBreaks)
        return """
            read_csv('\(path)', auto_detect = false, header = false, delim = ',', quote = '"', escape = '"', \
            new_line = '\\n', allow_quoted_nulls = false, compression = 'none', max_line_size = \(lineLimit), \
            parallel = \(isParallel), columns = {\(types.joined(separator: ", "))})
            """
    }

    /// The same columns with no rows. Unlike the file, DuckDB can describe a plan that reads this.
    var standIn: String {
        "(SELECT \(fileColumns.map { "NULL::\($0.type) AS \(SQLText.identifier($0.name))" }.joined(separator: ", ")) FROM range(0))"
    }

    package static func name(at index: Int) -> String { "c\(index)" }

    /// The expression for a column's values. It is NULL for a cell that does not fit.
    package func value(at index: Int) -> String {
        let name = Self.name(at: index)
        let column = columns[index]
        guard isReadAsText(index), CellReader(column.column).isTyped,
            column.type.columnType != .text
        else {
            return column.misfits.count > 0 ? text(at: index) : name
        }
        // DuckDB would move a bare cast into its reader, where even TRY_CAST fails on a misfit.
        let cast = "TRY_CAST(if(\(isMisfit(name)), NULL, \(name)) AS \(column.type))"
        guard column.type.isZoned, column.times.lacksZone else { return cast }
        // A time with no zone among others that have one is UTC's, as it is when Rowan sorts them.
        let zoned =
            "if(regexp_matches(\(name), '\(Self.zonePattern)'), \(name), \(name) || if(length(\(name)) = 10, ' 00:00:00Z', 'Z'))"
        return "TRY_CAST(\(zoned) AS \(column.type))"
    }

    /// The expression for every cell as text. The column must be read as text.
    func text(at index: Int) -> String {
        let name = Self.name(at: index)
        return columns[index].misfits.count == 0
            ? name : "if(\(isMisfit(name)), \(name)[2:], \(name))"
    }

    /// The expression for the text of the misfits and the codes, and NULL for the others.
    func oddText(at index: Int) -> String {
        guard isReadAsText(index) else { return "NULL::VARCHAR" }
        let name = Self.name(at: index)
        let tests =
            [isMisfit(name)]
            + (columns[index].codes.count > 0 ? [#"regexp_full_match(\#(name), '0\d+')"#] : [])
        return "if(\(tests.joined(separator: " OR ")), \(text(at: index)), NULL)"
    }

    /// The expression for the minutes by which each time is ahead of UTC.
    func offsetMinutes(at index: Int) -> String {
        guard isReadAsText(index), columns[index].times.hasOffset else { return "0" }
        let name = Self.name(at: index)
        let hasOffset = "NOT \(isMisfit(name)) AND \(name)[-3] = ':' AND \(name)[-6] IN ('+', '-')"
        let minutes =
            "TRY_CAST(\(name)[-6:-4] AS INTEGER) * 60 + TRY_CAST(\(name)[-6] || \(name)[-2:] AS INTEGER)"
        return "if(\(hasOffset), \(minutes), 0)"
    }

    private func isMisfit(_ name: String) -> String {
        "starts_with(\(name), '\(StagedColumn.misfitMark)')"
    }

    private func isReadAsText(_ index: Int) -> Bool {
        let column = columns[index]
        return textIndices.contains(index) || column.misfits.count > 0
            || column.type.isZoned && column.times.lacksZone
    }

    private var fileColumns: [(name: String, type: SQLType)] {
        let numbers = numbersRows ? [Self.positionName, Self.storedRowName] : []
        let padding = !numbersRows && columns.count < 2 ? ["padding"] : []
        return numbers.map { ($0, SQLType("BIGINT")) }
            + columns.indices.map {
                (Self.name(at: $0), isReadAsText($0) ? SQLType("VARCHAR") : columns[$0].type)
            }
            + padding.map { ($0, SQLType("BIGINT")) }
    }
}

/// A table that DuckDB can read from its own file, with no staging.
package protocol SQLReadable: Sendable {
    var file: OpenFile { get }

    /// What stands for it after FROM. It throws if the file is no longer as it was opened.
    func source() throws -> String
    func expression(forColumn place: Int) -> String
}
