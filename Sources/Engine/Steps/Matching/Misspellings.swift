import CScan
import RowanExecution
import RowanSupport
import Synchronization

/// Finds the texts that are a slip or two apart, in a time that grows with their number and not with its square.
///
/// Two texts that are so many edits apart become the same once at most so many letters are deleted from each. So every text's
/// shortened forms are hashed, and only those that share one are compared. Digits are never a slip.
struct Misspellings: Sendable {
    struct Pair: Sendable {
        let text: Int
        let other: Int
        let distance: Int
    }

    private static let longestText = 200
    /// A shortened form that more texts share than this tells nothing about them.
    private static let mostSharing = 24
    private static let base: UInt64 = 0x9E37_79B9_7F4A_7C15
    private static let powers = Array(
        sequence(first: UInt64(1)) { $0 &* base }.prefix(longestText + 1))

    private var scalars: [UInt32] = []
    private var bounds = [0]
    /// For each text, how many slips it may have.
    private var slips: [Int] = []
    private var byLength = [[Int]](repeating: [], count: longestText + 3)

    /// Adds a loose text, whose number is the count of those before it.
    mutating func add(_ text: UnsafeBufferPointer<UInt8>) {
        let own = String(decoding: text.prefix(4 * Self.longestText + 4), as: UTF8.self)
            .unicodeScalars.map(\.value)
        let letterCount = own.count { !Self.isDigit($0) }
        if own.count <= Self.longestText, letterCount >= 4 {
            byLength[own.count].append(slips.count)
            scalars += own
        }
        slips.append(letterCount < 5 ? 0 : (12...40).contains(letterCount) ? 2 : 1)
        bounds.append(scalars.count)
    }

    /// With `firstSought`, each pair has a text from that number on and an earlier one before it. Otherwise any two make one.
    func pairs(firstSought: Int? = nil, progress: WorkProgress) throws -> [Pair] {
        let lengths = 4..<Self.longestText + 1
        let done = Atomic(0)
        let found = try WorkPool.share(lengths, among: lengths.count) { part in
            let pairs = try pairs(
                sharingFormOfLength: part.lowerBound, firstSought: firstSought, progress: progress)
            try progress.report(min(done.add(1, ordering: .relaxed).newValue, 30), of: 30)
            return pairs
        }
        var seen = Set<Int>()
        return found.joined().filter { seen.insert($0.text << 32 | $0.other).inserted }
    }

    private static func isDigit(_ scalar: UInt32) -> Bool { scalar &- 0x30 < 10 }

    private func pairs(sharingFormOfLength length: Int, firstSought: Int?, progress: WorkProgress)
        throws -> [Pair]
    {
        let texts = (0...2).flatMap { deleted in
            byLength[length + deleted].filter { slips[$0] >= deleted }
        }.sorted()
        let formCount = texts.reduce(0) { count, text in
            let own = bounds[text + 1] - bounds[text]
            return count
                + (text >= firstSought ?? .max
                    ? 0 : own == length ? 1 : own == length + 1 ? own : own * own / 2)
        }
        guard formCount > 0, texts.count > 1 else { return [] }
        // A slot has the top half of a form's hash, and its text's number plus one.
        let table = try SharedBuffer<UInt64>(
            count: 1 << (Int.bitWidth - (formCount * 3 / 2).leadingZeroBitCount))
        let slots = table.values
        let mask = slots.count - 1
        var pairs = [Pair]()
        var hashes = [UInt64]()
        var candidates = [Int]()
        for (index, text) in texts.enumerated() {
            if index.isMultiple(of: 1024) { try progress.checkCancellation() }
            hashForms(of: text, length: length, into: &hashes)
            for hash in hashes {
                scan_prefetch(slots.baseAddress?.advanced(by: Int(truncatingIfNeeded: hash) & mask))
            }
            candidates.removeAll(keepingCapacity: true)
            for hash in hashes {
                var slot = Int(truncatingIfNeeded: hash) & mask
                var sharing = 0
                while slots[slot] != 0 {
                    if slots[slot] >> 32 == hash >> 32 {
                        sharing += 1
                        let other = Int(slots[slot] & 0xFFFF_FFFF) - 1
                        if other != text, text >= firstSought ?? 0,
                            candidates.count < Self.mostSharing, !candidates.contains(other)
                        {
                            candidates.append(other)
                        }
                    }
                    slot = (slot &+ 1) & mask
                }
                if text < firstSought ?? .max, sharing < Self.mostSharing {
                    slots[slot] = hash & ~0xFFFF_FFFF | UInt64(text + 1)
                }
            }
            for other in candidates {
                let distance = scalars.withUnsafeBufferPointer {
                    Self.distance(
                        from: .init(rebasing: $0[bounds[text]..<bounds[text + 1]]),
                        to: .init(rebasing: $0[bounds[other]..<bounds[other + 1]]))
                }
                if distance <= max(slips[text], slips[other]) {
                    pairs.append(Pair(text: text, other: other, distance: distance))
                }
            }
        }
        return withExtendedLifetime(table) { pairs }
    }

    /// The hashes of what is left of a text once letters are deleted down to a length.
    private func hashForms(of text: Int, length: Int, into hashes: inout [UInt64]) {
        hashes.removeAll(keepingCapacity: true)
        let letters = scalars[bounds[text]..<bounds[text + 1]]
        let count = letters.count
        let powers = Self.powers
        withUnsafeTemporaryAllocation(of: UInt64.self, capacity: count + 1) { prefixes in
            prefixes[0] = 0
            for (index, letter) in letters.enumerated() {
                prefixes[index + 1] = prefixes[index] &* Self.base &+ UInt64(letter)
            }
            func hash(_ start: UInt64, followedBy from: Int, _ to: Int) -> UInt64 {
                (start &- prefixes[from]) &* powers[to - from] &+ prefixes[to]
            }
            func add(_ hash: UInt64) {
                let mixed = hash.multipliedFullWidth(by: 0xD6E8_FEB8_6659_FD93)
                hashes.append(mixed.high ^ mixed.low)
            }
            guard count > length else { return add(prefixes[count]) }
            for first in 0..<count where !Self.isDigit(letters[letters.startIndex + first]) {
                guard count == length + 2 else {
                    add(hash(prefixes[first], followedBy: first + 1, count))
                    continue
                }
                for second in first + 1..<count
                where !Self.isDigit(letters[letters.startIndex + second]) {
                    add(
                        hash(
                            hash(prefixes[first], followedBy: first + 1, second),
                            followedBy: second + 1, count))
                }
            }
        }
    }

    /// How many letters have to be added, deleted, changed or swapped with a neighbour. Any number past two is given as three.
    private static func distance(
        from one: UnsafeBufferPointer<UInt32>, to other: UnsafeBufferPointer<UInt32>, limit: Int = 2
    ) -> Int {
        let shared = zip(one, other).prefix(while: ==).count
        let left = one.dropFirst(shared)
        let right = other.dropFirst(shared)
        guard !left.isEmpty, !right.isEmpty else { return min(left.count + right.count, limit + 1) }
        guard limit > 0 else { return 1 }
        func rest(_ leftCount: Int, _ rightCount: Int) -> Int {
            1
                + distance(
                    from: .init(rebasing: left.dropFirst(leftCount)),
                    to: .init(rebasing: right.dropFirst(rightCount)), limit: limit - 1)
        }
        let isSwap =
            left.count > 1 && right.count > 1 && one[shared] == other[shared + 1]
            && one[shared + 1] == other[shared]
        return min(rest(1, 1), rest(1, 0), rest(0, 1), isSwap ? rest(2, 2) : .max)
    }
}
