import RowanCompare
import RowanEdits
import RowanFormatKit
import RowanSupport
import RowanTables

/// Turns some of another table's cells, rows and columns into edits of a table.
struct Transfer: Sendable {
    /// Rows and places are the source's, unless they are called the target's.
    enum Action: Sendable {
        case setCell(row: Int, place: Int)
        /// With `below`, it goes right under that row of the target. `others` take the place of the source's cells.
        case addRow(Int, below: Int? = nil, others: OwnCells? = nil)
        case removeRow(ofTarget: Int)
        case reorderRows(Reordering)
        /// With its values in all the rows that the target has too, but those left out.
        case addColumn(Int, leavingOut: Set<Int> = [])
        case removeColumn(ofTarget: Int)
        case renameColumn(Int)
        case reorderColumns(Reordering)
    }

    /// Some cells of a row of the target.
    struct OwnCells: Sendable {
        let batch: RecordBatch
        let places: [Int]
    }

    /// A column of the target that numbers its rows, and goes on doing so wherever they end up.
    struct Numbering: Sendable {
        let place: Int
        let before: RowCounter
        let after: RowCounter
    }

    struct Outcome {
        let edits: [Edit]
        /// The record that each added row has become, by its row in the source.
        let added: [Int: RecordID]
        let notations: CellNotations
    }

    /// The cells of the rows that actions name are read from its copies.
    let source: Comparison.Side
    let target: EditedTable
    /// By the source's place.
    let targetPlaces: [Int?]
    let targetRow: @Sendable (_ sourceRow: Int) -> Int?
    /// Whether a row of the target is its own addition. Rows from the source go after those.
    var isOwnAddition: @Sendable (_ targetRow: Int) -> Bool = { _ in false }
    /// By the source's row, the target's row that is the same record under another key. New rows are placed by it.
    var standIns: [Int: Int] = [:]
    /// Whether an empty text of the source is a value in a column of any type.
    var copiesExactly = false
    /// Whether the outcome is saved with its notations, so that each cell keeps its type and a member can be left out.
    var copiesNotations = false
    var numbering: Numbering?

    func outcome(of actions: [Action], progress: WorkProgress) throws -> Outcome {
        var ids = targetPlaces.map { $0.map { target.columnIDs[$0] } }
        let columnEdits = try columnEdits(for: actions, ids: &ids)
        let rows = try rowChanges(for: actions, progress: progress)
        var values = TransferredCells(
            keepsNulls: target.abilities.hasNulls, keepsNotations: copiesNotations)
        try fillNewColumns(for: actions, ids: ids, into: &values, progress: progress)
        try setCells(for: actions, ids: ids, into: &values, progress: progress)
        for addition in rows.additions {
            try progress.checkCancellation()
            try fill(addition, ids: ids, into: &values)
        }
        try renumber(after: rows, into: &values, progress: progress)
        return Outcome(
            edits: columnEdits + rows.edits + values.finish(),
            added: Dictionary(rows.additions.map { ($0.row, $0.record) }) { $1 },
            notations: values.notations)
    }

    /// False for a cell that is worked out from others: a row's number, or the result of a formula that the target has too.
    func isData(row: Int, place: Int, for own: Int?) -> Bool {
        if let numbering, targetPlaces[place] == numbering.place { return false }
        guard let formula = Formulas(of: source.table)?.formula(row: row, place: place) else {
            return true
        }
        return Formulas(of: target)?.formula(row: own, place: targetPlaces[place]) != formula
    }

    /// A formula's result is no edit. Writing it would put a value where a formula belongs.
    private func takesCell(row: Int, place: Int, into own: Int?) throws -> Bool {
        guard isData(row: row, place: place, for: own) else { return false }
        if let formula = Formulas(of: source.table)?.formula(row: row, place: place),
            Formulas(of: target) != nil
        {
            throw DataError.newFormula(formula.text)
        }
        return true
    }

