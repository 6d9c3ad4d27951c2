/// Finds the formulas that read some cells, without a look at the others.
struct ReaderIndex: Sendable {
    /// The cells that a run of formulas reads through one reference.
    struct Reading {
        /// The run's number.
        let node: Int
        /// The rows, relative to each formula's own.
        let span: Formula.Span
        let sheets: Range<Int>
        let columns: Range<Int>
        /// The rows that any of the formulas reads.
        let rows: Range<Int>
    }

    /// Two to the power of `level` neighbouring columns. A reading is in the one or two blocks that are about as wide as it is.
    private struct Block: Hashable {
        let sheet: Int
        let level: Int
        let number: Int
    }

    /// Readings by their first rows, as the leaves of a binary tree. Each node has the furthest row that a reading under it
    /// reaches, or `Int.min` once they have all been dropped.
    private struct Tree {
        let readings: [Reading]
        var reaches: [Int]

        init(_ unsorted: [Reading]) {
            readings = unsorted.sorted { $0.rows.lowerBound < $1.rows.lowerBound }
            let leafCount = 1 << (Int.bitWidth - (readings.count - 1).leadingZeroBitCount)
            reaches = Array(repeating: .min, count: 2 * leafCount)
            for (index, reading) in readings.enumerated() {
                reaches[leafCount + index] = reading.rows.upperBound
            }
            for node in (1..<leafCount).reversed() {
                reaches[node] = max(reaches[2 * node], reaches[2 * node + 1])
            }
        }

        mutating func visit(
            _ rows: Range<Int>, under node: Int, leaves: Range<Int>, _ keeps: (Reading) -> Bool
        ) {
            guard reaches[node] > rows.lowerBound,
                readings[leaves.lowerBound].rows.lowerBound < rows.upperBound
            else { return }
            guard leaves.count > 1 else {
                if !keeps(readings[leaves.lowerBound]) { reaches[node] = .min }
                return
            }
            visit(rows, under: 2 * node, leaves: leaves.prefix(leaves.count / 2), keeps)
            visit(rows, under: 2 * node + 1, leaves: leaves.suffix(leaves.count / 2), keeps)
            reaches[node] = max(reaches[2 * node], reaches[2 * node + 1])
        }
    }

    private var trees: [Block: Tree]
    private let levels: Set<Int>

    init(_ readings: [Reading]) {
        var blocks: [Block: [Reading]] = [:]
        for reading in readings where !reading.columns.isEmpty {
            let level = Int.bitWidth - (reading.columns.count - 1).leadingZeroBitCount
            for sheet in reading.sheets {
                for number in reading.columns.lowerBound >> level...(reading.columns.upperBound - 1)
                    >> level
                {
                    blocks[Block(sheet: sheet, level: level, number: number), default: []].append(
                        reading)
                }
            }
        }
        trees = blocks.mapValues(Tree.init)
        levels = Set(blocks.keys.map(\.level))
    }

    /// Visits the readings that take in any of these cells, and drops each for which `keeps` returns false.
    mutating func visitReadings(
        of rows: Range<Int>, column: Int, sheet: Int, steps: inout Int, _ keeps: (Reading) -> Bool
    ) {
        for level in levels {
            guard
                let index = trees.index(
                    forKey: Block(sheet: sheet, level: level, number: column >> level))
            else { continue }
            let leaves = 0..<trees.values[index].reaches.count / 2
            trees.values[index].visit(rows, under: 1, leaves: leaves) { reading in
                steps += 1
                return !reading.columns.contains(column) || keeps(reading)
            }
        }
    }
}
