import Documents
import RowanExecution
import RowanTables

/// The cells of the records that were shown lately, cut to what a table can show of them.
@MainActor
final class CellCache {
    nonisolated static let cellLimit = 1024

    private static let byteLimit = 12 << 20
    /// Enough for a page on which every row is from another part of the file.
    private static let minimumBatchCount = 96
    /// The main thread waits for the disk at most this long in twice the time.
    private static let patience = Duration.milliseconds(25)

    /// Sent when cells that were missing have come.
    let arrived = Event<Void>()
    let failed = Event<any Error>()

    private var source: TableSource
    /// The one that was used last is at the end.
    private var batches: [RecordBatch] = []
    private var reading: Job?
    /// Whether the cell that started the read has been given up on for now.
    private var isLate = false
    private var hasFailed = false
    private var waitingSince = ContinuousClock.now

    init(source: TableSource) { self.source = source }

    var isWaiting: Bool { reading.isRunning }

    /// Forgets all the cells. Whoever calls it must have them drawn again.
    func start(over source: TableSource) {
        self.source = source
        batches = []
        reading = nil
        hasFailed = false
    }

    /// Nil until the record has been read.
    func field(row: Int, place: Int) -> Field? {
        if batches.last?.rows.contains(row) != true { bringToEnd(batchWith: row) }
        guard let last = batches.indices.last, batches[last].rows.contains(row) else { return nil }
        return batches[last].field(row: row, column: place)
    }

    private func bringToEnd(batchWith row: Int) {
        if let index = batches.lastIndex(where: { $0.rows.contains(row) }) {
            return batches.append(batches.remove(at: index))
        }
        guard !isWaiting, !hasFailed else { return }
        isLate = false
        reading = Job(.interactive) { [source] _ in
            try source.stored.batch(containing: row, cellLimit: Self.cellLimit)
        } onEnd: { [weak self] in
            self?.store($0)
        }
        reading?.waitBriefly(milliseconds: millisecondsLeftToWait())
        isLate = true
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
            while bytes > Self.byteLimit, batches.count > Self.minimumBatchCount {
                bytes -= batches.removeFirst().byteCount
            }
        case .failure(let error):
            hasFailed = true
            // This may be in the middle of drawing, when no widget can change.
            Task { [weak self] in self?.failed.send(error) }
        }
        if isLate { arrived.send() }
    }
}
