import Foundation
import RowanFiles
import RowanFormatKit
import RowanPlans
import RowanSQL
import RowanSupport
import RowanTables
import Synchronization
import Translation

/// A Parquet file, and the DuckDB processes that read it.
final class ParquetFile: SQLReadable {
    /// A column of the file, or a member of a struct.
    struct Leaf {
        let path: [String]
        let type: SQLType
        let expression: String
        /// The expressions for the structs that it is in, from the outermost.
        let structs: [String]
        let hasInt96: Bool
        /// Whether a new file has it in another of Parquet's types.
        let isRetyped: Bool
        /// Whether DuckDB cannot read all of its digits.
        var isRounded: Bool
    }

    /// Sendable because it is taken out of the list of idle ones for as long as it is used.
    private struct Idle: @unchecked Sendable {
        let database: DuckDB
        /// Where the file was. DuckDB allows it by that path, and so not once it has been renamed or deleted.
        var path: String?
    }

    /// The DuckDBs that are not in use. The parts of one table share them, or each would keep processes of its own.
    private final class Pool: Sendable {
        let idle = Mutex<[Idle]>([])
        /// The other parts, which these DuckDBs may read too.
        let paths: Set<String>

        init(_ locations: [FileLocation]) {
            paths = Set(locations.compactMap { $0.resolved?.description })
        }
    }

