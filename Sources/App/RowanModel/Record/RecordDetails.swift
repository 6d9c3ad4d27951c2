import RowanTables

/// A record with the names of the records that it refers to. Making one reads the disk.
struct RecordDetails: Sendable {
    let record: Record
    /// By the place of the column that holds the key.
    private(set) var keyNames: [Int: String] = [:]
    /// By the place of the column that holds the formula's result.
    var formulas: [Int: String] = [:]

    init(_ record: Record, follower: (any KeyFollowing)?) {
        self.record = record
        for (place, column) in record.columns.enumerated() {
            guard let key = column.foreignKey else { continue }
            // Without its name, the key itself is shown.
            keyNames[place] = try? follower?.names(
                by: key, of: [key.columns.map { record.fields[$0] }])[0]
        }
    }
}
