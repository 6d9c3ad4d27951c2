import RowanFiles
import RowanTables

/// The columns and the number of rows of each table in a document's file, found in the background.
@MainActor
final class TableCatalog {
    struct Listing: Sendable {
        let columns: [ListedColumn]
        let rowCount: Int?
    }

    private unowned let document: OpenDocument
    private var listings: [String: Listing] = [:]
    /// What the listings are of, or are being made for.
    private var listed: (tables: [String], stamp: FileStamp?)?
    private var job: Job?

    init(document: OpenDocument) { self.document = document }

    subscript(table: String) -> Listing? { listings[table] }

    /// Does nothing if it knows these tables, in the present version of the file.
    func update(_ tables: [String]) {
        guard !document.saver.isSaving,
            listed?.tables != tables || listed?.stamp != document.version.stamp,
            let source = document.tables.first?.source.stored.capability((any TableListing).self)
        else { return }
        listed = (tables, document.version.stamp)
        let take: @MainActor ([String: Listing]) -> Void = { [weak self] found in
            self?.listings.merge(found) { $1 }
            self?.document.changed.send()
        }
        job = Job { progress in
            var found: [String: Listing] = [:]
            var reportedAt = ContinuousClock.now
            for table in tables {
                try progress.checkCancellation()
                // A table that cannot be read says why when it is opened.
                found[table] = try? Listing(
                    columns: source.columns(of: table), rowCount: source.rowCount(of: table))
                guard reportedAt.duration(to: .now) > .milliseconds(300) else { continue }
                Job.report(for: progress) { [found] in take(found) }
                found = [:]
                reportedAt = .now
            }
            return found
        } onEnd: {
            (try? $0.get()).map(take)
        }
    }

    func stop() {
        job = nil
        listed = nil
    }
}
