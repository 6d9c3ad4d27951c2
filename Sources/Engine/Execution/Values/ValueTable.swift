import CScan
import Glibc
import RowanSupport
import RowanTables

/// Numbers distinct byte strings in the order first seen, without making a String of any.
package struct ValueTable: Sendable {
    package private(set) var values: ByteStrings = ByteStrings()
    /// Open addressing. A slot has the top half of a value's hash and its number plus one, or is zero.
    private var slots = [UInt64](repeating: 0, count: 256)

    package init() {}

    package mutating func number(of value: UnsafeBufferPointer<UInt8>) -> Int {
        let tag = value.quickHash >> 32
        let slot = slot(for: value, tag: tag)
        if slots[slot] != 0 { return Int(slots[slot] & 0xFFFF_FFFF) - 1 }
        values.append(value)
        slots[slot] = tag << 32 | UInt64(values.count)
        // A small table can afford to be nearly empty, which saves steps. A huge one cannot afford to be half empty.
        let quarters = slots.count < 1 << 17 ? 32 : slots.count < 1 << 22 ? 8 : 6
        if values.count * quarters > 4 * slots.count { grow() }
        return values.count - 1
    }

    package mutating func numbers(of rows: [Int], column: Int, in cells: BatchCells) -> [Int] {
        guard !cells.hasBlob(among: rows, column: column) else {
            return rows.map { cells.withKeyText(row: $0, column: column) { number(of: $0) } }
        }
        return Array(unsafeUninitializedCapacity: rows.count) { numbers, count in
            rows.withUnsafeBufferPointer { rows in
                for start in stride(from: 0, to: rows.count, by: 128) {
                    let some = start..<min(start + 128, rows.count)
                    let found = UnsafeMutableBufferPointer(rebasing: numbers[some])

                    guard !findAll(.init(rebasing: rows[some]), column: column, of: cells, found)
                    else { continue }
                    for index in some where numbers[index] < 0 {
                        numbers[index] = number(of: cells[rows[index], column])
                    }
                }
            }
            count = rows.count
        }
    }

    /// For some rising parts of a text.
    package mutating func numbers(of spans: [Range<Int>], in text: UnsafeBufferPointer<UInt8>)
        -> [Int]
    {
        spans.withUnsafeBufferPointer { spans in
            [Int](counting: 0..<spans.count + 1).withUnsafeBufferPointer { bounds in
                numbers(
                    of: [Int](counting: spans.indices), column: 0,
                    in: BatchCells(
                        firstRow: 0, firstColumn: 0, text: text, spans: spans, recordBounds: bounds)
                )
            }
        }
    }

    /// The values of several threads' tables, and for each table their numbers there. Those that the first has too are not
    /// repeated, which spares sorting them twice.
    static func merging(_ tables: [ValueTable]) throws -> (values: ByteStrings, numbers: [[UInt32]])
    {
        guard let first = tables.first else { return (ByteStrings(), []) }
        var all = first.values
        var numbers = [(0..<all.count).map { UInt32($0) }]
        for values in tables.dropFirst().map(\.values) {
            let known = try WorkPool.share(
                0..<values.count, among: WorkPool.cores(for: values.count)
            ) { some in
                stride(from: some.lowerBound, to: some.upperBound, by: 4096).flatMap {
                    values.batch(of: ($0..<some.upperBound).prefix(4096)).withCells(
                        first.knownNumbers)
                }
            }
            numbers.append(
                known.joined().enumerated().map { own, number in
                    if number < 0 { values.withValue(own) { all.append($0) } }
                    return UInt32(number < 0 ? all.count - 1 : number)
                })
        }
        return (all, numbers)
    }

    /// The number of the first cell of each row, or -1 for one that is not here.
    package func knownNumbers(ofCells cells: BatchCells) -> [Int] {
        let rows = [Int](counting: cells.rows)
        return Array(unsafeUninitializedCapacity: rows.count) { numbers, count in
            rows.withUnsafeBufferPointer { rows in
                for start in stride(from: 0, to: rows.count, by: 128) {
                    let some = start..<min(start + 128, rows.count)
                    let found = UnsafeMutableBufferPointer(rebasing: numbers[some])

                    _ = findAll(.init(rebasing: rows[some]), column: 0, of: cells, found)
                }
            }
            count = rows.count
        }
    }

    /// Does what `findAll` does in a table that is too large for the processor's cache. A look-up there waits for memory three
    /// times in a row, and here the waits of many overlap.
    private func findAllInSteps(
        _ rows: UnsafeBufferPointer<Int>, column: Int, of cells: BatchCells,
        _ found: UnsafeMutableBufferPointer<Int>
    ) -> Bool {
        withBuffers { slots, bounds, bytes in
            let mask = slots.count &- 1
            for index in rows.indices {
                found[index] = Int(truncatingIfNeeded: cells[rows[index], column].quickHash >> 32)
                scan_prefetch(slots.baseAddress?.advanced(by: found[index] & mask))
            }
            for index in rows.indices {
                let tag = UInt64(truncatingIfNeeded: found[index])
                var slot = found[index] & mask
                while slots[slot] >> 32 != tag, slots[slot] != 0 { slot = (slot &+ 1) & mask }
                found[index] = Int(slots[slot] & 0xFFFF_FFFF) &- 1
                scan_prefetch(bounds.baseAddress?.advanced(by: max(found[index], 0)))
            }
            for number in found {
                scan_prefetch(bytes.baseAddress?.advanced(by: bounds[max(number, 0)]))
            }
            var all = 0
            for index in rows.indices {
                let value = cells[rows[index], column]
                if found[index] >= 0, !Self.has(value, number: found[index], bounds, bytes) {
                    found[index] = knownNumber(of: value) ?? -1
                }
                all |= found[index]
            }
            return all >= 0
        }
    }

    @inline(__always)
    private static func has(
        _ value: UnsafeBufferPointer<UInt8>, number: Int, _ bounds: UnsafeBufferPointer<Int>,
        _ bytes: UnsafeBufferPointer<UInt8>
    ) -> Bool {
        bounds[number &+ 1] &- bounds[number] == value.count
            && value.isSame(
                as: .init(
                    start: bytes.baseAddress?.advanced(by: bounds[number]), count: value.count))
    }

    /// Gives each row's number, or -1 for a new text. Returns whether there was none.
    private func findAll(
        _ rows: UnsafeBufferPointer<Int>, column: Int, of cells: BatchCells,
        _ found: UnsafeMutableBufferPointer<Int>
    ) -> Bool {
        guard values.count <= 1 << 15 else {
            return findAllInSteps(rows, column: column, of: cells, found)
        }
        return withBuffers { slots, bounds, bytes in
            var all = 0
            for index in rows.indices {
                let value = cells[rows[index], column]
                let slot = Self.slot(for: value, tag: value.quickHash >> 32, slots, bounds, bytes)
                found[index] = Int(slots[slot] & 0xFFFF_FFFF) &- 1
                all |= found[index]
            }
            return all >= 0
        }
    }

    @inline(__always)
    private func withBuffers<Result>(
        _ body: (
            _ slots: UnsafeBufferPointer<UInt64>, _ bounds: UnsafeBufferPointer<Int>,
            _ bytes: UnsafeBufferPointer<UInt8>
        ) -> Result
    ) -> Result {
        slots.withUnsafeBufferPointer { slots in
            values.bounds.withUnsafeBufferPointer { bounds in
                values.bytes.withUnsafeBufferPointer { body(slots, bounds, $0) }
            }
        }
    }

    package func contains(_ value: UnsafeBufferPointer<UInt8>) -> Bool {
        knownNumber(of: value) != nil
    }

    @inline(__always)
    package func knownNumber(of value: UnsafeBufferPointer<UInt8>) -> Int? {
        let entry = slots[slot(for: value, tag: value.quickHash >> 32)]
        return entry == 0 ? nil : Int(entry & 0xFFFF_FFFF) &- 1
    }

    @inline(__always)
    private func slot(for value: UnsafeBufferPointer<UInt8>, tag: UInt64) -> Int {
        withBuffers { Self.slot(for: value, tag: tag, $0, $1, $2) }
    }

    /// The slot that holds `value`, or the free one where it belongs.
    @inline(__always)
    private static func slot(
        for value: UnsafeBufferPointer<UInt8>, tag: UInt64, _ slots: UnsafeBufferPointer<UInt64>,
        _ bounds: UnsafeBufferPointer<Int>, _ bytes: UnsafeBufferPointer<UInt8>
    ) -> Int {
        var slot = Int(truncatingIfNeeded: tag) & (slots.count &- 1)
        while case let entry = slots[slot], entry != 0 {
            let number = Int(entry & 0xFFFF_FFFF) &- 1
            if entry >> 32 == tag, has(value, number: number, bounds, bytes) { break }
            slot = (slot &+ 1) & (slots.count &- 1)
        }
        return slot
    }

    private mutating func grow() {
        var larger = [UInt64](zerosOnHugePages: slots.count * 2)
        for entry in slots where entry != 0 {
            var slot = Int(entry >> 32) & (larger.count - 1)
            while larger[slot] != 0 { slot = (slot + 1) & (larger.count - 1) }
            larger[slot] = entry
        }
        slots = larger
    }
}