    /// In the target's order, in which new cells are gathered fastest.
    private func setCells(
        for actions: [Action], ids: [ColumnID?], into values: inout TransferredCells,
        progress: WorkProgress
    ) throws {
        var cells: [(own: Int, row: Int, place: Int)] = []
        for case .setCell(let row, let place) in actions {
            if let own = targetRow(row) { cells.append((own, row, place)) }
        }
        var batch = RecordBatch(firstRow: 0)
        for (own, row, place) in cells.sorted(by: { $0.own < $1.own }) {
            try progress.checkCancellation()
            guard let id = ids[place], try takesCell(row: row, place: place, into: own) else {
                continue
            }
            try target.abilities.requireEditable(column: id)
            if !batch.rows.contains(row) { batch = try source.rows.batch(of: row) }
            try values.copy(batch, row: row, place: place, to: target.record(at: own), column: id)
        }
    }

    private func fill(_ addition: Addition, ids: [ColumnID?], into values: inout TransferredCells)
        throws
    {
        let batch = try source.rows.batch(of: addition.row)
        var taken = Set<ColumnID>()
        if let others = addition.others {
            for place in others.places {
                taken.insert(target.columnIDs[place])
                try values.copy(
                    others.batch, row: others.batch.firstRow, place: place, to: addition.record,
                    column: target.columnIDs[place])
            }
        }
        for (place, id) in ids.enumerated() {
            guard let id, !taken.contains(id), target.abilities.lockedColumns[id] == nil,
                try takesCell(row: addition.row, place: place, into: nil),
                hasValue(batch, row: addition.row, place: place, for: id)
            else { continue }
            try values.copy(batch, row: addition.row, place: place, to: addition.record, column: id)
        }
    }

    /// Whether a cell says more than a new one does by itself.
    private func hasValue(_ batch: RecordBatch, row: Int, place: Int, for id: ColumnID) -> Bool {
        batch.withCells { cells in
            guard cells[row, place].isEmpty else { return true }
            // A workbook's new cell would get its column's formula.
            guard target.abilities.hasNulls else { return target.abilities.addsRowsAboveTotals }
            guard !copiesNotations else { return cells.hasMember(row: row, column: place) }
            return cells.kind(row: row, column: place) == .null
                || cells.notation(row: row, column: place) != .absent
                    && (copiesExactly
                        || (target.column(id) ?? source.table.columns[place]).type == .text)
        }
    }

    private func fillNewColumns(
        for actions: [Action], ids: [ColumnID?], into values: inout TransferredCells,
        progress: WorkProgress
    ) throws {
        var places: [(place: Int, leftOut: Set<Int>)] = []
        for case .addColumn(let place, let leftOut) in actions { places.append((place, leftOut)) }
        guard !places.isEmpty else { return }
        try source.table.forEach(of: 0..<source.table.rowCount) { row, batch in
            try progress.report(row, of: source.table.rowCount)
            guard let own = targetRow(row) else { return }
            for (place, leftOut) in places where !leftOut.contains(row) {
                guard let id = ids[place], hasValue(batch, row: row, place: place, for: id),
                    try takesCell(row: row, place: place, into: own)
                else { continue }
                try values.copy(
                    batch, row: row, place: place, to: target.record(at: own), column: id)
            }
        }
    }

    /// The two versions of a record in conflict get one number.
    private func renumber(
        after rows: RowChanges, into values: inout TransferredCells, progress: WorkProgress
    ) throws {
        guard let numbering else { return }
        var edits = target.edits
        edits.apply(rows.edits)
        let column = target.columnIDs[numbering.place]
        let seconds = RowList.list(
            rows.additions.filter(\.isSecondVersion).compactMap {
                edits.rows.position(of: $0.record.number)
            }.map { UInt32($0) })
        func number(_ record: RecordID, was old: String?) throws {
            try progress.checkCancellation()
            guard let position = edits.rows.position(of: record.number),
                case let text = numbering.after.text(
                    at: position - seconds.count(before: position + 1)), text != old
            else { return }
            try values.set(text, to: record, column: column)
        }
        for row in 0..<target.rowCount {
            try number(target.record(at: row), was: numbering.before.text(at: row))
        }
        for addition in rows.additions { try number(addition.record, was: nil) }
    }
}
