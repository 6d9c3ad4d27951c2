import Translation

/// A query's groups as a table of their own: each value, and how many of the matches have it.
struct GroupCountReader: RecordReader {
    private static let rowsPerBatch = 1024

    let format = FormatSummary(kind: .csv)
    let board = StatusBoard()
    let abilities = EditAbilities.readOnly(because: tr("Counts cannot be edited"))
    let name: String
    let groups: Ordering.Groups

    func start() throws {
        board.post { status in
            status.rowCount = groups.counts.count
            status.columns = [Column(name: name), Column(name: "count", type: .integer)]
            for index in status.columns.indices { status.columns[index].isTypeDeclared = true }
        }
        try board.complete()
    }

    func save(_ job: SaveJob) throws -> SaveReceipt {
        try abilities.require(.setCells)
        return SaveReceipt()
    }

    func batch(containing row: Int, cellLimit: Int) throws -> RecordBatch {
        let first = row - row % Self.rowsPerBatch
        var builder = RecordBatch.Builder(firstRow: first, cellLimit: cellLimit)
        for rank in (first..<min(first + Self.rowsPerBatch, groups.counts.count)).map(groups.rank) {
            groups.counts.values.withValue(rank) { builder.append($0) }
            try builder.endCell()
            try builder.addCell(String(groups.counts.rowCount(at: rank)))
            builder.endRecord()
        }
        return builder.batch
    }
}
