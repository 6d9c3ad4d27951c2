import RowanTables

/// One of two columns whose cells are to be matched or put together, with a sample that says how it writes them.
package struct JoinedColumn {
    package private(set) var column: Column
    private let sample: [Field]

    /// With `type`, a column of text is read as those numbers or dates if any of its cells can be.
    package init(_ id: ColumnID, of table: any Table, like type: ColumnType = .text) throws {
        column = try table.columnAsItLooks(id)
        sample = try table.sample(ofColumnAt: table.requirePlace(of: id)).filter {
            !MissingValue.isMark($0.text)
        }
        if type.isNumber || type.isDate, !column.type.isMeasured, !sample.isEmpty {
            column = (try? table.column(id, readAs: type.isNumber ? .decimal : .date)) ?? column
        }
    }

    package var hasUnits: Bool {
        column.type.isNumber
            && sample.contains { $0.text.withBytes { $0.contains(where: \.isDigit) && $0.hasUnit } }
    }

    package func holdsSameKind(as other: JoinedColumn) -> Bool {
        column.type.isOfSameKind(as: other.column.type)
    }

    /// Where its own cells leave its spelling open, takes the one that the other's cells prove. Returns whether it did.
    package mutating func settleDoubt(by other: JoinedColumn) -> Bool {
        guard column.profile.doubt != nil, other.column.profile.doubt == nil else { return false }
        var borrowed = column
        borrowed.spelling.hasDecimalComma = other.column.spelling.hasDecimalComma
        borrowed.spelling.dateOrder = other.column.spelling.dateOrder
        let old = CellReader(column)
        let new = CellReader(borrowed)
        let isProved = other.sample.contains { field in
            field.text.withBytes { old.key(for: $0) != new.key(for: $0) }
        }
        let stillFits = sample.allSatisfy { field in
            field.text.withBytes { old.key(for: $0) == nil || new.key(for: $0) != nil }
        }
        if isProved, stillFits { column = borrowed }
        return isProved && stillFits
    }
}
