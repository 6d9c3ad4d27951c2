import RowanPlans
import RowanSupport
import RowanTables

/// Writes out the currency or the unit that a workbook shows only by a cell's format, for numbers that join a column of another.
/// They would otherwise pass for amounts in that one.
struct FormattedUnits: Sendable {
    private let table: any Table
    private let column: ColumnID
    private let reader: CellReader
    private let formats: any CellFormatting
    /// By format code, for those whose unit has to be written.
    private let looks: [String: NumberLook]

    /// Nil if none has to be.
    init?(in column: ColumnID, of table: any Table, joining target: ColumnID, of host: any Table) {
        guard let formats = table.unedited.capability((any CellFormatting).self),
            let source = table.column(column), let joined = host.column(target),
            joined.type.isNumber
        else { return nil }
        let hostUnits = host.formatUnits(of: target).union(
            joined.profile.examples.filter { joined.value(of: $0) != nil }.compactMap {
                $0.withBytes(\.unit).nonEmpty
            })
        guard !hostUnits.isEmpty || table.formatUnits(of: column).count > 1 else { return nil }
        looks = Dictionary(
            uniqueKeysWithValues: formats.formatCodes(in: column).map {
                ($0, NumberLook(FormatCode($0)))
            }
        ).filter { !$1.unit.isEmpty && !$1.isPercent && hostUnits != [$1.unit] }
        guard !looks.isEmpty else { return nil }
        self.table = table
        self.column = column
        self.formats = formats
        reader = CellReader(source)
    }

    /// Nil for a cell that needs no unit. `spelled` is its number as the other column writes it, if that differs.
    func text(for cell: UnsafeBufferPointer<UInt8>, spelled: String?, row: Int) -> String? {
        guard reader.number(in: cell) != nil, !cell.hasUnit,
            let look = formats.formatCode(of: table.record(at: row), column: column).flatMap({
                looks[$0]
            })
        else { return nil }
        let number = spelled ?? String(decoding: cell, as: UTF8.self)
        let digits = number.drop { $0 == "-" }
        return (digits.count < number.count ? "-" : "") + look.prefix + digits + look.suffix
    }
}
