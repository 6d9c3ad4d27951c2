import Foundation
import RowanFormatKit
import RowanTables
import Synchronization
import Translation

/// Reads a Parquet file by pages, or during a scan by stripes of many pages.
///
/// Each read decodes its row group from the start, so a scan by pages would take the square of the time.
final class ParquetReader: RecordReader {
    /// Some rows of some columns. The threads that want it wait for the one that reads it.
    private final class Stretch: Sendable {
        let rows: Range<Int>
        let places: [Int]
        let batches = Mutex<[RecordBatch]>([])

        init(rows: Range<Int>, places: [Int]) {
            self.rows = rows
            self.places = places
        }
    }

    private struct Recent {
        var stretches: [Stretch] = []
        /// How many reads in a row have been of the same columns, each near the last.
        var streak = 0
        var bytesPerRow = 1
    }

    private static let pageSize = 512
    private static let stripeBytes = 32 << 20
    private static let keptCount = 3

    let tracker = LoadTracker()
    let declaresTypes = true
    private let file: ParquetFile
    private let recent = Mutex(Recent())

    init(_ file: ParquetFile) { self.file = file }

    var summary: FormatSummary {
        var summary = FormatSummary(identifier: "parquet", title: "Parquet")
        summary.isSlowToSeek = true
        return summary
    }

    var sampleLimit: Int? { min(Self.pageSize * file.leaves.count, 3000) }

    func start() throws {
        tracker.post { status in
            status.rowCount = file.rowCount
            status.readWarnings = file.leaves.filter(\.isRounded).map { leaf in
                let name = leaf.path.joined(separator: ".").excerpt
                return Finding(
                    .doubt,
                    leaf.hasInt96
                        ? tr(
                            "The times in “%s” are rounded to the microsecond, since the file has years that nanoseconds do not reach",
                            name)
                        : tr(
                            "The decimals in “%s” may have more than 38 digits, and are rounded to 17",
                            name))
            }
            status.columns = file.leaves.map { leaf in
                var column = leaf.type.column(named: leaf.path.joined(separator: "."))
                column.keyPath = leaf.path.count > 1 ? leaf.path : []
                return column
            }
        }
        try tracker.complete()
    }

    func capability<Capability>(_ type: Capability.Type) -> Capability? {
        self as? Capability ?? file as? Capability
    }

    func read(_ rows: Range<Int>, columns: ColumnSet) throws -> RecordBatch {
        let row = rows.lowerBound
        let wanted =
            columns.ids.map { Set($0.compactMap(\.storedPlace)).sorted() }
            ?? Array(file.leaves.indices)
        // What only shows or samples cells cuts them short, and must not wait for a stripe.
        let stretch = stretch(
            holding: row, places: wanted.isEmpty ? [0] : wanted, mayScan: columns.cellLimit > 4096)
        let batch = try stretch.batches.withLock { batches in
            if batches.isEmpty {
                batches = try file.batches(of: stretch.rows, places: stretch.places)
            }
            return batches[batches.indices.lastValue { batches[$0].firstRow <= row }]
        }
        recent.withLock { $0.bytesPerRow = batch.byteCount / batch.rows.count + 1 }
        guard columns.cellLimit < batch.byteCount else { return batch }
        return batch.rewritingCells { cell, text in text += cell.prefix(columns.cellLimit) }
    }

    private func stretch(holding row: Int, places: [Int], mayScan: Bool) -> Stretch {
        recent.withLock { recent in
            if let known = recent.stretches.last(where: {
                $0.rows.contains(row) && $0.places == places
            }) {
                return known
            }
            let stripeSize =
                max(Self.stripeBytes / recent.bytesPerRow / Self.pageSize, 1) * Self.pageSize
            let alike = recent.stretches.filter { $0.places == places }
            let isNear = alike.contains {
                ($0.rows.lowerBound - stripeSize..<$0.rows.upperBound + stripeSize).contains(row)
            }
            recent.streak = mayScan && isNear ? recent.streak + 1 : 0
            var rows = (row / Self.pageSize * Self.pageSize..<file.rowCount).prefix(Self.pageSize)
            if recent.streak > 2 {
                // Other threads may be a little behind this one, so the stripe starts where the last one ended.
                let start = alike.map(\.rows.upperBound).filter {
                    $0 <= row && row - $0 < stripeSize
                }.max()
                rows = ((start ?? rows.lowerBound)..<file.rowCount).prefix(stripeSize)
            }
            let stretch = Stretch(rows: rows, places: places)
            recent.stretches = recent.stretches.suffix(Self.keptCount - 1) + [stretch]
            return stretch
        }
    }
}
