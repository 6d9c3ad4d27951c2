import Documents
import RowanExecution
import Translation

/// Shows a table's sheet or text as it is, and lets the user point at the header and at the last row.
@MainActor
package final class LayoutModel {
    /// What a row of the sheet is to the table.
    package enum Part: Sendable {
        case outside, header, body
    }

    /// Wider sheets are shown only this far, which is enough to know a row by.
    private static let mostColumns = 50

    package let changed: Event<Void> = Event()
    package let ended: Event<Void> = Event()
    package let rowCount: Int
    package let columnCount: Int
    /// The row that the buttons are about.
    package var pointedRow: Int? { didSet { changed.send() } }
    private var rows: Range<Int> { didSet { changed.send() } }
    private var headerRows: Int { didSet { changed.send() } }
    private var keepsTotals: Bool { didSet { changed.send() } }
    private let sheet: WholeSheet
    private let cells: CellCache
    private weak var tab: TabModel?

    init(_ sheet: WholeSheet, of source: TableSource, in tab: TabModel) {
        self.sheet = sheet
        self.tab = tab
        rowCount = sheet.source.status.rowCount
        columnCount = min(sheet.source.status.columns.count, Self.mostColumns)
        rows = sheet.tableRows
        headerRows = source.summary.headerRows
        keepsTotals = source.options.keepsTotals
        pointedRow = rows.first
        cells = CellCache(source: sheet.source)
        cells.arrived.observe(by: self) { $0.changed.send() }
    }

    package var hint: String {
        tr("Click a row, and say what it is. Rowan remembers that for this file.")
    }

    package var lines: [FormLine] {
        let counts = [(tr("None"), 0)] + (1...max(4, headerRows)).map { ($0.counting(.rows), $0) }
        return [
            FormLine(
                tr("The selected row"),
                [
                    .button(name: tr("Starts the Header")) { [weak self] in
                        self?.startAtPointedRow()
                    },
                    .button(name: tr("Is the Last Row")) { [weak self] in self?.endAtPointedRow() },
                ]),
            FormLine(
                tr("Header"),
                [
                    .choice(tr("Rows of the header"), among: counts, chosen: headerRows) {
                        [weak self] in self?.headerRows = $0
                    },
                    .checkBox(name: tr("Totals are records"), isOn: keepsTotals) { [weak self] in
                        self?.keepsTotals = $0
                    },
                ]),
        ]
    }

    /// Empty until the row has been read.
    package func text(row: Int, column: Int) -> String {
        cells.field(row: row, place: column)?.text ?? ""
    }

    package func part(ofRow row: Int) -> Part {
        !rows.contains(row) ? .outside : row < rows.lowerBound + headerRows ? .header : .body
    }

    /// What is written beside a row.
    package func caption(ofRow row: Int) -> String {
        part(ofRow: row) == .header ? tr("Header") : row == rows.last ? tr("Last row") : ""
    }

    /// As a spreadsheet names it.
    package func title(ofColumn column: Int) -> String {
        (column < 26 ? "" : title(ofColumn: column / 26 - 1))
            + String(Unicode.Scalar(UInt8(0x41 + column % 26)))
    }

    package func apply() {
        guard let tab, var options = tab.session?.openTable.source.options else { return close() }
        options.keepsTotals = keepsTotals
        let isChanged =
            rows != sheet.tableRows
            || headerRows != tab.session?.openTable.source.summary.headerRows
        tab.opener.opening = tab.tasks.start(tr("Opening"), priority: .interactive) {
            [sheet, rows, headerRows, options] _ in
            var options = options
            if isChanged { try sheet.choose(rows, headerRows: headerRows, in: &options) }
            return options
        } onEnd: { [weak tab] result in
            tab?.opener.explainingFailure { tab?.opener.reopen(with: try result.get()) }
        }
        close()
    }

    /// Forgets what the user has said of the table's rows.
    package func detectAgain() {
        guard var options = tab?.session?.openTable.source.options else { return close() }
        options.skippedLines = nil
        options.footerLines = nil
        options.hasHeader = nil
        options.headerRows = nil
        options.keepsTotals = false
        close()
        tab?.opener.reopen(with: options)
    }

    package func close() { ended.send() }

    private func startAtPointedRow() {
        guard let row = pointedRow else { return }
        rows = row..<(row < rows.upperBound - 1 ? rows.upperBound : rowCount)
        headerRows = max(headerRows, 1)
    }

    private func endAtPointedRow() {
        guard let row = pointedRow else { return }
        rows = (row > rows.lowerBound ? rows.lowerBound : 0)..<row + 1
    }
}
