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
    /// The parts again, in a form that costs no copying for each cell.
    private let traits: [(place: Int, isTyped: Bool, keepsUnits: Bool, isLoose: Bool)]
    private let readers: [CellReader]

    private let loose = LooseText()
    private let joined = Scratch()

    init(_ parts: [KeyPart]) {
        self.parts = parts
        traits = parts.map { ($0.place, $0.reader != nil, $0.keepsUnits, $0.isLoose) }
        readers = parts.map { $0.reader ?? CellReader(Column(name: "")) }
    }

    /// A row with one cell for each of `rows`, which is empty if it has no key.
    func keys(of rows: [Int], in cells: BatchCells) -> RecordBatch {
        var assembler = BatchAssembler(expectedBytes: 32 * rows.count, expectedCells: rows.count)
        for row in rows {
            if withKey(
                row: row, of: cells,
                { assembler.add($0, within: cells.text.holds($0) ? cells.text : nil) }) == nil
            {
                assembler.addEmpty()
            }
            assembler.endRecord()
        }
        return assembler.batch(firstRow: 0)
    }

    /// Nil for a blank cell.
    @inline(__always)
    func withKey<Result>(
        of cell: Key, inPart index: Int, isExact: Bool = false, _ body: (Key) -> Result
    ) -> Result? {
        let text = cell.withoutSpacesAround
        guard !text.isEmpty else { return nil }
        let traits = traits[index]
        guard traits.isTyped, !traits.keepsUnits || !text.hasUnit, !readers[index].isCode(text),
            let key = readers[index].key(for: text)
        else {
            guard traits.isLoose else { return text.withComposed(body) }
            // No text has the first of these bytes.
            return isExact
                ? ([0xFE] + text).withUnsafeBufferPointer(body)
                : parts[index].aliases.withKey(loose.key(of: text), body)
        }
        return withUnsafeBytes(of: (UInt64.max, key.head, key.middle, key.low)) {
            let value = $0.assumingMemoryBound(to: UInt8.self)
            return isExact ? (Array(value) + text).withUnsafeBufferPointer(body) : body(value)
        }
    }

    /// Nil if all the key's cells are blank. With `isExact`, two spellings of one value are different keys.
    @inline(__always)
    func withKey<Result>(
        row: Int, of cells: BatchCells, isExact: Bool = false, _ body: (Key) -> Result
    ) -> Result? {
        guard traits.count != 1 else {
            return cells.withKeyText(row: row, column: traits[0].place) {
                withKey(of: $0, inPart: 0, isExact: isExact, body)
            }
        }
        joined.bytes.removeAll(keepingCapacity: true)
        for index in traits.indices {
            let start = joined.bytes.count
            _ = cells.withKeyText(row: row, column: traits[index].place) {
                withKey(of: $0, inPart: index, isExact: isExact) { joined.bytes += $0 }
            }
            withUnsafeBytes(of: UInt32(truncatingIfNeeded: joined.bytes.count - start)) {
                joined.bytes += $0
            }
        }
        return joined.bytes.count == 4 * traits.count ? nil : body(joined.kept)
    }
}

extension UnsafeBufferPointer<UInt8> {
    @inline(__always) fileprivate func holds(_ part: Self) -> Bool {
        UInt(bitPattern: part.baseAddress) &- UInt(bitPattern: baseAddress) < UInt(count)
    }
}