    /// A DuckDB that has been started ahead, and not yet been confined to a file.
    private static let spare = Mutex<Idle?>(nil)
    let file: OpenFile
    let leaves: [Leaf]
    let rowCount: Int
    /// What stands for it after FROM.
    private let reading: String
    private let original: OriginalFile?
    private let pool: Pool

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
        pool =
            input.companions.map { companions in companions.shared { Pool(companions.locations) } }
            ?? Pool([])
        let path = file.sharedPath
        let progress = WorkProgress.current ?? WorkProgress()
        let started = try Self.database(for: file, from: pool)
        let database = started.database
        (reading, leaves) = try SQLError.asDataError {
            try Self.describe(path, in: database, progress: progress)
        }
        let count = try SQLError.asDataError {
            try database.rows(
                of: "SELECT count(*) FROM read_parquet('\(path)')", progress: progress)
        }
        rowCount = Int(count[0][0]) ?? 0
        guard leaves.count <= Limits.columns else { throw DataError.tooManyColumns }
        keep(started)
    }

    @Sendable static func startSpare() {
        let started = (try? DuckDB()).map { Idle(database: $0) }
        spare.withLock { $0 = started }
    }

    func source() throws -> String {
        guard original?.isIntact != false else { throw DataError.fileChanged }
        return reading
    }

    /// Whether it has a column that hides DuckDB's own `file_row_number`.
    var hidesRowNumbers: Bool { leaves.contains { $0.path[0].lowercased() == "file_row_number" } }

    func expression(forColumn place: Int) -> String { leaves[place].expression }

    /// The texts of some columns, which are in rising order.
    func batches(of rows: Range<Int>, places: [Int]) throws -> [RecordBatch] {
        let choice =
            hidesRowNumbers
            ? "LIMIT \(rows.count) OFFSET \(rows.lowerBound)"
            : "WHERE file_row_number BETWEEN \(rows.lowerBound) AND \(rows.upperBound - 1)"
        let batches = try batches(
            of: "SELECT \(places.map(text).joined(separator: ", ")) FROM \(source()) \(choice)",
            parser: parser(for: places, firstRow: rows.lowerBound))
        guard batches.last?.rows.upperBound == rows.upperBound else {
            throw DataError.damaged(tr("The Parquet file has fewer rows than it says"))
        }
        return batches
    }

    /// INT96 holds any year to the nanosecond, and DuckDB's types hold one or the other. So those columns are read
    /// once, to see which they need.
    private static func describe(_ path: String, in database: DuckDB, progress: WorkProgress) throws
        -> (reading: String, leaves: [Leaf])
    {
        let schema = try ParquetSchema(of: path, in: database, progress: progress)
        let coarse = "read_parquet('\(path)')"
        let fine = "read_parquet('\(path)', int96_as = 'timestamp_ns')"
        let leaves = schema.leaves(
            of: try database.columns(of: schema.hasInt96 ? fine : coarse, progress: progress))
        let places = leaves.indices.filter { leaves[$0].hasInt96 }
        guard !places.isEmpty else { return (coarse, leaves) }
        let tests = places.map { leaves[$0] }.flatMap { leaf in
            leaf.type.columnType == .nested
                ? [
                    "contains(\(leaf.expression)::VARCHAR, 'infinity')",
                    #"regexp_matches(\#(leaf.expression)::VARCHAR, '\.\d{7}')"#,
                ]
                : [
                    "isinf(\(leaf.expression))",
                    "isfinite(\(leaf.expression)) AND epoch_ns(\(leaf.expression)) % 1000 <> 0",
                ]
        }
        let found = try database.rows(
            of: "SELECT \(tests.map { "bool_or(\($0))" }.joined(separator: ", ")) FROM \(fine)",
            progress: progress)[0].map { $0 == "true" }
        guard places.indices.contains(where: { found[2 * $0] }) else { return (fine, leaves) }
        var rounded = schema.leaves(of: try database.columns(of: coarse, progress: progress))
        for (index, place) in places.enumerated() where found[2 * index + 1] {
            rounded[place].isRounded = true
        }
        return (coarse, rounded)
    }

    func text(at place: Int) -> String {
        let leaf = leaves[place]
        // Its own DuckDB is in UTC, and writes such times more quickly without being told so.
        return leaf.type.isZoned ? leaf.expression : leaf.type.text(of: leaf.expression)
    }

    /// For a reply with the texts of these columns.
    func parser(for places: [Int], firstRow: Int = 0) -> ReplyParser {
        ReplyParser(
            firstRow: firstRow, places: places,
            blobs: Set(places.indices.filter { leaves[places[$0]].type.isBlob }))
    }

    /// DuckDB gives up on a sum that is too large, and where it is told to. Any other failure shows again when the rows are read.
    func batchesUnlessItFails(of query: String) -> [RecordBatch]? {
        try? batches(of: query, parser: ReplyParser())
    }

    /// Starts a query, and returns what gives its rows.
    func stream(of query: String, parser: ReplyParser) throws -> Executor.Batches {
        var running: Idle? = try Self.database(for: file, from: pool)
        running?.database.start(query, with: parser)
        return { [self] in
            if let batch = try SQLError.asDataError({
                try running?.database.nextBatch(progress: WorkProgress.current ?? WorkProgress())
            }) {
                return batch
            }
            if let done = running.take() { keep(done) }
            guard original?.isIntact != false else { throw DataError.fileChanged }
            return nil
        }
    }

    private func batches(of query: String, parser: ReplyParser) throws -> [RecordBatch] {
        let next = try stream(of: query, parser: parser)
        var batches: [RecordBatch] = []
        while let batch = try next() { batches.append(batch) }
        return batches
    }

    /// An idle DuckDB that may read the file, or else a new one.
    private static func database(for file: OpenFile, from pool: Pool) throws -> Idle {
        let path = try? FileManager.default.destinationOfSymbolicLink(atPath: file.sharedPath)
        if let idle = pool.idle.withLock({ $0.popLast() }),
            idle.path == path || path.map(pool.paths.contains) == true
        {
            return idle
        }
        let database = try spare.withLock { $0.take() }?.database ?? DuckDB()
        database.useUTC()
        database.confine(to: [file], paths: Array(pool.paths))
        return Idle(database: database, path: path)
    }

    private func keep(_ database: Idle) {
        pool.idle.withLock { if $0.count < 2 { $0.append(database) } }
    }
}
