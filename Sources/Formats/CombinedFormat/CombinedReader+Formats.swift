import RowanSupport
import RowanTables

/// Numbers keep the formats of their workbooks, which may be all that tells their currency. Dates do not, since two files may
/// put the day in different places.
extension CombinedReader: CellFormatting {
    func formatted(_ value: String, of record: RecordID, column: ColumnID, isEdited: Bool)
        -> String?
    {
        table.cell(of: record, column: column).flatMap {
            $0.formats.formatted(value, of: $0.record, column: $0.column, isEdited: isEdited)
        }
    }

    func formatCode(of record: RecordID, column: ColumnID) -> String? {
        table.cell(of: record, column: column).flatMap {
            $0.formats.formatCode(of: $0.record, column: $0.column)
        }
    }

    /// Nil unless the formats of all the files show the same unit.
    func formatCode(of column: ColumnID) -> String? {
        let codes = table.parts(of: column).map { $0.formats?.formatCode(of: $0.column) }
        let looks = Set(codes).map { $0.map { NumberLook(FormatCode($0)) } }
        let marks = Set(looks.map { $0.map { [$0.unit, $0.isPercent ? "%" : ""] } })
        return marks.count == 1 ? codes[0] : nil
    }

    func formatCodes(in column: ColumnID) -> Set<String> {
        Set(table.parts(of: column).flatMap { $0.formats?.formatCodes(in: $0.column) ?? [] })
    }
}

extension CombinedTable {
    private func numberPlace(of column: ColumnID) -> Int? {
        column.storedPlace.flatMap {
            $0 < combined.cellColumnCount && combined.columns[$0].type.isNumber ? $0 : nil
        }
    }

    /// A column of numbers, in each file that has any cells there.
    fileprivate func parts(of column: ColumnID) -> [(
        formats: (any CellFormatting)?, column: ColumnID
    )] {
        (numberPlace(of: column).map { combined.holders[$0] } ?? []).filter {
            members[$0.member].columns[$0.place].profile.filledCount > 0
        }.map { (members[$0.member].formats, members[$0.member].table.columnIDs[$0.place]) }
    }

    /// A cell of such a column as its own file knows it. Nil if that has no formats.
    fileprivate func cell(of record: RecordID, column: ColumnID) -> (
        formats: any CellFormatting, record: RecordID, column: ColumnID
    )? {
        guard let row = record.storedRow, row < rowCount, case let index = member(holding: row),
            let formats = members[index].formats,
            let place = numberPlace(of: column).flatMap(combined.mappings[index].place)
        else { return nil }
        let own = members[index].table
        return (formats, own.record(at: row - starts[index]), own.columnIDs[place])
    }
}
