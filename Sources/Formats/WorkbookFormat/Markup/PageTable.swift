/// A table of a page that is being read. It tells rows of data from rows that only place other tables on the page.
struct PageTable {
    /// A cell, with the tables in it and the text around those.
    struct Cell {
        var value: PageCell
        var inner: [PageItem] = []
    }

    /// A table with more rows than this is not a detail of one record.
    private static let longestDetail = 8

    /// What is finished and has not been handed on.
    var items: [PageItem] = [.tableEdge]
    /// The cells of the open row, if there is one.
    var row: [Cell]?
    /// The open cell: how deep its element is, that element's attributes, and what has been finished in it.
    var cell: (depth: Int, attributes: [String: String], inner: [PageItem])?
    var isInFoot = false
    /// The foot is shown last, wherever it is written.
    private var foot: [PageItem] = []
    /// Text between the rows, which must not part them.
    private var strayLines: [PageItem] = []
    /// How many cells the last row had, or 0 if it was not one of data. Nil before the first.
    private var lastWidth: Int?

    mutating func add(lines: [PageItem]) {
        guard !lines.isEmpty else { return }
        if lastWidth == nil { items += lines + [.tableEdge] } else { strayLines += lines }
    }

    mutating func endRow() {
        guard let cells = row.take() else { return }
        let finished: [PageItem]
        if isLayout(cells) {
            finished = cells.flatMap { cell -> [PageItem] in
                let lines = cell.value.text.split(separator: "\n").map { PageItem.line(String($0)) }
                return [.tableEdge] + (cell.inner.isEmpty ? lines : cell.inner) + [.tableEdge]
            }
            lastWidth = 0
        } else {
            finished = [.row(cells.map(Self.flattened))]
            lastWidth = cells.count { !$0.value.text.isEmpty } > 1 ? cells.count : 0
        }
        if isInFoot { foot += finished } else { items += finished }
    }

    /// All that is left of it.
    func finished() -> [PageItem] {
        items + [.groupEdge] + foot + [.tableEdge] + strayLines + [.tableEdge]
    }

    private func isLayout(_ cells: [Cell]) -> Bool {
        guard cells.contains(where: { !$0.inner.isEmpty }) else { return false }
        let rowCount = cells.map { $0.inner.count { $0.texts.count > 1 } }.max() ?? 0
        if cells.count == lastWidth { return rowCount > Self.longestDetail }
        let filled = cells.map { $0.inner.isEmpty ? [$0.value.text] : $0.inner.flatMap(\.texts) }
            .filter { $0.contains { !$0.isEmpty } }
        return rowCount > 1 || filled.count == 1 && filled[0].count > 1
    }

    private static func flattened(_ cell: Cell) -> PageCell {
        guard !cell.inner.isEmpty else { return cell.value }
        var flat = cell.value
        flat.text = cell.inner.map { $0.texts.joined(separator: " ") }.filter { !$0.isEmpty }
            .joined(separator: "\n")
        return flat
    }
}
