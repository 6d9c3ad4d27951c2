import RowanTables

/// How a column's values compare: typed ones first, then other text, then those with no content.
struct ValueOrder {
    let reader: CellReader
    private let collator = Collator()

    init(reader: CellReader) {
        self.reader = reader
    }

    /// Zero for texts that sort alike, such as 1.5 and 1.50. It makes keys, so it is for a few values only.
    func compare(_ left: UnsafeBufferPointer<UInt8>, _ right: UnsafeBufferPointer<UInt8>) -> Int {
        let first = key(for: left)
        let second = key(for: right)
        guard first == second else { return first < second ? -1 : 1 }
        guard first.head == TypedKey.text else { return 0 }
        return collator.key(for: left).withUnsafeBufferPointer { left in
            collator.key(for: right).withUnsafeBufferPointer(left.compare)
        }
    }

    /// All text that does not fit the type has one key.
    @inline(__always)
    func key(for value: UnsafeBufferPointer<UInt8>) -> TypedKey {
        !value.hasContent
            ? TypedKey(head: TypedKey.empty)
            : reader.key(for: value) ?? TypedKey(head: TypedKey.text)
    }
}
