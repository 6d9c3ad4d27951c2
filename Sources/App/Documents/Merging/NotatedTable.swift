import RowanEdits
import RowanFormatKit
import RowanTables

/// A table whose cells say how they are stored, so that a merge can tell the text 7 from the number.
struct NotatedTable: Table {
    let stored: any Table
    let teller: any StorageTelling

    var schema: Schema { stored.schema }

    var extent: Extent { stored.extent }

    func read(_ rows: Range<Int>, columns: ColumnSet) throws -> RecordBatch {
        try teller.readWithNotations(rows, columns: columns)
    }

    func capability<Capability>(_ type: Capability.Type) -> Capability? { stored.capability(type) }
}

extension MergeRules {
    /// A counted table, with all that these rules compare.
    func prepared(_ table: EditedTable) -> EditedTable {
        guard betweenSides == .storage,
            let teller = table.stored.capability((any StorageTelling).self)
        else { return table }
        return EditedTable(
            NotatedTable(stored: table.stored, teller: teller), edits: table.edits,
            abilities: table.abilities)
    }
}
