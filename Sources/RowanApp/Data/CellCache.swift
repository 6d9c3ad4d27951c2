import Records

/// The cells of the records that were shown lately, cut to what a table can show of them.
@MainActor
final class CellCache {
    static let cellLimit = 1024
    private static let byteLimit = 12 << 20
    /// Enough for a page on which every row is from another part of the file.
    private static let leastBatches = 96
    /// The main thread waits for the disk at most this long in twice the time.
    private static let patience = Duration.milliseconds(25)

    /// Called when cells that were missing have come.
    var onArrival: () -> Void = {}
    var onFailure: (any Error) -> Void = { _ in }
    private(set) var isWaiting = false

    private var document: Document
    private var generation = 0
    /// The one used last is at the end.
    private var batches: [RecordBatch] = []
    private var hasFailed = false
    private var waitingSince = ContinuousClock.now

    init(document: Document) {
        self.document = document
    }

    /// Forgets all the cells.
    func start(over document: Document) {
        (self.document, batches, hasFailed) = (document, [], false)
        generation += 1
    }

    /// Nil until the record has been read.
    func field(row: Int, column: Int) -> Field? {
        if batches.last?.rows.contains(row) != true { bringToEnd(batchWith: row) }
        guard let last = batches.indices.last, batches[last].rows.contains(row) else { return nil }
        return batches[last].field(row: row, column: column)
    }

    private func bringToEnd(batchWith row: Int) {
        if let index = batches.lastIndex(where: { $0.rows.contains(row) }) {
            return batches.append(batches.remove(at: index))
        }
        guard !isWaiting, !hasFailed else { return }
        let (document, cellLimit) = (document, Self.cellLimit)
        let result = BriefWait.run(milliseconds: millisecondsLeftToWait()) {
            try document.batch(containing: row, cellLimit: cellLimit)
        } late: { [weak self, generation] result in
            self?.isWaiting = false
            if self?.generation == generation { self?.store(result) }
            self?.onArrival()
        }
        if let result { store(result) } else { isWaiting = true }
    }

    private func millisecondsLeftToWait() -> Int {
        if waitingSince.duration(to: .now) > Self.patience * 2 { waitingSince = .now }
        return max(Int((Self.patience - waitingSince.duration(to: .now)) / .milliseconds(1)), 3)
    }

    private func store(_ result: Result<RecordBatch, any Error>) {
        switch result {
        case .success(let batch):
            batches.append(batch)
            var bytes = batches.reduce(0) { $0 + $1.byteCount }
            while bytes > Self.byteLimit, batches.count > Self.leastBatches {
                bytes -= batches.removeFirst().byteCount
            }
        case .failure(let error):
            hasFailed = true
            // This may be in the middle of drawing, when no widget can change.
            Task { [weak self] in self?.onFailure(error) }
        }
    }
}
