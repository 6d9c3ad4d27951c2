import FileSupport
import FormatSupport
import Synchronization
import TableCore

/// Counts a JSON table on all cores, and keeps its index. Each core reads a chunk ahead, and in its turn has the
/// indexer take that over and read whatever is left of the chunk.
final class JSONCounter: Sendable {
    typealias Block = JSONBlockList.Block

    private struct Index {
        var blocks: [Block] = []
        var schema = JSONSchema()
    }

    /// What a turn has added to the index.
    private struct Counted {
        var adopted: RecordBatch?
        var others: [Block] = []
    }

    private let text: ScannableText
    private let form: JSONForm
    private let isInArray: Bool
    private let tracker: LoadTracker
    private let chunkBytes: Int
    private let indexer: Mutex<JSONIndexer>
    private let index = Mutex(Index())
    private let turns = Turns()
    /// Where the chunks start.
    private let origin = Atomic(0)

    init(
        _ text: ScannableText, form: JSONForm, choice: JSONTableChoice?, tracker: LoadTracker,
        chunkBytes: Int
    ) {
        self.text = text
        self.form = form
        self.tracker = tracker
        self.chunkBytes = chunkBytes
        isInArray = choice != nil
        indexer = Mutex(JSONIndexer(text, form: form, choice: choice))
    }

    var schema: JSONSchema { index.withLock { $0.schema } }
    var blocks: [Block] { index.withLock { $0.blocks } }

    func block(containing row: Int) -> Block {
        index.withLock { index in
            index.blocks[index.blocks.indices.lastValue { index.blocks[$0].rows.lowerBound <= row }]
        }
    }

    func countFirstRows() throws {
        try indexer.withLock { indexer in
            // The table may start far into the file.
            repeat {
                try post(indexer.index(upTo: indexer.offset + 2 * chunkBytes), of: indexer)
            } while tracker.status.isLoading && tracker.status.rowCount == 0
            origin.store(indexer.offset, ordering: .relaxed)
        }
    }

    /// Counts chunks until there are no more. With `columns`, it hands on each of their rows, either as
    /// cells or as a block that is still to be read.
    func countChunks(
        cutting columns: ColumnSet? = nil,
        visit: (_ cut: RecordBatch?, _ others: [Block]) throws -> Void = { _, _ in }
    ) throws {
        let lookAhead = JSONLookAhead(source: text.source, form: form, isInArray: isInArray)
        while tracker.shouldKeepLoading() {
            let number = turns.claim()
            let chunk = (0..<chunkBytes).shifted(
                by: origin.load(ordering: .relaxed) + number * chunkBytes)
            // If this fails, the indexer will meet the same fault in its place.
            let stretch = try? lookAhead.read(chunk, schema: schema, columns: columns)
            let counted: Counted
            do {
                counted = try turns.take(number) { try finish(chunk, with: stretch) }
            } catch {
                turns.fail(error)
                tracker.stop(because: error)
                throw error
            }
            try visit(counted.adopted, counted.others)
        }
    }

    private func finish(_ chunk: Range<Int>, with stretch: JSONLookAhead.Stretch?) throws -> Counted
    {
        try indexer.withLock { indexer in
            guard !indexer.isFinished else { return Counted() }
            let before = try indexer.index(upTo: stretch?.start ?? 0)
            let adopted = stretch.flatMap(indexer.adopt) ?? []
            let after = try indexer.index(upTo: chunk.upperBound)
            try post(before + adopted + after, of: indexer)
            return Counted(
                adopted: adopted.first.flatMap {
                    stretch?.cells?.batch.renumbered(from: $0.rows.lowerBound)
                },
                others: before + after)
        }
    }

    private func post(_ blocks: [Block], of indexer: JSONIndexer) throws {
        let schema = indexer.schema
        index.withLock {
            $0.blocks += blocks
            $0.schema = schema
        }
        tracker.post { status in
            status.rowCount = blocks.last?.rows.upperBound ?? status.rowCount
            status.columns += (status.columns.count..<schema.columnCount).map(schema.column(at:))
            status.tables = indexer.tables
            status.phase = .loading(fraction: text.source.fraction(at: indexer.offset))
            if indexer.isFinished { status.readWarnings += indexer.warnings + text.closingWarnings }
        }
        if indexer.isFinished { try tracker.complete() }
    }
}