extension UnsafeBufferPointer<UInt8> {
    /// The first bytes and the last, which for up to sixteen are all of them.
    @inlinable @inline(__always)
    package var ends: (UInt64, UInt64) {
        guard let start = UnsafeRawPointer(baseAddress), count > 0 else { return (0, 0) }
        if count >= 8 {
            return (
                start.loadUnaligned(as: UInt64.self),
                start.loadUnaligned(fromByteOffset: count &- 8, as: UInt64.self)
            )
        }
        if count >= 4 {
            return (
                UInt64(start.loadUnaligned(as: UInt32.self)),
                UInt64(start.loadUnaligned(fromByteOffset: count &- 4, as: UInt32.self))
            )
        }
        return (UInt64(self[0]) << 8 | UInt64(self[count >> 1]), UInt64(self[count &- 1]))
    }

    /// For bytes of one length.
    @inline(__always) fileprivate func isSame(as other: Self) -> Bool {
        count <= 16 ? ends == other.ends : compare(other) == 0
    }

    /// It is zero for an empty cell, so that in a comparison a column which a table lacks hashes like an empty one.
    @inlinable @inline(__always)
    package func hash(salt: UInt64) -> UInt64 {
        guard count > 0 else { return 0 }
        func mix(_ first: UInt64, _ second: UInt64) -> UInt64 {
            let product = (first ^ salt).multipliedFullWidth(
                by: second ^ (salt &* 0x9E37_79B9_7F4A_7C15))
            return product.high ^ product.low
        }
        let (first, last) = ends
        var hash = mix(first, last)
        var offset = 8
        while offset < count &- 8 {
            hash = mix(
                hash,
                UnsafeRawBufferPointer(self).loadUnaligned(fromByteOffset: offset, as: UInt64.self))
            offset &+= 8
        }
        return mix(hash, UInt64(truncatingIfNeeded: count))
    }

    @inlinable @inline(__always)
    package var quickHash: UInt64 { hash(salt: 0xD6E8_FEB8_6659_FD93) }
}
