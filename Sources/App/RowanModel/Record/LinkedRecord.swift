import FileSupport
import RowKit
import TableCore

/// Where a foreign key leads, before the record there has been read.
package struct LinkedRecord: Presenter {
    let key: ForeignKey
    let origin: Record
    let table: OpenTable

    package var title: String { key.table }

    package var cells: [Cell] { [] }

    package func read() async throws -> RecordPresenter {
        let record = try await Job.value { [key, origin, stored = table.table.stored] in
            guard let follower = stored.capability((any KeyFollowing).self) else {
                throw DataError.noSuchRecord(table: key.table)
            }
            return try follower.follow(key, from: origin)
        }
        return RecordPresenter(title: title, record: record, table: table)
    }
}
