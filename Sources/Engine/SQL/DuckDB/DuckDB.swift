import Foundation
import RowanFiles
import RowanSupport
import RowanTables
import Translation

/// A running DuckDB with an empty database in memory. It is for one thread at a time, and is of no more use once it
/// has thrown.
///
/// The program takes a line that starts with a dot as a command of its own. So text from users and files reaches
/// it only in hexadecimal, by way of `SQLText.hidden`.
package final class DuckDB {
    /// Which program is run, and with how much memory.
    package struct Installation: Sendable {
        package static let standard: Installation = Installation()

        package var program: FileLocation
        package var megabytes: Int

        private init() {
            let environment = ProcessInfo.processInfo.environment
            let folder = FileLocation("/proc/self/exe").resolved?.folder ?? FileLocation("/")
            // A program that has not been installed is in `.build/PLATFORM/CONFIGURATION`.
            let build = folder.folder.folder
            program =
                environment["ROWAN_DUCKDB"].map { FileLocation($0) }
                ?? (build.name == ".build"
                    ? build.appending("duckdb/duckdb")
                    : folder.folder.appending("lib/rowan/duckdb"))
            let chosen = environment["ROWAN_SQL_MEGABYTES"].flatMap { Int32($0) }.map {
                max(Int($0), 16)
            }
            megabytes = chosen ?? Int(ProcessInfo.processInfo.physicalMemory >> 21)
        }
    }

    private let child: ChildProcess
    private let megabytes: Int
    private var parser = ReplyParser()

    /// Its time zone is the user's, so that `current_date` is today.
    package init(_ installation: Installation = .standard) throws {
        let zone = ProcessInfo.processInfo.environment["TZ"].map { ["TZ=" + $0] }
        megabytes = installation.megabytes
        do {
            // DuckDB's own limit does not cover all that it allocates.
            child = try ChildProcess(
                installation.program,
                arguments: ["-no-init", "-no-agent", "-batch", "-bail", "-list"],
                environment: zone ?? [], memoryLimit: (megabytes * 3 / 2 + 1024) << 20)
        } catch {
            throw DataError.refused(
                tr(
                    "This needs DuckDB, which cannot be started as %s: %s. Install Rowan again, or run “pip install duckdb-cli==2.0.1” and set ROWAN_DUCKDB to the “duckdb” file in its package",
                    installation.program, error))
        }
        set([
            "errors_as_json = true", "autoinstall_known_extensions = false",
            "autoload_known_extensions = false",
            "temp_directory = ''", "memory_limit = '\(megabytes)MiB'",
            "enable_external_file_cache = false",
            "parquet_metadata_cache = true",
            // Warnings would be printed among the rows, and a file's statistics leave NaN out.
            "enable_logging = false", "parquet_can_have_nan = true",
        ])
    }

    /// Has times with a zone written and grouped in UTC. Call it before `confine`.
    package func useUTC() { set(["TimeZone = 'UTC'"]) }

    /// A division by zero then gives an empty cell, and neither an infinity nor an error. Call it before `confine`.
    func divideByZeroToNull() {
        set(["ieee_floating_point_ops = false", "error_on_division_by_zero = false"])
    }

    /// Otherwise a column that happens to have no NULL is written to Parquet as one that can have none.
    package func ignoreStatistics() { set(["disabled_optimizers = 'statistics_propagation'"]) }

    /// From now on it can open no other files than these, which must stay open, and no setting can be changed.
    package func confine(to files: [OpenFile], paths others: [String] = []) {
        let paths =
            (["/dev/stdout"] + files.map(\.sharedPath)).map(SQLText.string)
            + others.map(SQLText.hidden)
        set([
            "allowed_paths = [\(paths.joined(separator: ", "))]", "enable_external_access = false",
            "lock_configuration = true",
        ])
    }

    /// Sends a statement that has no result, without waiting. If it fails, the next call that waits throws.
    package func send(_ statement: String) { child.send(statement + ";\n") }

    /// Runs a statement that has no result.
    package func execute(_ statement: String, progress: WorkProgress) throws {
        ask(statement, parser: ReplyParser())
        while try nextBatch(progress: progress) != nil {}
    }

    /// Hands over a query's rows as they come, in batches.
    package func read(
        _ query: String, with parser: ReplyParser = ReplyParser(), progress: WorkProgress,
        receive: (RecordBatch) throws -> Void
    ) throws {
        start(query, with: parser)
        while let batch = try nextBatch(progress: progress) { try receive(batch) }
    }

    /// Starts a query whose rows `nextBatch` then gives.
    package func start(_ query: String, with parser: ReplyParser) {
        ask(
            "COPY (FROM \(SQLText.subquery(query))) TO '/dev/stdout' (FORMAT csv, HEADER false, FORCE_QUOTE *, USE_TMP_FILE false)",
            parser: parser)
    }

    /// Nil at the end of the reply.
    package func nextBatch(progress: WorkProgress) throws -> RecordBatch? {
        while !parser.isFinished {
            let bytes = try child.receive(progress: progress)
            guard !bytes.isEmpty else {
                throw SQLError(output: child.errorText, megabytes: megabytes)
            }
            if let batch = try parser.take(bytes) { return batch }
        }
        return nil
    }

    /// The cells of a small result.
    package func rows(of query: String, progress: WorkProgress) throws -> [[String]] {
        var rows: [[String]] = []
        try read(query, progress: progress) { rows += $0.rows.map($0.cells(inRow:)) }
        return rows
    }

    /// The columns that a table, or what stands for one after FROM, has.
    package func columns(of source: String, progress: WorkProgress) throws -> [(
        name: String, type: SQLType
    )] {
        try rows(
            of: "SELECT column_name, column_type FROM (DESCRIBE FROM \(source))", progress: progress
        )
        .map { ($0[0], SQLType($0[1])) }
    }

    private func set(_ settings: [String]) {
        send(settings.map { "SET " + $0 }.joined(separator: "; "))
    }

    private func ask(_ statement: String, parser: ReplyParser) {
        self.parser = parser
        child.send("\(statement);\n.print \(ReplyParser.endMark)\n")
    }
}
