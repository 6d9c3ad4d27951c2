import RowKit
import RowanSupport
import RowanTables

/// Where a foreign key leads, before the record there has been read.
package struct LinkedRecord: Presenter {
    let key: ForeignKey
    let origin: Record
    let table: OpenTable
    weak var tab: TabModel?

    package var title: String { key.table }
    package var cells: [Cell] { [] }

    package func read() async throws -> RecordPresenter {
        let (details, references) = try await Job.value {
            [key, origin, stored = table.table.stored] in
            guard let follower = stored.capability((any KeyFollowing).self) else {
                throw DataError.noSuchRecord(table: key.table)
            }
            let record = try follower.follow(key, from: origin)
            return (
                RecordDetails(record, follower: follower),
                try follower.references(to: record, of: key.table)
            )
        }
        return RecordPresenter(
            title: title, details: details, table: table, tab: tab, references: references)
    }
}
