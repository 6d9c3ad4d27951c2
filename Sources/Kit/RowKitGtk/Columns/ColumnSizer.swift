import RowKit

/// Gives columns their widths. A fitted column is measured when it first comes near the view, so
/// ten thousand of them cost no more than ten.
@MainActor
final class ColumnSizer {
    private static let widths = Viewport.columnWidths
    private static let maximumFittedWidth = 380
    private static let unmeasuredWidth = 100
    /// So many are measured together, which for most tables is all of them.
    private static let batchSize = 24

    /// Called with a column and its width, when the user has resized it.
    var onResize: (Int, Int) -> Void = { _, _ in }

    /// How many rows out of view are measured. It is at least one, the last.
    var distantRowCount = 8
    private let scene: TableScene
    private let reflow: (_ tilesPerRow: Int?) -> Void
    private var fitted: [Int: Int] = [:]
    /// The width that would show everything in the sample, where that is more than the fitted one.
    private var wanted: [Int: Int] = [:]
    private var upToDate: Set<Int> = []
    private(set) var chosenByUser: [Int: Int] = [:]

    init(scene: TableScene, reflow: @escaping (Int?) -> Void) {
        self.scene = scene
        self.reflow = reflow
    }

    /// Takes on new headings. `newColumn` says where each old one has gone, and its width goes with it.
    func setHeadings(_ headings: [ColumnHeading], newColumn: (Int) -> Int?) {
        func follow(_ widths: [Int: Int]) -> [Int: Int] {
            Dictionary(widths.compactMap { column, width in newColumn(column).map { ($0, width) } })
            { first, _ in first }
        }
        fitted = follow(fitted)
        wanted = follow(wanted)
        chosenByUser = follow(chosenByUser)
        upToDate = Set(upToDate.compactMap(newColumn))
        scene.headings = headings
        layOut()
    }

    /// Has fitted columns measured again. They only grow, unless `fromScratch`.
    func refit(fromScratch: Bool = false) {
        upToDate = []
        guard fromScratch else { return }
        fitted = [:]
        wanted = [:]
    }

    func setWidth(_ width: Int, ofColumn column: Int) {
        let allowed = Self.widths.clamp(width)
        chosenByUser[column] = allowed
        layOut()
        onResize(column, allowed)
    }

    func setChosenWidths(_ widths: [Int: Int]) {
        chosenByUser = widths.filter { scene.headings.indices.contains($0.key) }.mapValues(
            Self.widths.clamp)
        layOut()
    }

    func fit(column: Int) {
        setWidth(
            Int(
                max(
                    widthOfCells(inColumn: column, rows: sampleRows),
                    ColumnTitle(ofColumn: column, in: scene).fullWidth
                ).rounded(.up)), ofColumn: column)
    }

    /// Lays the columns out, measuring those in view that need it.
    func fitVisibleColumns() {
        let state = scene.state
        let wasAtEnd =
            state.viewport.x > 0
            && state.viewport.x + state.viewport.width >= state.viewport.columns.length
        let cursorWasWhole = state.viewport.slots.contains {
            $0.column == state.cursorColumn && $0.frame == $0.visible
        }
        var didMeasure = false
        layOut()
        while let column = state.viewport.slots.map(\.column).first(where: needsMeasuring) {
            measureBatch(around: column)
            layOut()
            if wasAtEnd { state.viewport.x = state.viewport.columns.length }
            didMeasure = true
        }
        if didMeasure, cursorWasWhole, !wasAtEnd {
            state.viewport.reveal(column: state.cursorColumn)
        }
    }

    private func needsMeasuring(_ column: Int) -> Bool {
        scene.tileSize == nil && scene.headings[column].width == .fitted
            && chosenByUser[column] == nil
            && !upToDate.contains(column)
    }

    private func measureBatch(around column: Int) {
        let start = column - column % Self.batchSize
        let rows = sampleRows
        for column in start..<min(start + Self.batchSize, scene.headings.count)
        where needsMeasuring(column) {
            let cells = widthOfCells(inColumn: column, rows: rows)
            let title = ColumnTitle(ofColumn: column, in: scene)
            let ideal = min(Int(max(cells, title.idealWidth).rounded(.up)), Self.maximumFittedWidth)
            fitted[column] = max(ideal, fitted[column] ?? Self.widths.lowerBound)
            if case let full = Int(max(cells, title.fullWidth).rounded(.up)), full > ideal {
                wanted[column] = max(full, wanted[column] ?? 0)
            }
            upToDate.insert(column)
        }
    }

    /// The rows in view, and a few from all over: the last often holds the longest serial number.
    private var sampleRows: [Int] {
        let last = scene.state.rowMap.rowCount - 1
        guard last >= 0 else { return [] }
        return Array(
            Set(scene.state.viewport.visibleRows.prefix(40)).union(
                (0...distantRowCount).map { last * $0 / distantRowCount }))
    }

    private func widthOfCells(inColumn column: Int, rows: [Int]) -> Double {
        let context = LayoutContext(
            typesetter: scene.typesetter, width: Double(Self.maximumFittedWidth))
        let cells = rows.compactMap(scene.state.rowMap.position).compactMap {
            scene.cells?.renderer(position: $0, column: column).idealWidth(in: context).asLength
        }

        // Where the cells differ, one outside the sample is likely to be a little wider.
        let narrowest = cells.min() ?? 0
        let widest = cells.max() ?? 0
        return widest + min((widest - narrowest) / 3, 20)
    }

    func layOut() {
        let tiles = scene.tileSize.map(tileWidths)
        let columns = Axis(extents: tiles ?? columnWidths)
        if columns != scene.state.viewport.columns { scene.state.viewport.columns = columns }
        reflow(tiles?.count)
    }

    /// As many as fit, which then share the room that is left.
    private func tileWidths(for size: Size) -> [Int] {
        let room = scene.state.viewport.width
        let pitch = Self.widths.clamp(Int(size.width.asLength + 2 * TableState.tileMargin))
        let count = (1..<ModelAdapter.slotCount).clamp(room / pitch)
        return (0..<count).map { room * ($0 + 1) / count - room * $0 / count }
    }

    private var columnWidths: [Int] {
        let widths = scene.headings.enumerated().map { column, heading -> Int? in
            if let chosen = chosenByUser[column] { return chosen }
            switch heading.width {
            case .fixed(let width): return min(max(width, Self.widths.lowerBound), 1_000_000)
            case .fitted: return fitted[column] ?? Self.unmeasuredWidth
            case .flexible: return nil
            }
        }
        let room = scene.state.viewport.width - widths.reduce(0) { $0 + ($1 ?? 0) }
        let share = max(room / max(widths.count { $0 == nil }, 1), Self.unmeasuredWidth)
        return widening(widths.map { $0 ?? share })
    }

    /// Shares the room that is left among the columns that are cut short.
    private func widening(_ fitting: [Int]) -> [Int] {
        var widths = fitting
        var spare = scene.state.viewport.width - widths.reduce(0, +)
        guard spare > 0 else { return widths }
        let needs = wanted.filter {
            widths.indices.contains($0.key) && chosenByUser[$0.key] == nil
                && scene.headings[$0.key].width == .fitted
        }
        .map { (amount: max($0.value - widths[$0.key], 0), column: $0.key) }.sorted { $0 < $1 }
        for (index, need) in needs.enumerated() {
            let given = min(need.amount, spare / (needs.count - index))
            widths[need.column] += given
            spare -= given
        }
        return widths
    }
}
