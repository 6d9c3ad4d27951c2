import Foundation
import RowanEdits
import RowanExecution
import RowanPlans
import RowanSupport
import RowanTables
import Translation

/// Sets right the typed totals that edits have made untrue.
package struct UpdateTotals: Step {
    package static let name: String = "update-totals"

    package init() {}

    package func propose(in context: StepContext) throws -> Proposal {
        try UntrueTotals(in: context.table, progress: context.progress).map {
            Proposal($0.correction)
        } ?? Proposal("", [])
    }
}

/// The typed totals that edits have made untrue, and the command that would set them right.
package struct UntrueTotals: Sendable {
    /// Each takes a scan, and more than so many would tell the user nothing new.
    private static let mostChecked = 5000

    package let finding: Finding
    package let correction: EditCommand

    /// Nil if they all still hold.
    package init?(in table: EditedTable, progress: WorkProgress) throws {
        var corrections: [ColumnID: [ValueRun]] = [:]
        var untrue: [(row: Int, old: String, new: String)] = []
        let touched = table.nonRecords.typedTotals.lazy.compactMap { total in
            table.rowsCovered(by: total).map { (total, $0) }
        }
        for (total, rows) in touched.prefix(Self.mostChecked) {
            let record = RecordID(row: total.row)
            guard let row = table.row(of: record) else { continue }
            let fields = try table.read(record).fields
            for id in total.columns.map(ColumnID.init(place:)) {
                guard let place = table.place(of: id), table.columns[place].addsUp else {
                    continue
                }
                let band = CellBand(rows: RangeSet(rows), columns: [id])
                let totals = try CellTotals(
                    of: [band], in: Arrangement(table), of: table, progress: progress)
                let sum = totals.numbers.sum ?? totals.durations.sum ?? "0"
                guard
                    let text = Self.respelled(fields[place].text, as: sum, in: table.columns[place])
                else { continue }
                corrections[id, default: []].append(ValueRun(record, Field(text)))
                if untrue.last?.row != row { untrue.append((row, fields[place].text, text)) }
            }
        }
        guard let first = untrue.first else { return nil }
        finding = Finding(
            .doubtfulLayout,
            trn(
                "%s typed total is no longer true: it is %s, and its records add up to %s",
                "%s typed totals are no longer true: the first is %s, and its records add up to %s",
                count: untrue.count, untrue.count.grouped, first.old.trimmed, first.new.trimmed),
            count: untrue.count, example: first.old, row: first.row)
        correction = EditCommand(
            title: trn(
                "Updated %s total", "Updated %s totals", count: untrue.count, untrue.count.grouped),
            edits: corrections.map { .set(column: $0, $1) })
    }

    /// A sum as its column writes numbers, with the currency that the old text has. Nil if that is the sum already, to its
    /// own decimal places, or has been emptied.
    private static func respelled(_ old: String, as sum: String, in column: Column) -> String? {
        guard let number = old.withBytes(CellReader(column).amount), let exact = Double(sum) else {
            return nil
        }
        let unit = (0..<min(number.places, 20)).reduce(1.0) { unit, _ in unit / 10 }
        guard abs(number.value.approximately - exact) >= 0.499 * unit else { return nil }
        guard !column.type.isClock else { return column.spelling.duration(seconds: sum) }
        let digits = column.spelling.hasDecimalComma ? sum.replacing(".", with: ",") : sum
        guard !number.value.isNegative, exact >= 0, !old.contains("%"),
            let first = old.firstIndex(where: \.isNumber),
            let last = old.lastIndex(where: \.isNumber)
        else { return digits }
        return old.replacingCharacters(in: first...last, with: digits)
    }
}

extension EditedTable {
    /// The rows that a total now covers, with any that were put between it and its records. Nil if no edit has touched it.
    fileprivate func rowsCovered(by total: TypedTotal) -> Range<Int>? {
        guard let own = row(of: RecordID(row: total.row)) else { return nil }
        let isBelow = total.row >= total.parts.upperBound
        let beyond = isBelow ? total.parts.lowerBound - 1 : total.parts.upperBound
        let kept = rows(of: RangeSet(total.parts)).ranges
        let edge =
            beyond < 0 ? -1 : beyond >= stored.rowCount ? rowCount : row(of: RecordID(row: beyond))
        let lower = isBelow ? edge.map { $0 + 1 } ?? kept.first?.lowerBound ?? own : own + 1
        let upper = isBelow ? own : edge ?? kept.last?.upperBound ?? own
        let rows = lower..<max(upper, lower)
        let isEdited = total.columns.contains { place in
            let values = edits.values(in: ColumnID(place: place))
            return values.touches(total.parts) || values.touches(total.row..<total.row + 1)
        }
        return isEdited || order.runs(at: rows) != [total.parts] ? rows : nil
    }
}
