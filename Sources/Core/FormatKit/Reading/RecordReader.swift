import RowanSupport
import RowanTables

/// Reads one table of a source. It counts the rows in the background, and posts them to its tracker.
///
/// A reader may also conform to `RecordWriter`, and to any of the protocols that `Table.capability` is
/// asked for.
package protocol RecordReader: Sendable {
    /// It may change until all the rows are counted, and the text of their cells with it.
    var summary: FormatSummary { get }
    var tracker: LoadTracker { get }
    /// How many cells may be read to infer the columns' types, if reading is unusually costly.
    var sampleLimit: Int? { get }

    /// Whether the source states every type, so that its first rows are sample enough.
    var declaresTypes: Bool { get }
    /// Whether its columns come with their types and spellings, as those of a derived table do.
    var knowsTypes: Bool { get }

    /// Counts the first rows before it returns.
    func start() throws
    /// Does what `Table.read` does, for rows that have been counted. A column's identity is its place.
    func read(_ rows: Range<Int>, columns: ColumnSet) throws -> RecordBatch
    /// Blocks until more than `row` rows are counted, or all of them, or the count has stopped.
    func count(past row: Int, progress: WorkProgress) throws
    /// The names of all the source's tables. Nil if they are those that its status has.
    func tableNames() throws -> [String]?
    /// See `Table.capability`.
    func capability<Capability>(_ type: Capability.Type) -> Capability?
}

extension RecordReader {
    package var sampleLimit: Int? { nil }

    package var declaresTypes: Bool { false }
    package var knowsTypes: Bool { false }
    package func tableNames() -> [String]? { nil }

    package func count(past row: Int, progress: WorkProgress) throws {
        tracker.setPaused(false)
        while case let status = tracker.status, status.rowCount <= row,
            case .loading(let fraction) = status.phase
        {
            try progress.report(Int(fraction * 100), of: 100)
            try tracker.wait { $0.rowCount > status.rowCount || !$0.isLoading }
        }
    }

    package func capability<Capability>(_ type: Capability.Type) -> Capability? {
        self as? Capability
    }
}

/// The reader for a format that has its whole table as soon as it is opened.
package struct WholeTableReader: RecordReader {
    package let summary: FormatSummary
    package let tracker: LoadTracker = LoadTracker()
    package let knowsTypes: Bool
    private let table: any Table

    package init(_ table: any Table, summary: FormatSummary, knowsTypes: Bool = false) {
        self.knowsTypes = knowsTypes
        self.table = table
        self.summary = summary
    }

    package func start() throws {
        tracker.post { status in
            status.columns = table.columns
            status.rowCount = table.rowCount
        }
        try tracker.complete()
    }

    package func read(_ rows: Range<Int>, columns: ColumnSet) throws -> RecordBatch {
        try table.read(rows, columns: columns)
    }

    package func capability<Capability>(_ type: Capability.Type) -> Capability? {
        knowsTypes ? nil : table.capability(type)
    }
}
