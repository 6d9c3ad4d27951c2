import RowanTables
import Translation

/// Counts the cells of a column that some work could not take as they are, and keeps the first as an example.
package struct CellTally: Sendable {
    /// Without those that are unavailable.
    package private(set) var count: Int = 0
    package private(set) var unavailableCount: Int = 0
    package private(set) var example: String = ""
    private var firstRow = Int.max

    package init() {}

    package init(_ tallies: [CellTally]) { self = tallies.reduce(CellTally()) { $0.adding($1) } }

    package mutating func add(_ cell: UnsafeBufferPointer<UInt8>, row: Int, times: Int = 1) {
        guard !cell.isUnavailable else {
            unavailableCount &+= times
            return
        }
        count &+= times
        guard row < firstRow else { return }
        firstRow = row
        example = String(decoding: cell.prefix(400), as: UTF8.self)
    }

    package func adding(_ other: CellTally) -> CellTally {
        var sum = firstRow <= other.firstRow ? self : other
        sum.count = count + other.count
        sum.unavailableCount = unavailableCount + other.unavailableCount
        return sum
    }

    /// Nil if no cell was counted.
    package func finding(
        _ kind: Finding.Kind, column: ColumnID? = nil,
        wording: (_ count: Int, _ example: String) -> String
    ) -> Finding? {
        count == 0
            ? nil
            : Finding(
                kind, wording(count, example.excerpt), column: column, count: count,
                example: example)
    }

    /// Says that the cells are not of their column's type, only look like another type, or are unavailable.
    /// `column` is as it was read, and `effect` says what became of the cells that could not be used.
    package func findings(in column: Column, id: ColumnID, of table: any Table, effect: String)
        -> [Finding]
    {
        let name = table.label(of: id)
        let misfits = misfits(in: column, id: id, named: name)?.reworded { "\($0). \(effect)" }
        let unavailable = unavailable(id: id, named: name)?.reworded { "\($0). \(effect)" }
        return [misfits ?? lookalikes(id: id, named: name), unavailable].compactMap { $0 }
    }

    /// Nil if there are none, or the column takes any text.
    package func misfits(in column: Column, id: ColumnID, named name: String) -> Finding? {
        guard let noun = CellReader(column).noun else { return nil }
        var found = finding(.misfit, column: id) {
            trn(
                "In %s, %s cell is not %s: “%s”", "In %s, %s cells are not %s, such as “%s”",
                count: $0, name, $0.grouped, noun, $1)
        }
        found?.test = .isMisfit
        return found
    }

    package func unavailable(id: ColumnID, named name: String) -> Finding? {
        guard unavailableCount > 0 else { return nil }
        let message = trn(
            "In %s, %s formula has no result yet", "In %s, %s formulas have no result yet",
            count: unavailableCount, name, unavailableCount.grouped)
        var found = Finding(
            .unavailable, message, column: id, count: unavailableCount, example: Field.awaiting.text
        )
        found.test = .isAmong([Array(Field.awaiting.text.utf8)], isInverted: false)
        return found
    }

    private func lookalikes(id: ColumnID, named name: String) -> Finding? {
        let type = example.withBytes(Lookalike.type) ?? .decimal
        var found = finding(.lookalike, column: id) {
            trn(
                "In %s, %s cell looks like %s but was compared as text: “%s”",
                "In %s, %s cells look like %s but were compared as text, such as “%s”",
                count: $0, name, $0.grouped, CellReader(Column(name: "", type: type)).noun ?? "", $1
            )
        }
        found?.suggestedType = type
        return found
    }
}

extension CellTally {
    enum Use { case filter, sort, summary }

    /// The findings of a comparison. Cells that do not fit can be compared as text, so that type is suggested.
    func findings(of use: Use, column id: ColumnID, of table: any Table) -> [Finding] {
        guard let column = table.column(id) else { return [] }
        let effect =
            switch use {
            case .filter: tr("The filter leaves out what it cannot compare")
            case .sort: tr("What cannot be compared is sorted last")
            case .summary: tr("The figures leave out what cannot be compared")
            }
        return findings(in: column, id: id, of: table, effect: effect).map { finding in
            var finding = finding
            if finding.kind == .misfit { finding.suggestedType = .text }
            return finding
        }
    }
}
