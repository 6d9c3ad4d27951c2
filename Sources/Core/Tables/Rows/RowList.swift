import Glibc
import RowanSupport

/// Some rows of a table, in an order.
@usableFromInline
package enum RowList: RandomAccessCollection, Sendable {
    case range(Range<Int>)
    case list([UInt32])

    package init(_ rows: RangeSet<Int>) {
        guard rows.ranges.count > 1 else {
            self = .range(rows.ranges.first ?? 0..<0)
            return
        }
        var list: [UInt32] = []
        list.reserveCapacity(rows.numberCount)
        for range in rows.rangeArray { list += UInt32(range.lowerBound)..<UInt32(range.upperBound) }
        self = .list(list)
    }

    @inlinable package var startIndex: Int { 0 }

    @inlinable package var endIndex: Int {
        switch self {
        case .range(let range): range.count
        case .list(let rows): rows.count
        }
    }

    @inlinable package subscript(index: Int) -> Int {
        switch self {
        case .range(let range): range.lowerBound + index
        case .list(let rows): Int(rows[index])
        }
    }

    /// For loops over millions. Other targets get no specialised version of the collection's own methods.
    @inlinable @inline(__always) package func forEach(
        in indices: Range<Int>, _ visit: (_ index: Int, _ row: Int) -> Void
    ) {
        switch self {
        case .range(let range): for index in indices { visit(index, range.lowerBound &+ index) }
        case .list(let rows): for index in indices { visit(index, Int(rows[index])) }
        }
    }

    package func part(_ indices: Range<Int>) -> RowList {
        switch self {
        case .range(let range): .range(indices.shifted(by: range.lowerBound))
        case .list(let rows): indices == rows.indices ? self : .list(Array(rows[indices]))
        }
    }

    package var isAscending: Bool {
        guard case .list(let rows) = self else { return true }
        return rows.indices.dropFirst().allSatisfy { rows[$0 - 1] < rows[$0] }
    }

    package func isStart(of other: RowList) -> Bool {
        switch (self, other) {
        case (.range(let rows), .range(let more)):
            rows.isEmpty || rows.lowerBound == more.lowerBound && rows.count <= more.count
        case (.list(let rows), .list(let more)):
            rows.count <= more.count && memcmp(rows, more, rows.count * 4) == 0
        default: isEmpty
        }
    }

    /// In an ascending list, how many rows come before `row`.
    package func count(before row: Int) -> Int {
        switch self {
        case .range(let range): Swift.min(Swift.max(row - range.lowerBound, 0), range.count)
        case .list(let rows): (0..<rows.count + 1).lastValue { rows[$0 - 1] < row }
        }
    }

    /// In an ascending list, where `row` is.
    package func place(of row: Int) -> Int? {
        let index = count(before: row)
        return index < count && self[index] == row ? index : nil
    }
}

/// A bit for each row, which sorts any number of rows in linear time.
@usableFromInline
package struct RowBits: Sendable {
    @usableFromInline var words: [UInt64]

    package init(count: Int) {
        words = Array(repeating: 0, count: count / 64 + 1)
    }

    package var count: Int { words.reduce(0) { $0 + $1.nonzeroBitCount } }

    @inlinable package mutating func insert(_ row: Int, if isWanted: Bool = true) {
        words[row >> 6] |= (isWanted ? 1 : 0) &<< UInt64(row & 63)
    }

    @inlinable package func contains(_ row: Int) -> Bool {
        words[row >> 6] & 1 &<< UInt64(row & 63) != 0
    }

    /// For a set of as many rows.
    package func union(_ other: RowBits) -> RowBits {
        var both = self
        both.words = zip(words, other.words).map { $0 | $1 }
        return both
    }

    package var ascending: [UInt32] {
        var rows: [UInt32] = []
        rows.reserveCapacity(count)
        forEachRow { rows.append(UInt32($0)) }
        return rows
    }

    package var ranges: RangeSet<Int> {
        var runs: [Range<Int>] = []
        forEachRow { runs.extend(with: $0..<$0 + 1) }
        return RangeSet(runs)
    }

    @inlinable package func forEachRow(_ visit: (Int) -> Void) {
        for index in words.indices {
            var word = words[index]
            while word != 0 {
                visit(index << 6 | word.trailingZeroBitCount)
                word &= word - 1
            }
        }
    }
}
