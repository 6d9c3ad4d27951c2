import RowanEdits
import RowanSupport
import RowanTables
import Translation

/// Adds an empty column, which ends up at `index`.
package struct AddColumn: Step {
    package static let name: String = "add-column"

    package var name: String
    package var index: Int

    package init(named name: String, at index: Int) {
        self.name = name
        self.index = index
    }

    package func propose(in context: StepContext) throws -> Proposal {
        let table = context.table
        try table.abilities.require(.changeColumns)
        if !name.isEmpty { try table.abilities.require(.nameColumns) }
        guard table.columns.count < Limits.columns else { throw DataError.tooManyColumns }
        let numbers = RecordID.blanks(1, generation: table.edits.nextGeneration)
        let column = ColumnID(number: numbers.lowerBound)
        return Proposal(
            tr("Added a column"),
            [
                .insertColumns([.init(position: index, numbers: numbers)]),
                .name(column: column, name),
            ] + (name.isEmpty ? [] : table.namesForNewHeader), column: column)
    }
}

/// Gives a column another name. A table with no header gets one.
package struct RenameColumn: Step {
    package static let name: String = "rename-column"

    package var column: ColumnID
    package var name: String

    package init(_ column: ColumnID, to name: String) {
        self.column = column
        self.name = name
    }

    package func propose(in context: StepContext) throws -> Proposal {
        let table = context.table
        try table.abilities.require(.nameColumns)
        let isStoredName = table.stored.column(column).map { Field($0.name) } == Field(name)
        let new = isStoredName ? nil : name
        return Proposal(
            tr("Renamed a column"),
            new == table.edits.names[column]
                ? [] : table.namesForNewHeader + [.name(column: column, new)])
    }
}

/// Gives a table that has no header one, which names the columns by their numbers.
package struct AddHeader: Step {
    package static let name: String = "add-header"

    package init() {}

    package func propose(in context: StepContext) throws -> Proposal {
        let table = context.table
        try table.abilities.require(.nameColumns)
        return Proposal(tr("Added a header row"), table.namesForNewHeader)
    }
}

/// Moves a column in the file, where it ends up at `index`.
package struct MoveColumn: Step {
    package static let name: String = "move-column"

    package var column: ColumnID
    package var index: Int

    package init(_ column: ColumnID, to index: Int) {
        self.column = column
        self.index = index
    }

    package func propose(in context: StepContext) throws -> Proposal {
        let table = context.table
        try table.abilities.require(.changeColumns)
        let numbers = column.numbers
        let moves = table.columns.indices.contains(index) && table.columnIDs[index] != column
        return Proposal(
            tr("Moved a column"),
            moves
                ? [
                    .removeColumns(RangeSet(numbers)),
                    .insertColumns([.init(position: index, numbers: numbers)]),
                ] : [],
            column: column)
    }
}

/// Deletes a column with its cells.
package struct DeleteColumn: Step {
    package static let name: String = "delete-column"

    package var column: ColumnID

    package init(_ column: ColumnID) { self.column = column }

    package func propose(in context: StepContext) throws -> Proposal {
        Proposal(try context.table.deleting(column: column))
    }
}

/// Takes away the type that an earlier step has given a column.
package struct ResetType: Step {
    package static let name: String = "reset-type"

    package var column: ColumnID

    package init(_ column: ColumnID) { self.column = column }

    package func propose(in context: StepContext) throws -> Proposal {
        Proposal(tr("Changed a column's type"), [.type(column: column, like: nil)])
    }
}

extension EditedTable {
    fileprivate var namesForNewHeader: [Edit] {
        schema.hasHeader ? [] : zip(columnIDs, 1...).map { .name(column: $0, tr("Column %s", $1)) }
    }
}
