import RowanEdits
import RowanSupport
import RowanTables
import Translation

/// Adds an empty column, which ends up at `index`.
package struct AddColumn: Step {
    package static let name: String = "add-column"

    package var name: String
    package var at: ColumnPlace

    package init(named name: String, at index: Int) {
        self.name = name
        at = ColumnPlace(index)
    }

    package var takesScope: Bool { false }

    package func wording(in table: any Table) -> String? { tr("Add the column “%s”", name.excerpt) }

    package func propose(in context: StepContext) throws -> Proposal {
        let table = context.table
        try table.abilities.require(.addColumns)
        let index = table.abilities.allows(.changeColumns) ? at.index : table.columns.count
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

    package var takesScope: Bool { false }

    package func wording(in table: any Table) -> String? {
        tr("Rename %s to “%s”", table.label(of: column), name.excerpt)
    }

    package func propose(in context: StepContext) throws -> Proposal {
        let table = context.table
        try table.abilities.require(column.storedPlace == nil ? .addColumns : .nameColumns)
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
    package var to: ColumnPlace

    package init(_ column: ColumnID, to index: Int) {
        self.column = column
        to = ColumnPlace(index)
    }

    package var takesScope: Bool { false }

    package func wording(in table: any Table) -> String? {
        tr("Move the column %s", table.label(of: column))
    }

    package func propose(in context: StepContext) throws -> Proposal {
        let table = context.table
        try table.abilities.require(.changeColumns)
        let numbers = column.numbers
        let index = min(to.index, table.columns.count - 1)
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

    package var takesScope: Bool { false }

    package func wording(in table: any Table) -> String? {
        tr("Delete the column %s", table.label(of: column))
    }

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

/// Has a column read as a type, which is given as `--type` spells it.
package struct ChooseType: Step {
    package static let name: String = "choose-type"
    package var column: ColumnID
    package var type: String

    package init(column: ColumnID, type: String) {
        self.column = column
        self.type = type
    }

    package var takesScope: Bool { false }

    package func wording(in table: any Table) -> String? {
        tr(
            "Read %s as %s", table.label(of: column),
            TypeChoice(column: "", text: type)?.type.title ?? type)
    }

    package func propose(in context: StepContext) throws -> Proposal {
        let table = context.table
        let place = try table.requirePlace(of: column)
        guard let choice = TypeChoice(column: "", text: type) else {
            throw DataError.refused(tr("There is no type “%s”", type.excerpt))
        }
        let model = table.columns[place].typed(
            by: try table.sample(ofColumnAt: place), choice: choice, number: place + 1)
        return Proposal(tr("Changed a column's type"), [.type(column: column, like: model)])
    }
}

/// An index among a table's columns. It is stored as the name of the column that is there, or as null for the end.
package struct ColumnPlace: Codable, Sendable {
    let index: Int

    init(_ index: Int) { self.index = index }

    package init(from decoder: any Decoder) throws {
        let table = decoder.userInfo[of: (any Table).self]
        index =
            try ColumnID?(from: decoder).flatMap { table?.place(of: $0) } ?? table?.columns.count
            ?? 0
    }

    package func encode(to encoder: any Encoder) throws {
        try encoder.userInfo[of: (any Table).self]?.columnIDs.dropFirst(max(index, 0)).first.encode(
            to: encoder)
    }
}

extension EditedTable {
    fileprivate var namesForNewHeader: [Edit] {
        schema.hasHeader ? [] : zip(columnIDs, 1...).map { .name(column: $0, tr("Column %s", $1)) }
    }
}
