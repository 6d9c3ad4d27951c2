import RowanEdits
import RowanPlans
import RowanSupport
import RowanTables
import Translation

/// Puts one value in all the scope's cells.
package struct SetCells: Step {
    package static let name: String = "set-cells"

    package var field: Field

    package init(to field: Field) { self.field = field }

    package func wording(in table: any Table) -> String? {
        tr("Fill cells with “%s”", field.text.excerpt)
    }

    package func propose(in context: StepContext) throws -> Proposal {
        let bands = try context.bands()
        let edits = try bands.flatMap {
            try context.table.patches(setting: $0.columns.map { ($0, field) }, of: $0.rows)
        }
        let isOneCell = bands.map(\.cellCount) == [1]
        return Proposal(setting: edits) {
            isOneCell
                ? tr("Edited a cell")
                : field == Field("") ? tr("Emptied %s", $0) : tr("Filled %s", $0)
        }
    }
}

/// Empties the scope's cells. A null stays a null: it has no text to take away, and an empty text in its place would be another value.
package struct ClearCells: Step {
    package static let name: String = "clear-cells"

    package init() {}

    package func propose(in context: StepContext) throws -> Proposal {
        let bands = try context.bands()
        let table = context.table
        let filled =
            table.abilities.hasNulls
            ? try bands.flatMap { try table.filledCells(in: $0, progress: context.progress) }
            : bands
        let edits = try filled.flatMap {
            try table.patches(setting: $0.columns.map { ($0, Field("")) }, of: $0.rows)
        }
        return Proposal(setting: edits) { tr("Emptied %s", $0) }
    }
}

/// Copies the top cell in each of the scope's columns to the others.
package struct CopyDown: Step {
    package static let name: String = "copy-down"

    package init() {}

    package var isByPlace: Bool { true }

    package func propose(in context: StepContext) throws -> Proposal {
        let edits = try context.bands().flatMap { band -> [Edit] in
            let rows = try context.ordered(band.rows)
            guard let top = rows.rows.first.map(rows.table.record) else { return [] }
            let table = context.table
            let fields = try table.read(top).fields
            return try table.patches(
                setting: band.columns.map { ($0, fields[try table.requirePlace(of: $0)]) },
                of: band.rows.subtracting(RangeSet(top)))
        }
        return Proposal(setting: edits) { tr("Filled %s", $0) }
    }
}

extension EditedTable {
    /// The cells of a band that have any text. Columns that are filled in the same records share a band.
    fileprivate func filledCells(in band: CellBand, progress: WorkProgress) throws -> [CellBand] {
        try band.columns.forEach(abilities.requireEditable)
        var storedRecords = StoredRecords(stored)
        var filled = [[Range<Int>]](repeating: [], count: band.columns.count)
        let count = band.rows.numberCount
        for (done, number) in band.rows.ranges.joined().enumerated() {
            try progress.report(done, of: count)
            let record = RecordID(number: number)
            for (index, column) in band.columns.enumerated() {
                let field =
                    try editedValue(of: record, column: column)
                    ?? storedRecords.field(of: record, column: column)
                if !field.text.isEmpty { filled[index].extend(with: number..<number + 1) }
            }
        }
        return Dictionary(grouping: filled.indices) { filled[$0] }.map { rows, indices in
            CellBand(rows: RangeSet(rows), columns: indices.map { band.columns[$0] })
        }
    }
}
