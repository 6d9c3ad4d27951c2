import Glibc
import RowanFiles
import RowanFormatKit
import RowanTables
import Synchronization

/// Counts a JSON table on all cores, and keeps its index. The cores read chunks ahead. The indexer takes
/// those over in order, and reads whatever is left of each.
final class JSONCounter: Sendable {
    typealias Block = JSONBlockList.Block

    private struct Index {
        var blocks: [Block] = []
        var schema = JSONSchema()
    }

    /// What a chunk has added to the index.
    private struct Counted {
        var adopted: RecordBatch?
        var others: [Block] = []
    }

    private static let mostWaiting = 16

    private let text: ScannableText
    private let form: JSONForm
    private let isInArray: Bool
    private let tracker: LoadTracker
    private let chunkBytes: Int
    private let indexer: Mutex<JSONIndexer>
    private let index = Mutex(Index())
    private let claimedCount = Atomic(0)
    private let joinedCount = Atomic(0)
    /// The chunks that have been read ahead, by their numbers.
    private let waiting = Mutex<[Int: JSONLookAhead.Stretch?]>([:])
    /// Where the chunks start.
    private let origin = Atomic(0)

    init(
        _ text: ScannableText, form: JSONForm, choice: JSONTableChoice?, tracker: LoadTracker,
        chunkBytes: Int, showsEmptyParents: Bool
    ) {
        self.text = text
        self.form = form
        self.tracker = tracker
        self.chunkBytes = chunkBytes
        isInArray = choice != nil
        indexer = Mutex(
            JSONIndexer(text, form: form, choice: choice, showsEmptyParents: showsEmptyParents))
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
        let lookAhead = JSONLookAhead(
            source: text.source, form: form, isInArray: isInArray, columns: columns)
        while tracker.shouldKeepLoading() {
            let number = claimedCount.add(1, ordering: .relaxed).oldValue
            // If this fails, the indexer will meet the same fault in its place.
            let stretch = try? lookAhead.read(chunk(number), schema: schema)
            let counted: [Counted]
            do {
                counted = try join(stretch, ofChunk: number)
            } catch {
                tracker.stop(because: error)
                throw error
            }
            for part in counted { try visit(part.adopted, part.others) }
            // What waits to be joined takes memory, so no core gets far ahead.
            while number > joinedCount.load(ordering: .relaxed) + Self.mostWaiting,
                tracker.status.isLoading
            { usleep(200) }
        }
    }

    private func chunk(_ number: Int) -> Range<Int> {
        (0..<chunkBytes).shifted(by: origin.load(ordering: .relaxed) + number * chunkBytes)
    }

    /// Joins this chunk and any that wait for it, or leaves it waiting for an earlier one.
    private func join(_ stretch: JSONLookAhead.Stretch?, ofChunk number: Int) throws -> [Counted] {
        try waiting.withLock { waiting in
            waiting[number] = .some(stretch)
            var counted: [Counted] = []
            while case let next = joinedCount.load(ordering: .relaxed),
                let stretch = waiting.removeValue(forKey: next)
            {
                counted.append(try finish(chunk(next), with: stretch))
                joinedCount.store(next + 1, ordering: .relaxed)
            }
            return counted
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
                    stretch?.cells?.renumbered(from: $0.rows.lowerBound)
                },
                others: before + (stretch?.cells == nil ? adopted : []) + after)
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
