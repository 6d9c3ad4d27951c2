import RowanSupport
import RowanTables
import Translation

/// A source's table without any edits, as far as it had been counted at one moment.
package struct StoredTable: Table {
    package let status: SourceStatus
    package let schema: Schema
    private let reader: any RecordReader

    package init(_ reader: any RecordReader, status: SourceStatus) {
        self.reader = reader
        self.status = status
        let summary = reader.summary
        schema = Schema(status.columns, hasHeader: summary.hasHeader, encoding: summary.encoding)
    }

    package var nonRecords: NonRecords { status.nonRecords }

    package var extent: Extent {
        status.phase == .complete
            ? .exactly(status.rowCount) : status.rowCount > 0 ? .atLeast(status.rowCount) : .unknown
    }

    package func read(_ rows: Range<Int>, columns: ColumnSet) throws -> RecordBatch {
        try WorkProgress.checkCurrent()
        return try reader.read(rows, columns: columns)
    }

    package func capability<Capability>(_ type: Capability.Type) -> Capability? {
        reader.capability(type)
    }

    package func whenCounted(progress: WorkProgress) throws -> StoredTable {
        guard !extent.isExact else { return self }
        try reader.count(past: .max, progress: progress)
        let tracker = reader.tracker
        if case .stopped(let error) = tracker.status.phase {
            throw error == .cancelled
                ? .refused(tr("Reading was stopped before the end of the file")) : error
        }
        return StoredTable(reader, status: tracker.status)
    }
}
