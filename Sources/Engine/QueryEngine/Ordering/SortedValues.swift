import FileSupport
import TableCore

/// Ranks the distinct values that several threads have found in a column: typed ones first, then other
/// text, then the empty one. A collation key is made once for each.
package struct SortedValues: Sendable {
    private struct Entry: Sendable {
        /// The start of the value's key, which settles most comparisons.
        let head: UInt64
        let part: UInt32
        let number: UInt32
    }

    /// By part, and then by a value's number in it.
    private(set) var ranks: [[UInt32]]
    private let parts: [ByteStrings]
    /// For each rank, a value that has it.
    private var holders: [(part: UInt32, number: UInt32)] = []
    /// How many ranks, from the first, go to values that fit the column's type.
    private(set) var typedCount = 0

    /// Texts that sort alike, such as 1.5 and 1.50, share a rank unless it `tellsTextsApart`.
    init(_ parts: [ByteStrings], in column: Column, tellsTextsApart: Bool, progress: WorkProgress)
        throws
    {
        let reader = TypedKey.Reader(column)
        var sorted = try WorkPool.share(parts.indices, among: parts.count) { indices in
            var (entries, keys) = try Self.entries(
                of: parts[indices.lowerBound], part: indices.lowerBound, reader: reader,
                progress: progress)
            let order = Order(
                parts: parts, keys: parts.map { _ in keys }, reader: reader,
                tellsTextsApart: tellsTextsApart)
            try order.sort(&entries, progress: progress)
            return (entries: entries, keys: keys)
        }
        let order = Order(
            parts: parts, keys: sorted.map(\.keys), reader: reader, tellsTextsApart: tellsTextsApart
        )
        var entries = Array(sorted.map(\.entries).joined())
        sorted = []
        // The standard sort finds the runs, and only merges them.
        try order.sort(&entries, progress: progress)
        self.parts = parts
        ranks = parts.map { Array(repeating: 0, count: $0.count) }
        for index in entries.indices {
            let entry = entries[index]
            if index == 0 || order.precedes(entries[index - 1], entry) {
                holders.append((entry.part, entry.number))
                if entry.head < TypedKey.text { typedCount += 1 }
            }
            ranks[Int(entry.part)][Int(entry.number)] = UInt32(holders.count - 1)
        }
    }

    package var count: Int { holders.count }
    var hasEmpty: Bool { count > 0 && withValue(count - 1, \.isEmpty) }

    func withValue<Result>(_ rank: Int, _ body: (UnsafeBufferPointer<UInt8>) throws -> Result)
        rethrows -> Result
    {
        try parts[Int(holders[rank].part)].withValue(Int(holders[rank].number), body)
    }

    package func text(_ rank: Int) -> String {
        withValue(rank) { String(decoding: $0, as: UTF8.self) }
    }

    /// Where a rank goes when the order is turned round. Misfits and the empty value stay at the end.
    package func descending(_ rank: Int) -> Int {
        let filledCount = count - (hasEmpty ? 1 : 0)
        return rank < typedCount
            ? typedCount - 1 - rank
            : rank < filledCount ? typedCount + filledCount - 1 - rank : rank
    }

    private static func entries(
        of values: ByteStrings, part: Int, reader: TypedKey.Reader, progress: WorkProgress
    ) throws -> ([Entry], ByteStrings) {
        let collator = Collator()
        var keys = ByteStrings()
        let entries = try (0..<values.count).map { number in
            if number.isMultiple(of: 1024) { try progress.report(number, of: values.count) }
            return values.withValue(number) { value in
                let typed = value.isEmpty ? TypedKey.empty : reader.key(for: value)?.head
                let key = typed == nil ? collator.key(for: value) : []
                key.withUnsafeBufferPointer { keys.append($0) }
                let head =
                    typed ?? TypedKey.text
                    | (0..<7).reduce(0) { $0 << 8 | UInt64($1 < key.count ? key[$1] : 0) }
                return Entry(head: head, part: UInt32(part), number: UInt32(number))
            }
        }
        return (entries, keys)
    }

    private struct Order {
        let parts: [ByteStrings]
        let keys: [ByteStrings]
        let reader: TypedKey.Reader
        let tellsTextsApart: Bool

        func sort(_ entries: inout [Entry], progress: WorkProgress) throws {
            var steps = 0
            try entries.sort {
                steps &+= 1
                if steps & 0xFFFF == 0 { try progress.checkCancellation() }
                return precedes($0, $1)
            }
        }

        @inline(__always)
        func precedes(_ left: Entry, _ right: Entry) -> Bool {
            left.head != right.head ? left.head < right.head : breakTie(left, right) < 0
        }

        private func breakTie(_ left: Entry, _ right: Entry) -> Int {
            func compare(
                in strings: [ByteStrings],
                _ how: (UnsafeBufferPointer<UInt8>, UnsafeBufferPointer<UInt8>) -> Int
            ) -> Int {
                strings[Int(left.part)].withValue(Int(left.number)) { first in
                    strings[Int(right.part)].withValue(Int(right.number)) { how(first, $0) }
                }
            }
            let order =
                left.head >= TypedKey.text
                ? compare(in: keys) { $0.compare($1) }
                : compare(in: parts) { first, second in
                    guard first.compare(second) != 0, let first = reader.key(for: first),
                        let second = reader.key(for: second)
                    else { return 0 }
                    return first < second ? -1 : first == second ? 0 : 1
                }
            return order != 0 || !tellsTextsApart ? order : compare(in: parts, Composition.compare)
        }
    }
}
