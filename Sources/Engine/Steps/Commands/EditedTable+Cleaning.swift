import RowanEdits
import RowanSupport
import RowanTables
import Translation

/// A change to cells where they are.
package enum Cleaning: Equatable, Sendable {
    case trim
    case changeCase(LetterCase)
    /// Fills the empty cells from above.
    case fillDown
    case rewrite(Respelling.Style)
    /// Replaces each of some values with another.
    case merge([[UInt8]: [UInt8]])
}

extension EditedTable {
    /// No cell is in two of the areas.
    package func cleaning(_ cleaning: Cleaning, in areas: [CellArea], progress: WorkProgress) throws
        -> Proposal
    {
        try areas.flatMap(\.columns).forEach(abilities.requireEditable)
        let parts = areas.flatMap { area in
            cleaning.takesOneColumn ? area.columns.map { CellArea([$0], of: area.rows) } : [area]
        }
        var steps = try parts.flatMap { try newTypes(after: cleaning, in: $0) }
        var count = 0
        var findings: [Finding] = []
        var examples: [Proposal.Example] = []
        for (index, area) in parts.enumerated() {
            let share = progress.part(
                Double(index) / Double(parts.count), Double(index + 1) / Double(parts.count))
            let cells = try newCells(after: cleaning, in: area, progress: share)
            for (column, values) in zip(area.columns, cells.values) where !values.isEmpty {
                steps.append(.patch(column: column, values))
                examples += values.firstRecords(Proposal.exampleLimit).map {
                    .init(record: $0, old: [column], new: [column])
                }
            }
            count += cells.cellCount
            findings += cells.findings
        }
        examples.sort { row(of: $0.record) ?? 0 < row(of: $1.record) ?? 0 }
        return Proposal(
            command: EditCommand(
                title: cleaning.title(changing: count.counting(.cells)),
                edits: count == 0 ? [] : steps),
            summary: count == 0
                ? tr("No cell would change") : tr("%s will change", count.counting(.cells)),
            outcome: cleaning.title(changing: count.counting(.cells)), findings: findings,
            examples: Array(examples.prefix(Proposal.exampleLimit)))
    }

    /// Of the records with the same texts in the area's columns, the first in the table stays.
    package func removingDuplicates(in area: CellArea, progress: WorkProgress) throws -> Proposal {
        try abilities.require(.addRows)
        let found = try Duplicates(by: area.columns, among: area.rows, of: self, progress: progress)
        let (count, empty) = (found.repeats.numberCount, found.emptyRepeatCount)
        let note = trn(
            "%s of the rows that are removed is empty in the columns that were compared",
            "%s of the rows that are removed are empty in the columns that were compared",
            count: empty, empty.grouped)
        let title = trn(
            "Removed %s duplicate", "Removed %s duplicates", count: count, count.grouped)
        let isPartly = empty > 0 && area.columns.count < columns.count
        return Proposal(
            command: EditCommand(
                title: title,
                edits: count == 0 ? [] : [.removeRows(found.repeats)]),
            summary: count == 0
                ? tr("No row is a duplicate")
                : tr("%s will be removed. The first of each kind stays", count.counting(.rows)),
            outcome: title,
            findings: found.findings + (isPartly ? [Finding(.doubt, note, count: empty)] : []),
            examples: found.repeats.ranges.joined().prefix(Proposal.exampleLimit).map {
                .init(record: RecordID(number: $0), old: area.columns, new: [])
            })
    }

    private func newCells(after cleaning: Cleaning, in area: CellArea, progress: WorkProgress)
        throws -> NewCells
    {
        switch cleaning {
        case .trim: try .trimming(area.columns, of: area.rows, progress: progress)
        case .changeCase(let letterCase):
            try .changing(area.columns, of: area.rows, to: letterCase, progress: progress)
        case .fillDown: try .fillingDown(area.columns[0], of: area.rows, progress: progress)
        case .rewrite(let style):
            try .respelling(
                area.columns.map { ($0, try Respelling.reading(of: $0, in: self)) }, of: area.rows,
                as: style, progress: progress)
        case .merge(let replacements):
            try .replacing(replacements, in: area.columns[0], of: area.rows, progress: progress)
        }
    }

    /// A column has one spelling, so it can get another only as a whole.
    private func newTypes(after cleaning: Cleaning, in area: CellArea) throws -> [Edit] {
        guard case .rewrite(let style) = cleaning else { return [] }
        return try area.columns.compactMap { id in
            guard
                let new = Respelling.reading(
                    of: try Respelling.reading(of: id, in: self), after: style)
            else { return nil }
            guard area.rows.rowCount == recordCount else {
                throw DataError.refused(
                    tr(
                        "The other cells of %s would be misread beside these. Rewrite all its rows, or keep its spelling",
                        label(of: id)))
            }
            return .type(column: id, like: new)
        }
    }
}

extension Cleaning {
    fileprivate var takesOneColumn: Bool {
        switch self {
        case .fillDown, .merge: true
        case .trim, .changeCase, .rewrite: false
        }
    }

    fileprivate func title(changing cells: String) -> String {
        switch self {
        case .trim: tr("Trimmed %s", cells)
        case .changeCase: tr("Changed the case of %s", cells)
        case .fillDown: tr("Filled %s", cells)
        case .rewrite: tr("Rewrote %s", cells)
        case .merge: tr("Merged the values of %s", cells)
        }
    }
}
