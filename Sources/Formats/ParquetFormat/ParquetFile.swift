import FileSupport
import FormatSupport
import SQLEngine
import Synchronization
import TableCore
import Translation

/// A Parquet file, and the DuckDB processes that read it.
final class ParquetFile: SQLReadable, Pretotalling {
    /// A column of the file, or a member of a struct.
    struct Leaf {
        let path: [String]
        let type: SQLType
        let expression: String
    }

    /// Sendable because it is taken out of the list of idle ones for as long as it is used.
    private struct Idle: @unchecked Sendable {
        let database: DuckDB
    }

    /// A DuckDB that has been started ahead, and not yet been confined to a file.
    private static let spare = Mutex<Idle?>(nil)
    let file: OpenFile
    let leaves: [Leaf]
    let rowCount: Int
    /// The decimal columns that have more digits than DuckDB holds.
    let roundedNames: [String]
    private let original: OriginalFile?
    private let idle = Mutex<[Idle]>([])

    init(_ input: SourceInput) throws {
        let size = try input.bytes.size(upTo: .max)
        let ending = try input.bytes.bytes(in: max(size - 4, 4)..<max(size, 4))
        guard ending.elementsEqual("PAR1".utf8) else {
            throw ending.elementsEqual("PARE".utf8)
                ? DataError.unsupported(kind: tr("an encrypted Parquet file"))
                : .damaged(tr("The Parquet file is cut short"))
        }
        original = input.bytes as? OriginalFile
        if let plain = input.bytes.plainFile {
            file = plain
        } else {
            file = try .temporary()
            try input.bytes.copy(to: file.append)
        }
        let (path, database, progress) = (
            file.sharedPath, try Self.spare.withLock { $0.take() }?.database ?? DuckDB(),
            WorkProgress.current ?? WorkProgress()
        )
        database.confine(to: [file])
        (leaves, rowCount, roundedNames) = try SQLError.asDataError {
            let columns = try database.columns(of: "read_parquet('\(path)')", progress: progress)
            let counts = try database.rows(
                of: "SELECT count(*) FROM read_parquet('\(path)')", progress: progress)
            let wide =
                try columns.contains { $0.type.description.contains("DOUBLE") }
                ? database.rows(
                    of: "SELECT name FROM parquet_schema('\(path)') WHERE precision > 38",
                    progress: progress) : []
            return (
                columns.flatMap {
                    Self.leaves(
                        of: Leaf(
                            path: [$0.name], type: $0.type, expression: SQLText.identifier($0.name))
                    )
                }, Int(counts[0][0]) ?? 0, wide.map { $0[0] }
            )
        }
        guard leaves.count <= Limits.columns else { throw DataError.tooManyColumns }
        keep(database)
    }

    @Sendable static func startSpare() {
        let started = (try? DuckDB()).map(Idle.init)
        spare.withLock { $0 = started }
    }

    func source() throws -> String {
        guard original?.isIntact != false else { throw DataError.fileChanged }
        return "read_parquet('\(file.sharedPath)')"
    }

    func expression(forColumn place: Int) -> String { leaves[place].expression }

    /// The texts of some columns, which are in rising order.
    func batches(of rows: Range<Int>, places: [Int]) throws -> [RecordBatch] {
        // A column of that name hides DuckDB's own, which lets it skip to a row.
        let hidesNumbers = leaves.contains { $0.path[0].lowercased() == "file_row_number" }
        let choice =
            hidesNumbers
            ? "LIMIT \(rows.count) OFFSET \(rows.lowerBound)"
            : "WHERE file_row_number BETWEEN \(rows.lowerBound) AND \(rows.upperBound - 1)"
        let batches = try batches(
            of: "SELECT \(places.map(text).joined(separator: ", ")) FROM \(source()) \(choice)",
            parser: ReplyParser(
                firstRow: rows.lowerBound, places: places,
                blobs: Set(places.indices.filter { leaves[places[$0]].type.isBlob })),
            progress: WorkProgress.current ?? WorkProgress())
        guard batches.last?.rows.upperBound == rows.upperBound else {
            throw DataError.damaged(tr("The Parquet file has fewer rows than it says"))
        }
        return batches
    }

    func pretotal(_ pivot: Pivot, progress: WorkProgress) throws -> [RecordBatch]? {
        let keys = pivot.keys.map {
            $0.period == nil
                ? text(at: $0.column.number) : "(\(expression(forColumn: $0.column.number)))::DATE"
        }
        let totals = pivot.totals.compactMap(figure)
        // Zero and minus zero are one group to DuckDB, and two texts to Rowan.
        let isExact = pivot.keys.allSatisfy {
            leaves[$0.column.number].type.columnType != .decimal
                || leaves[$0.column.number].type.scale != nil
        }
        guard isExact, totals.count == pivot.totals.count, rowCount > 0 else { return nil }
        let query =
            "SELECT \((keys + totals).joined(separator: ", ")) FROM \(try source()) GROUP BY ALL LIMIT \(Limits.groups)"
        // A sum may be too large for DuckDB. Any other failure shows again when the rows are read.
        let found = try? batches(of: query, parser: ReplyParser(), progress: progress)
        return found?.last?.rows.upperBound ?? .max < Limits.groups ? found : nil
    }

    private static func leaves(of column: Leaf) -> [Leaf] {
        let fields = column.path.count < 32 ? column.type.fields : []
        return fields.isEmpty
            ? [column]
            : fields.flatMap {
                leaves(
                    of: Leaf(
                        path: column.path + [$0.name], type: $0.type,
                        expression:
                            "struct_extract(\(column.expression), \(SQLText.string($0.name)))"))
            }
    }

    private func figure(for total: Total) -> String? {
        guard let place = total.column?.number else { return "count(*), count(*)" }
        let value = expression(forColumn: place)
        let filled = "count(nullif(trim((\(text(at: place)))::VARCHAR, ' \t'), ''))"
        switch total.function {
        case .count: return "\(filled), \(filled)"
        case .sum, .mean:
            return leaves[place].type.scale == nil ? nil : "sum(\(value)), count(\(value))"
        case .min, .max:
            return leaves[place].type.scale == nil
                ? nil : "\(total.function)(\(value)), count(\(value))"
        case .median, .distinct: return nil
        }
    }

    private func text(at place: Int) -> String {
        leaves[place].type.text(of: leaves[place].expression)
    }

    private func batches(of query: String, parser: ReplyParser, progress: WorkProgress) throws
        -> [RecordBatch]
    {
        var database = idle.withLock { $0.popLast() }?.database
        if database == nil {
            database = try DuckDB()
            database?.confine(to: [file])
        }
        var batches: [RecordBatch] = []
        try SQLError.asDataError {
            try database?.read(query, with: parser, progress: progress) { batches.append($0) }
        }
        database.map(keep)
        return batches
    }

    private func keep(_ database: DuckDB) {
        let spare = Idle(database: database)
        idle.withLock { if $0.count < 2 { $0.append(spare) } }
    }
}
