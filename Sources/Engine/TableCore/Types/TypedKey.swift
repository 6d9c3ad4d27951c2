import Translation

/// Where a number, a date, a time or a toggle sorts in its column.
@usableFromInline
package struct TypedKey: Comparable, Sendable {
    /// A head takes 62 bits. These come after all of them: other text, and then empty cells.
    package static let text: UInt64 = 1 << 62
    package static let empty: UInt64 = 2 << 62

    @usableFromInline package let head: UInt64
    /// They are zero unless a number has more than twelve digits.
    @usableFromInline package let middle: Int64
    @usableFromInline package let low: Int64

    package init(head: UInt64, middle: Int64 = 0, low: Int64 = 0) {
        self.head = head
        self.middle = middle
        self.low = low
    }

    @inlinable package static func < (left: TypedKey, right: TypedKey) -> Bool {
        (left.head, left.middle, left.low) < (right.head, right.middle, right.low)
    }

    /// Reads one column's cells.
    package struct Reader: Sendable {
        private let type: ColumnType
        private let spelling: Spelling
        private let isMeantAsText: Bool
        /// Nil unless it reads numbers.
        private let decimalMark: UInt8?

        package init(_ column: Column) {
            type = column.type
            spelling = column.spelling
            decimalMark = !type.isNumber ? nil : spelling.hasDecimalComma ? .comma : .period
            isMeantAsText = column.profile.isMeantAsText
        }

        /// What a cell has to be, in a message. Nil in a column that sorts as text.
        package var noun: String? {
            type.isNumber
                ? tr("a number")
                : type.isDate
                    ? tr("a date")
                    : type == .time
                        ? tr("a time of day") : type == .toggle ? tr("true or false") : nil
        }

        /// Nil for a cell that does not fit the type.
        package func key(for cell: UnsafeBufferPointer<UInt8>) -> TypedKey? {
            shortHead(of: cell).map { TypedKey(head: $0) } ?? keyInFull(for: cell)
        }

        /// The whole key of a short, plain number. Most cells are such, and should not pay for the other parsers.
        package func shortHead(of cell: UnsafeBufferPointer<UInt8>) -> UInt64? {
            guard let decimalMark else { return nil }
            return ExactNumber.head(ofShort: cell, decimalMark: decimalMark)
        }

        @inline(never)
        private func keyInFull(for cell: UnsafeBufferPointer<UInt8>) -> TypedKey? {
            if let value = number(in: cell)?.value {
                return TypedKey(head: value.head, middle: value.middle, low: value.low)
            }
            if let date = date(in: cell) { return TypedKey(head: UInt64(max(date.instant, 0))) }
            if type == .time { return TimeParser.parse(cell).map { TypedKey(head: UInt64($0)) } }
            return type == .toggle
                ? ColumnType.toggle(cell).map { TypedKey(head: $0 ? 1 : 0) } : nil
        }

        @inline(__always)
        package func number(in cell: UnsafeBufferPointer<UInt8>) -> NumberParser.Number? {
            type.isNumber
                ? NumberParser.parse(
                    cell, hasDecimalComma: spelling.hasDecimalComma, unit: spelling.unit) : nil
        }

        /// A number to add up. Outside a column of numbers, only a plain one counts, and a code such as 00420 does not.
        package func amount(in cell: UnsafeBufferPointer<UInt8>) -> NumberParser.Number? {
            guard !type.isNumber else { return number(in: cell) }
            guard type == .text, !isMeantAsText,
                let plain = NumberParser.parsePlain(
                    cell, decimalMark: spelling.hasDecimalComma ? .comma : .period)
            else { return nil }
            return plain.hasLeadingZero ? nil : plain
        }

        @inline(__always)
        package func date(in cell: UnsafeBufferPointer<UInt8>) -> Timestamp? {
            type.isDate ? DateParser.parse(cell, spelling: spelling) : nil
        }
    }
}
