import RowanExport
import RowanFiles
import RowanSupport
import RowanTables

/// Some columns of an export's rows, in a Parquet file that DuckDB can read any number of times.
package struct StagedTable {
    /// Gives a cell another text to be staged as. Nil leaves it as it is.
    package typealias Respeller =
        @Sendable (_ column: Int, _ record: RecordID, _ cell: UnsafeBufferPointer<UInt8>) throws ->
        Field?

    /// If it numbers its rows, the columns with each one's position, and with its row in the table's own file.
    package static let positionName: String = "position"
    package static let storedRowName: String = "stored_row"
    /// The zone at the end of a staged time.
    static let zonePattern = #"(Z|[+-]\d\d:\d\d)$"#

    package private(set) var columns: [StagedColumn]
    private let path: String
    private let numbersRows: Bool
    private let file: StagingFile

    /// The file must stay open for as long as `source` is used. One that `isKept` is compressed. `revise` is given each column once
    /// all its cells have been seen, and may return another to stage in its place.
    ///
    /// A sample says which types to write. If a later cell needs another, the table is staged again.
    package init(
        _ columns: [StagedColumn], of export: Export, numbersRows: Bool = false, in file: OpenFile,
        isKept: Bool = false, progress: WorkProgress, respell: Respeller? = nil,
        revise: (_ index: Int, StagedColumn) -> StagedColumn? = { _, _ in nil }
    ) throws {
        self.numbersRows = numbersRows
        path = file.sharedPath
        var export = export
        export.columns = columns.filter { !$0.isSkipped }.map { export.table.columnIDs[$0.place] }
        let order = numbersRows || respell != nil ? export.scannedOrder : export.table.order
        let others = Self.otherNames(numbersRows: numbersRows, hasColumns: !columns.isEmpty)
        var fresh = columns
        var types = try Self.likelyTypes(of: columns, in: export)
        for share in [progress.part(0, 0.8), progress.part(0.8, 1)] {
            let job = StagingEncoder.Job(
                columns: fresh, numbersRows: numbersRows, order: order, respell: respell)
            let staging = try StagingFile(
                file, types: types + others.map { _ in .units(scale: 0) }, isCompact: isKept)
            var found = fresh
            for part in try export.encodeBatches(
                progress: share, makeEncoder: { StagingEncoder(job, file: staging) })
            {
                for index in found.indices { found[index].add(part[index]) }
            }
            var isRevised = false
            for index in found.indices {
                guard let other = revise(index, found[index]) else { continue }
                fresh[index] = other
                found[index] = other
                isRevised = true
            }
            if !isRevised, found.map(\.storage) == types {
                try staging.finish(names: columns.indices.map(Self.name(at:)) + others)
                self.columns = found
                self.file = staging
                return
            }
            types = found.map(\.storage)
        }
        throw DataError.fileChanged
    }

    /// Gives the file's columns other names, after which it is of no use as a `source`. It must not number its rows.
    package func rename(_ names: [String]) throws { try file.finish(names: names) }

    /// What stands for it after FROM. Its columns have the names that `name(at:)` gives.
    package var source: String { "read_parquet('\(path)')" }

    /// The same columns with no rows. Unlike the file, DuckDB can describe a plan that reads this.
    var standIn: String {
        "(SELECT \(fileColumns.map { "NULL::\($0.type) AS \(SQLText.identifier($0.name))" }.joined(separator: ", ")) FROM range(0))"
    }

    package static func name(at index: Int) -> String { "c\(index)" }

    /// The expression for a column's values. It is NULL for a cell that does not fit.
    package func value(at index: Int) -> String {
        let name = Self.name(at: index)
        let column = columns[index]
        guard isReadAsText(index) else {
            return column.storage.sqlType == column.type ? name : "\(name)::\(column.type)"
        }
        guard CellReader(column.column).isTyped,
            column.type.columnType != .text
        else {
            return column.misfits.count > 0 ? text(at: index) : name
        }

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

    private func isReadAsText(_ index: Int) -> Bool { columns[index].storage == .text }

    private var fileColumns: [(name: String, type: SQLType)] {
        let others = Self.otherNames(numbersRows: numbersRows, hasColumns: !columns.isEmpty)
        return Array(zip(columns.indices.map(Self.name(at:)) + others, file.types.map(\.sqlType)))
    }

    /// The columns after the staged ones. A file needs at least one.
    private static func otherNames(numbersRows: Bool, hasColumns: Bool) -> [String] {
        numbersRows ? [positionName, storedRowName] : hasColumns ? [] : ["padding"]
    }

    /// Those that a few stretches of rows need.
    private static func likelyTypes(of columns: [StagedColumn], in export: Export) throws
        -> [StorageType]
    {
        guard columns.contains(where: { !$0.isSkipped && $0.storage != .text }) else {
            return columns.map(\.storage)
        }
        let subset = export.rows
        let all = subset.ascendingRows
        let job = StagingEncoder.Job(
            columns: columns, numbersRows: false, order: .unchanged, respell: nil)
        var sampled = columns
        for start in stride(from: 0, to: all.count, by: max(all.count / 6, 256)) {
            let batch = try subset.table.read(
                all[start]..<subset.table.rowCount, columns: ColumnSet(export.columns))
            let rows = Array(all[start...].prefix(256).prefix(while: batch.rows.contains))
            let discarded = ColumnValues(.text)
            discarded.reserve(rowCount: rows.count * columns.count)
            try batch.withCells {
                try StagingEncoder.write(
                    ExportedRows(
                        cells: $0, rows: rows, places: try export.places(), scannedRows: rows,
                        firstPosition: start),
                    as: &sampled, for: job, to: columns.map { _ in discarded })
            }
        }
        return sampled.map(\.storage)
    }
}

/// A table that DuckDB can read from its own file, with no staging.
package protocol SQLReadable: Sendable {
    var file: OpenFile { get }

    /// What stands for it after FROM. It throws if the file is no longer as it was opened.
    func source() throws -> String
    func expression(forColumn place: Int) -> String
}
