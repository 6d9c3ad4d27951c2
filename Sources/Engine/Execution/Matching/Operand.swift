import RowanPlans
import RowanSupport
import RowanTables

/// The value that a filter compares cells with, read as the column's type. It is for one thread.
final class Operand {
    private enum Meaning {
        case typed(TypedKey)
        /// A date with no time, which takes in the whole of its day, month or year.
        case days(ClosedRange<Int>)
        case text
    }

    /// Where `order(of:row:)` and `equals(_:row:)` have met cells that deserve a `Finding`.
    var doubtfulRows: [Int] = []

    private let bytes: [UInt8]
    private let meaning: Meaning
    private let reader: CellReader
    private let collator = Collator()
    private let isASCII: Bool
    /// In a column of text, whether the cells or this value look like numbers or dates.
    private let watchesLookalikes: Bool
    /// In such a column, this value as a number or a date.
    private let lookalike: (reader: CellReader, key: TypedKey)?

    /// Text that does not fit the column can still be equal to a cell, but has no place in the `order`.
    init(_ text: String, in column: Column, needsOrder: Bool) throws {
        bytes = text.withBytes { Composition.composed($0) ?? Array($0) }
        isASCII = bytes.allSatisfy { $0 < 0x80 }
        reader = CellReader(column)
        let looks =
            column.profile.isMeantAsText || reader.isTyped ? nil : text.withBytes(Lookalike.type)
        watchesLookalikes = column.profile.lookalike != nil || looks != nil
        lookalike = looks.flatMap { type in
            let reader = CellReader(Column(name: "", type: type))
            return text.withBytes(reader.key).map { (reader, $0) }
        }
        let literal = Literal(text, in: column)
        if needsOrder { try literal.requireOrder(for: text, in: column) }
        meaning =
            switch literal {
            case .days(let first, let last): .days(first.dayNumber...last.dayNumber)
            case .value(let reader): text.withBytes(reader.key).map(Meaning.typed) ?? .text
            case .text: .text
            }
    }

    /// The blanks that pad a cell do not count, and neither does how its accents are encoded.
    func equals(_ cell: UnsafeBufferPointer<UInt8>, row: Int) -> Bool {
        if cell.count == bytes.count, bytes.withUnsafeBufferPointer(cell.compare) == 0 {
            return true
        }
        guard case .text = meaning else { return order(of: cell, row: row) == 0 }
        let text = cell.withoutSpacesAround
        if text.count < cell.count && text.elementsEqual(bytes)
            || !isASCII && Composition.composed(text) == bytes
        {
            return true
        }
        if watchesLookalikes, let lookalike, lookalike.reader.key(for: cell) == lookalike.key {
            doubtfulRows.append(row)
        }
        return false
    }

    /// Keeps the rows whose cells compare so with this.
    func narrow(
        _ rows: inout [Int], in cells: BatchCells, column: Int, by comparison: Filter.Comparison
    ) {
        let ifLess = comparison.holds(-1)
        let ifGreater = comparison.holds(1)
        let reader = reader
        let own: UInt64? =
            if case .typed(let key) = meaning, !watchesLookalikes { key.head } else { nil }
        // A bit for less, equal and greater. A value with more digits than its head is equal to no short one.
        let isShort =
            if case .typed(let key) = meaning { key == TypedKey(head: key.head) } else { false }
        let verdicts = (ifLess ? 1 : 0) | (comparison.holds(0) ? 2 : 0) | (ifGreater ? 4 : 0)
        rows.keep { row in
            let cell = cells[row, column]
            if let own, let head = reader.shortHead(of: cell), isShort || head != own {
                return verdicts &>> ((head >= own ? 1 : 0) &+ (head > own ? 1 : 0)) & 1 != 0
            }
            return order(of: cell, row: row).map(comparison.holds) ?? false
        }
    }

    /// Like `order(of:)`, and notes a cell that it cannot judge, or judges only as text.
    func order(of cell: UnsafeBufferPointer<UInt8>, row: Int) -> Int? {
        let order = order(of: cell)
        if order == nil
            ? !cell.isBlank : watchesLookalikes && Lookalike.type(of: cell) != nil
        {
            doubtfulRows.append(row)
        }
        return order
    }

    /// Negative for a cell that comes before this. Nil for one that is empty or does not fit the type.
    func order(of cell: UnsafeBufferPointer<UInt8>) -> Int? {
        switch meaning {
        case .typed(let key): reader.key(for: cell).map { $0 < key ? -1 : $0 == key ? 0 : 1 }
        case .days(let days):
            reader.date(in: cell).map(\.dayNumber).map {
                $0 < days.lowerBound ? -1 : $0 > days.upperBound ? 1 : 0
            }
        case .text:
            !cell.hasContent ? nil : bytes.withUnsafeBufferPointer { collator.compare(cell, $0) }
        }
    }

    func soughtValues(for comparison: Filter.Comparison, in column: Column) -> SoughtValues? {
        switch meaning {
        case .text:
            let isPlain = isASCII && lookalike == nil && bytes.first.map { $0 > .space } == true
            return comparison == .equal && isPlain ? .text(bytes) : nil
        case .typed:
            guard comparison != .notEqual, [.integer, .decimal].contains(column.type),
                !column.spelling.hasDecimalComma,
                bytes.withUnsafeBufferPointer(JSONScanner.isNumber),
                let value = Double(String(decoding: bytes, as: UTF8.self))
            else { return nil }
            // The exact value lies between the neighbours of the nearest double.
            let least = comparison.holds(-1) ? -.infinity : value.nextDown
            return .numbers(least...(comparison.holds(1) ? .infinity : value.nextUp))
        case .days: return nil
        }
    }

}
