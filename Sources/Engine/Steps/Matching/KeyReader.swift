import RowanTables

/// One column of a key, and how its cells are compared.
struct KeyPart: Sendable {
    let place: Int
    /// Nil if all its cells are text.
    var reader: CellReader?
    var keepsUnits = false
    var isLoose = false
    var aliases = KeyAliases()
}

/// Gives rows the same bytes if they have the same key. It is for one thread.
final class KeyReader {
    typealias Key = UnsafeBufferPointer<UInt8>

    let parts: [KeyPart]
    private let loose = LooseText()
    private let joined = Scratch()

    init(_ parts: [KeyPart]) { self.parts = parts }

    /// A row with one cell for each of `rows`, which is empty if it has no key.
    func keys(of rows: [Int], in cells: BatchCells) -> RecordBatch {
        var assembler = BatchAssembler(expectedBytes: 32 * rows.count, expectedCells: rows.count)
        parts.withUnsafeBufferPointer { parts in
            for row in rows {
                if withKey(
                    parts, row: row, of: cells, isExact: false,
                    { assembler.add($0, within: cells.text.holds($0) ? cells.text : nil) }) == nil
                {
                    assembler.addEmpty()
                }
                assembler.endRecord()
            }
        }
        return assembler.batch(firstRow: 0)
    }

    /// Nil if all the key's cells are blank. With `isExact`, two spellings of one value are different keys.
    func withKey<Result>(
        row: Int, of cells: BatchCells, isExact: Bool = false, _ body: (Key) -> Result
    ) -> Result? {
        parts.withUnsafeBufferPointer { withKey($0, row: row, of: cells, isExact: isExact, body) }
    }

    /// Nil for a blank cell.
    @inline(__always)
    func withKey<Result>(
        of cell: Key, in part: borrowing KeyPart, isExact: Bool = false, _ body: (Key) -> Result
    ) -> Result? {
        let text = cell.withoutSpacesAround
        guard !text.isEmpty else { return nil }
        guard let reader = part.reader, !part.keepsUnits || !text.hasUnit, !reader.isCode(text),
            let key = reader.key(for: text)
        else {
            guard part.isLoose else { return text.withComposed(body) }
            // No text has the first of these bytes.
            return isExact
                ? ([0xFE] + text).withUnsafeBufferPointer(body)
                : part.aliases.withKey(loose.key(of: text), body)
        }
        return withUnsafeBytes(of: (UInt64.max, key.head, key.middle, key.low)) {
            let value = $0.assumingMemoryBound(to: UInt8.self)
            return isExact ? (Array(value) + text).withUnsafeBufferPointer(body) : body(value)
        }
    }

    @inline(__always)
    private func withKey<Result>(
        _ parts: UnsafeBufferPointer<KeyPart>, row: Int, of cells: BatchCells, isExact: Bool,
        _ body: (Key) -> Result
    ) -> Result? {
        guard parts.count != 1 else {
            return cells.withKeyText(row: row, column: parts[0].place) {
                withKey(of: $0, in: parts[0], isExact: isExact, body)
            }
        }
        joined.bytes.removeAll(keepingCapacity: true)
        for index in parts.indices {
            let start = joined.bytes.count
            _ = cells.withKeyText(row: row, column: parts[index].place) {
                withKey(of: $0, in: parts[index], isExact: isExact) { joined.bytes += $0 }
            }
            withUnsafeBytes(of: UInt32(truncatingIfNeeded: joined.bytes.count - start)) {
                joined.bytes += $0
            }
        }
        return joined.bytes.count == 4 * parts.count ? nil : body(joined.kept)
    }
}

extension UnsafeBufferPointer<UInt8> {
    @inline(__always) fileprivate func holds(_ part: Self) -> Bool {
        UInt(bitPattern: part.baseAddress) &- UInt(bitPattern: baseAddress) < UInt(count)
    }
}
