import RowanPlans
import RowanSupport
import RowanTables

/// The currencies and units that some amounts are written with. A column's sample may miss a rare one, so whatever adds them up looks at each.
package struct SeenUnits: Sendable {
    private static let limit = 5

    /// An amount for each unit.
    package private(set) var examples: [String: String] = [:]
    /// Whether an amount has no unit. A zero is the same in any, and does not count.
    private var hasPlainNumber = false
    /// Stands for the unit of the last amount, so that most cells make no string.
    private var lastMarks: UInt64 = 0

    package init() {}

    mutating func addPlainNumber() { hasPlainNumber = true }

    @inline(__always)
    package mutating func add(_ cell: UnsafeBufferPointer<UInt8>, readBy reader: CellReader) {
        guard cell.first?.isDigit == false || cell.last?.isDigit == false else {
            return addIfNotZero(plain: cell)
        }
        let marks = cell.reduce(UInt64(0)) {
            $1 > UInt8(ascii: "9") || $1 == UInt8(ascii: "$") ? $0 &* 257 &+ UInt64($1) : $0
        }
        guard marks != 0 else { return addIfNotZero(plain: cell) }
        guard marks != lastMarks, examples.count < Self.limit, reader.number(in: cell) != nil
        else { return }
        lastMarks = marks
        if let unit = cell.unit.nonEmpty, examples[unit] == nil {
            examples[unit] = String(decoding: cell, as: UTF8.self)
        }
    }

    @inline(__always)
    private mutating func addIfNotZero(plain cell: UnsafeBufferPointer<UInt8>) {
        hasPlainNumber = hasPlainNumber || cell.contains { $0.isDigit && $0 != UInt8(ascii: "0") }
    }

    mutating func add(_ other: SeenUnits) {
        examples.merge(other.examples) { own, _ in own }
        hasPlainNumber = hasPlainNumber || other.hasPlainNumber
    }

    /// These with the units that a workbook's formats give the column.
    package func all(of column: ColumnID, in table: any Table) -> [String] {
        table.formatUnits(of: column).union(examples.keys).sorted()
    }

    /// How a total of the amounts is written. It has no unit unless they all have the same.
    /// A column in doubt may mix amounts with percentages, so only those that were seen count there.
    func look(of column: ColumnID, in table: any Table, isInDoubt: Bool) -> NumberLook {
        let plain = NumberLook(places: nil)
        guard all(of: column, in: table).count < 2 else { return plain }
        let usual = isInDoubt ? plain : table.look(of: column)
        // A workbook's numbers are plain, and have their unit from their format.
        if hasPlainNumber, NumberLook.unit(ofCode: table.formatCode(of: column) ?? "").isEmpty {
            return usual.unit.isEmpty ? usual : plain
        }
        guard let (unit, example) = examples.first, unit != usual.unit else { return usual }
        return NumberLook(like: [example])
    }
}
