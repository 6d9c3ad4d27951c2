import RowanCharts
import RowanExecution
import RowanExport
import RowanPlans
import RowanSupport
import RowanTables
import Translation

/// A view or a pivot as it is sent on: a title, its filters in words, a chart, and its rows over their totals.
package struct Report: Sendable {
    package struct Heading: Sendable {
        package let title: String
        /// Its column's place in the table.
        package let place: Int
        package let isNumber: Bool
        /// Nil if its cells are shown as they are written.
        package var look: NumberLook?
        /// The format that its own workbook gives it.
        package var formatCode: String?
        /// The figure under it, spelled plainly.
        package var total: String?
        /// Whether that figure is the sum of the cells above it.
        package var isSum: Bool = false
        /// Whether its amounts are in different currencies, so that each has to keep its own and they have no sum.
        package var hasMixedUnits: Bool = false
    }

    package let title: String
    /// What narrows the rows, and what the figures leave out.
    package internal(set) var notes: [String]
    package private(set) var chart: ChartData?
    package internal(set) var headings: [Heading] = []
    /// Its records, in their order and with their columns.
    package internal(set) var export: Export
    /// Which of those rows are subtotals.
    package internal(set) var subtotalRows: Set<Int> = []
    /// By the row that starts it, the heading of each of a view's sections. Only paper shows them.
    package internal(set) var sectionTitles: [Int: String] = [:]

    /// `pivot` is what the table shows, if it is one's result. `conditions` are its filters in words.
    /// With `hasSubtotals`, the rows under each value of a pivot's earlier keys are followed by their totals.
    package init(
        titled title: String, of table: any Table, pivot: PivotTable?, hasSubtotals: Bool = false,
        shownBy query: Query,
        conditions: [String], chart: ChartData?,
        progress: WorkProgress
    ) throws {
        self.title = title
        let planner = try Planner(pivot ?? table, progress: progress.part(0, 0.5)).completed(
            for: query)
        let whole = planner.table
        let shown = try planner.result(of: query)
        let others = shown.positions(of: whole.nonRecords.numbers)
        export = Export(
            shown, of: whole,
            at: others.isEmpty ? nil : RangeSet(0..<shown.count).subtracting(others),
            style: ExportStyle(.csv))

        notes = conditions.isEmpty ? [] : [conditions.joined(separator: "; ")]
        if let pivot {
            let keyCount = pivot.pivot.keys.count
            let isOutline = hasSubtotals && keyCount > 1
            // An outline shows all its keys, and shows them first.
            if isOutline {
                export.columns = try
                    (Array(0..<keyCount) + export.places().filter { $0 >= keyCount }).map {
                        pivot.columnIDs[$0]
                    }
            }
            let outline = try PivotOutline(of: pivot, shown: shown, depth: isOutline ? keyCount : 0)
            try addHeadings(of: outline, hasRows: shown.count > 0)
            let rows = try makeRows(of: outline, shown: shown, hasSubtotals: isOutline)
            export = Export(Arrangement(rows), of: rows, style: export.style)
            export.columns = headings.map { rows.columnIDs[$0.place] }
        } else {
            try addHeadings(of: whole, progress: progress.part(0.5, 1))
            if query.group != nil, shown.count <= Self.mostPrinted.rows {
                addSections(of: shown, without: others)
            }
        }
        export.name = title
        self.chart = chart?.marks.isEmpty == false ? chart : nil
        self.chart?.notes.removeAll(where: notes.contains)
        if chart?.title == title { self.chart?.title = "" }
    }

    package var hasTotals: Bool { headings.contains { $0.total != nil } }

    /// The last row, with its label in the first column that has no total.
    package var totalTexts: [String] {
        let label = headings.firstIndex { $0.total == nil }
        return headings.enumerated().map { index, heading in
            heading.total.map { total in
                heading.formatCode.flatMap { code in
                    Double(total).flatMap { FormatCode(code).text(for: $0) }
                } ?? heading.look?.text(for: total) ?? total
            }
                ?? (index == label ? tr("Total") : "")
        }
    }
}
