import RowanSupport
import RowanTables

/// Sorts a dictionary on all cores: by a word for each value, and then by comparing those that share one.
/// A collation key is made once for each text.
struct ValueSort {
    /// The values' numbers.
    let order: SharedBuffer<UInt32>
    /// By position, as `SortedValues.Relation`.
    let steps: SharedBuffer<UInt8>
    /// How many positions, from the first, have values that fit the column's type.
    let typedCount: Int

    init(_ values: ByteStrings, reader: CellReader, progress: WorkProgress) throws {
        let heads = try SharedBuffer<UInt64>(count: values.count)
        let keys = try Keys(values, reader: reader, heads: heads, progress: progress.part(0, 0.6))
        let order = try RadixSort.sort(
            nil, count: values.count, by: heads, progress: progress.part(0.6, 0.8))
        let steps = try SharedBuffer<UInt8>(count: values.count)
        @Sendable func head(at position: Int) -> UInt64 {
            heads.values[Int(order.values[position])]
        }
        @Sendable func endOfRun(at position: Int) -> Int {
            (position..<order.count).lastValue { head(at: $0) == head(at: position) } + 1
        }
        let cores = WorkPool.cores(for: values.count)
        let bounds =
            [0] + (1..<cores).map { endOfRun(at: values.count * $0 / cores) } + [values.count]
        _ = try WorkPool.share(0..<cores, among: cores) { part in
            var start = bounds[part.lowerBound]
            var comparisons = 0
            while start < bounds[part.upperBound] {
                let shared = head(at: start)
                var end = start + 1
                while end < bounds[part.upperBound], head(at: end) == shared { end += 1 }
                defer { start = end }
                guard end - start > 1 else { continue }
                let isText = shared >= TypedKey.text && shared != TypedKey.empty
                var run = UnsafeMutableBufferPointer(rebasing: order.values[start..<end])
                if run.count == 2, keys.compareBytes(run[0], run[1], with: { $0.compare($1) }) == 0
                {
                    steps.values[start + 1] = SortedValues.Relation.same.rawValue
                    continue
                }
                try run.sort { left, right in
                    comparisons &+= 1
                    if comparisons & 0xFFFF == 0 { try progress.checkCancellation() }
                    let relation = keys.compare(left, right, isText: isText)
                    return
                        (relation != 0
                        ? relation : keys.compareBytes(left, right, with: Composition.compare)) < 0
                }
                for index in 1..<run.count
                where keys.compare(run[index - 1], run[index], isText: isText) == 0 {
                    let isSame =
                        keys.compareBytes(run[index - 1], run[index], with: Composition.compare)
                        == 0
                    steps.values[start + index] =
                        (isSame ? SortedValues.Relation.same : .alike).rawValue
                }
            }
        }
        self.order = order
        self.steps = steps
        typedCount = (0..<values.count + 1).lastValue { head(at: $0 - 1) < TypedKey.text }
    }

    private struct Keys: Sendable {
        let values: ByteStrings
        let reader: CellReader
        /// Only the texts have one.
        let collationKeys: ByteStrings
        let keyNumbers: SharedBuffer<UInt32>

        init(
            _ values: ByteStrings, reader: CellReader, heads: SharedBuffer<UInt64>,
            progress: WorkProgress
        ) throws {
            var parts = try WorkPool.share(
                0..<values.count, among: WorkPool.cores(for: 10 * values.count)
            ) { numbers in
                let order = ValueOrder(reader: reader)
                let collator = Collator()
                var keys = ByteStrings()
                for number in numbers {
                    if number.isMultiple(of: 1024) {
                        try progress.report(number - numbers.lowerBound, of: numbers.count)
                    }
                    values.withValue(number) { value in
                        heads.values[number] = order.key(for: value).head
                        guard heads.values[number] == TypedKey.text else { return }
                        collator.withKey(for: value) { keys.append($0) }
                    }
                }
                return keys
            }
            self.values = values
            self.reader = reader
            collationKeys = ByteStrings(joining: &parts)
            keyNumbers = try SharedBuffer(count: values.count)
            let shared = sharedPrefixLength
            var next = 0
            for number in 0..<values.count where heads.values[number] == TypedKey.text {
                keyNumbers.values[number] = UInt32(next)
                heads.values[number] |= collationKeys.withValue(next) { key in
                    (shared..<shared + 7).reduce(0) {
                        $0 << 8 | UInt64($1 < key.count ? key[$1] : 0)
                    }
                }
                next += 1
            }
        }

        /// What all the keys start with tells none of them apart.
        private var sharedPrefixLength: Int {
            guard collationKeys.count > 0 else { return 0 }
            return collationKeys.withValue(0) { first in
                (1..<collationKeys.count).reduce(first.count) { length, number in
                    length == 0
                        ? 0
                        : collationKeys.withValue(number) { key in
                            (0..<length).first { $0 >= key.count || key[$0] != first[$0] } ?? length
                        }
                }
            }
        }

        func compareBytes(
            _ left: UInt32, _ right: UInt32,
            with compare: (UnsafeBufferPointer<UInt8>, UnsafeBufferPointer<UInt8>) -> Int
        ) -> Int {
            values.withValue(Int(left)) { first in
                values.withValue(Int(right)) { compare(first, $0) }
            }
        }

        /// For two values with one head.
        func compare(_ left: UInt32, _ right: UInt32, isText: Bool) -> Int {
            compareBytes(left, right) { first, second in
                guard first.compare(second) != 0 else { return 0 }
                guard isText else {
                    guard let first = reader.key(for: first), let second = reader.key(for: second)
                    else { return 0 }
                    return first < second ? -1 : first == second ? 0 : 1
                }
                return collationKeys.withValue(Int(keyNumbers.values[Int(left)])) { first in
                    collationKeys.withValue(Int(keyNumbers.values[Int(right)]), first.compare)
                }
            }
        }
    }
}
