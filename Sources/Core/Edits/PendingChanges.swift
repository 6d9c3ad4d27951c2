import RowanSupport
import RowanTables
import Translation

/// One way in which a table differs from its file.
package struct PendingChange: Equatable, Sendable {
    package enum Kind: Equatable, Sendable {
        case cell(column: ColumnID)
        case rowAdded, rowRemoved, rowMoved
        case columnAdded, columnRemoved, columnMoved, columnRenamed
    }

    package let kind: Kind
    /// The number of the record or of the column that has changed.
    package let number: Int

    /// The column, if the change is to a cell or to a whole column.
    package var column: ColumnID? {
        switch kind {
        case .cell(let column): column
        case .rowAdded, .rowRemoved, .rowMoved: nil
        case .columnAdded, .columnRemoved, .columnMoved, .columnRenamed: ColumnID(number: number)
        }
    }
}

/// Every change that a save would make. They are kept as ranges, and made when they are asked for.
package struct PendingChanges: RandomAccessCollection, Sendable {
    package let old: EditedTable
    package let new: EditedTable
    private var stretches: [(kind: PendingChange.Kind, numbers: Range<Int>)] = []
    private var starts: [Int] = [0]
    private let rows: OrderDifference
    private let columns: OrderDifference

    package init(of table: EditedTable, since saved: Edits) {
        old = table.withEdits(saved)
        new = table
        rows = OrderDifference(from: saved.rows, to: table.edits.rows)
        columns = OrderDifference(from: saved.columns, to: table.edits.columns)
        add(.columnAdded, columns.added)
        add(.columnRemoved, columns.removed)
        add(.columnMoved, columns.moved)
        add(.columnRenamed, RangeSet(table.edits.renamedColumns(since: saved).map(\.numbers)))
        for column in table.edits.editedColumns(since: saved) {
            add(.cell(column: column), table.edits.changedRecords(inColumn: column, since: saved))
        }
        add(.rowAdded, rows.added)
        add(.rowMoved, rows.moved)
        add(.rowRemoved, rows.removed)
    }

    package var startIndex: Int { 0 }
    package var endIndex: Int { starts[stretches.count] }

    package subscript(index: Int) -> PendingChange {
        let stretch = stretches.indices.lastValue { starts[$0] <= index }
        return PendingChange(
            kind: stretches[stretch].kind,
            number: stretches[stretch].numbers.lowerBound + index - starts[stretch])
    }

    /// The command that takes one change back and leaves the others.
    package func reverting(_ change: PendingChange) throws -> EditCommand {
        let number = change.number
        let record = RecordID(number: change.number)
        let one = RangeSet(number..<number + 1)
        var command: (edits: [Edit], selection: RangeSet<Int>?) = ([], nil)
        switch change.kind {
        case .cell(let column):
            command = (
                [
                    .set(
                        column: column,
                        [ValueRun(record, old.edits.value(of: record, column: column))])
                ], one
            )
        case .rowAdded:
            command.edits = [.removeRows(one)]
        case .rowRemoved, .rowMoved:
            let place = Self.oldPlace(
                of: number, in: old.edits.rows, among: new.edits.rows, moved: rows.moved)
            command = ([.removeRows(one), .insertRows([place])], one)
        case .columnAdded:
            command.edits = try new.deleting(column: ColumnID(number: number)).edits
        case .columnRemoved, .columnMoved:
            let place = Self.oldPlace(
                of: number, in: old.edits.columns, among: new.edits.columns, moved: columns.moved)
            command.edits = [.removeColumns(one), .insertColumns([place])]
        case .columnRenamed:
            let column = ColumnID(number: number)
            command.edits = [.name(column: column, old.edits.names[column])]
        }
        return EditCommand(
            title: tr("Reverted a change"), edits: command.edits, selection: command.selection)
    }

    /// Just after the last of its old predecessors that has stayed where it was.
    private static func oldPlace(
        of number: Int, in old: IdentityOrder, among new: IdentityOrder, moved: RangeSet<Int>
    ) -> IdentityOrder.Placement {
        var rest = new
        _ = rest.remove(RangeSet(number..<number + 1))
        let before = old.numbers(at: RangeSet(0..<(old.position(of: number) ?? 0))).subtracting(
            moved)
        return .init(
            position: rest.placements(of: before).last?.positions.upperBound ?? 0,
            numbers: number..<number + 1)
    }

    private mutating func add(_ kind: PendingChange.Kind, _ numbers: RangeSet<Int>) {
        for range in numbers.ranges {
            starts.append(endIndex + range.count)
            stretches.append((kind, range))
        }
    }
}

extension EditedTable {
    /// The command that deletes a column, which also takes back the adding of one.
    package func deleting(column: ColumnID) throws -> EditCommand {
        try abilities.require(column.storedPlace == nil ? .addColumns : .changeColumns)
        guard columns.count > 1 else {
            throw DataError.refused(tr("A table keeps at least one column"))
        }
        return EditCommand(
            title: tr("Deleted a column of %s", rowCount.counting(.cells)),
            edits: [.removeColumns(RangeSet(column.numbers))])
    }
}
