import RowanExecution
import RowanPlans
import RowanSupport
import RowanTables
import Translation

extension ChartData {
    /// Draws any number of rows by cutting the axes into short, round steps. A mark stands for the rows in one.
    init(
        binning rows: RowSubset, as kind: Chart.Kind, x: ColumnID, y: ColumnID?,
        series: ColumnID? = nil, progress: WorkProgress
    ) throws {
        guard y != nil || kind == .histogram else {
            throw DataError.refused(tr("Choose a column for each axis"))
        }
        try rows.table.requireQueryable()
        let axes = try ([x] + (y.map { [$0] } ?? [])).map { try BinAxis($0, of: rows.table) }
        func scan(_ progress: WorkProgress) -> Scan {
            Scan(
                table: rows.table, rows: rows.ascendingRows,
                columns: ColumnSet(axes.map(\.id) + (series.map { [$0] } ?? [])),
                progress: progress)
        }
        let surveys = try scan(progress.part(0, 0.5)).run { _ in Binning(axes, edges: [[], []]) }
        let all = surveys.map { $0.bins[0] }.reduce(Bin()) { $0.adding($1) }
        let scales = zip(axes, [all.x, all.y]).map {
            Scale(
                $0.reader.unit, range: all.count == 0 ? 0...1 : $1.least...$1.greatest,
                look: $0.look)
        }
        let stepCounts =
            kind == .scatter
            ? [300, 160]
            : kind == .line ? [1200] : [min(max(Int(Double(all.count).squareRoot()) * 2, 8), 60)]
        let ticks = zip(scales, stepCounts).map { $0.ticks(about: $1) }
        let edges = (ticks + [[]]).map { $0.map(\.value) }
        let colours = try series.map {
            try DotColours($0, of: rows, progress: progress.part(0.5, 0.6))
        }
        let parts = try scan(progress.part(0.6, 1)).run { _ in
            Binning(axes, edges: edges, colours: colours)
        }
        let bins = parts[0].bins.indices.map { index in
            parts.reduce(Bin()) { $0.adding($1.bins[index]) }
        }

        let names = axes.map(\.name.asWords)
        let counts = Scale(.integer, range: 0...Double(max(bins.map(\.count).max() ?? 0, 1)))
        self.init(
            kind: kind,
            title: y == nil
                ? tr("Distribution of %s", names[0]) : tr("%s by %s", names[1], names[0]).asHeading,
            xTitle: names[0].asHeading, yTitle: y == nil ? tr("Rows") : names[1].asHeading,
            x: .scale(scales[0]),
            y: y == nil ? counts : scales[1])
        self.series = colours?.names ?? []
        hasOtherSeries = colours?.hasOthers == true
        let size = bins.count / max(self.series.count, 1)
        for (number, bin) in bins.enumerated() where bin.count > 0 || kind == .histogram {
            let (colour, index) = number.quotientAndRemainder(dividingBy: size)
            let steps = zip(ticks, [index % (ticks[0].count - 1), index / (ticks[0].count - 1)]).map
            { ($0[$1], $0[$1 + 1]) }
            let mark = mark(
                for: bin, between: steps, on: axes, scales: scales, series: colour, of: colours)
            if bin.count > 0 { marks.append(mark) } else { emptySteps.append(mark) }
        }
        if kind == .histogram, let first = edges[0].first, let last = edges[0].last {
            self.x = .scale(Scale(scales[0].unit, range: first...last))
        }
        if kind == .line, marks.contains(where: { $0.spread != nil }) {
            notes.append(
                tr("The line is the mean, and the band runs from the minimum to the maximum"))
        }
        let misfits = axes.enumerated().flatMap { index, axis in
            let id = rows.table.columnIDs[axis.place]
            let tally = CellTally(surveys.map { $0.misfits[index] })
            let name = rows.table.label(of: id)
            return [
                tally.misfits(in: axis.column, id: id, named: name),
                tally.unavailable(id: id, named: name),
            ].compactMap { $0?.message }
        }
        if case let missing = rows.rowCount - all.count, missing > 0 {
            notes +=
                [
                    trn(
                        "%s row has no value to draw", "%s rows have no value to draw",
                        count: missing, missing.grouped)
                ] + misfits
        }
    }

    private func mark(
        for bin: Bin, between steps: [(Scale.Tick, Scale.Tick)], on axes: [BinAxis],
        scales: [Scale], series: Int, of colours: DotColours?
    ) -> Mark {
        func words(_ extent: Bin.Extent, _ axis: Int) -> String {
            let ends = [extent.least, extent.greatest].map(scales[axis].text)
            return axes[axis].name + ": "
                + (ends[0] == ends[1] ? ends[0] : tr("%s to %s", ends[0], ends[1]))
        }
        let filters =
            zip(axes, steps).compactMap { $0.filter(from: $1.0, to: $1.1) }
            + (colours.map { [$0.filter(for: series)] } ?? [])
        let row = bin.count == 1 ? bin.row : nil
        guard kind != .histogram else {
            return Mark(
                series: 0, x: steps[0].0.value, y: Double(bin.count), xEnd: steps[0].1.value,
                lines: [
                    tr("%s to under %s", steps[0].0.label, steps[0].1.label),
                    bin.count.counting(.rows),
                ], filters: filters, row: row)
        }
        return Mark(
            series: series, x: bin.x.mean(of: bin.count), y: bin.y.mean(of: bin.count),
            spread: kind == .line && bin.y.least < bin.y.greatest
                ? bin.y.least...bin.y.greatest : nil, weight: bin.count,
            lines: (colours.map { [$0.names[series]] } ?? []) + [words(bin.x, 0), words(bin.y, 1)]
                + (bin.count > 1 ? [bin.count.counting(.rows)] : []), filters: filters, row: row)
    }
}

private struct BinAxis: Sendable {
    let id: ColumnID
    let place: Int
    let column: Column
    let reader: ScaleReader
    /// Nil if it has no unit.
    let look: NumberLook?

    init(_ id: ColumnID, of table: any Table) throws {
        self.id = id
        place = try table.requirePlace(of: id)
        column = table.columns[place]
        guard let reader = ScaleReader(column) else {
            throw DataError.refused(
                tr(
                    "This chart needs numbers or dates, and the cells of %s are not read as those",
                    table.label(of: id)))
        }
        self.reader = reader
        look = table.look(of: id) == NumberLook(places: nil) ? nil : table.look(of: id)
    }

    var name: String { column.name.isEmpty ? tr("Column %s", place + 1) : column.name }

    func filter(from start: Scale.Tick, to end: Scale.Tick) -> Filter? {
        let ends = [start, end].map { $0.operand(in: column) }
        return ends[0].map { start in
            Filter(id, ends[1].map { .isWithin(start, $0) } ?? .compares(.atLeast, start))
        }
    }
}

private struct Bin: Sendable {
    struct Extent: Sendable {
        var least = Double.infinity
        var greatest = -Double.infinity
        var sum = 0.0

        func adding(_ other: Extent) -> Extent {
            Extent(
                least: min(least, other.least), greatest: max(greatest, other.greatest),
                sum: sum + other.sum)
        }

        func mean(of count: Int) -> Double { min(max(sum / Double(count), least), greatest) }
    }

    var count = 0
    var row = 0
    var x = Extent()
    var y = Extent()

    func adding(_ other: Bin) -> Bin {
        Bin(
            count: count + other.count, row: max(row, other.row), x: x.adding(other.x),
            y: y.adding(other.y))
    }
}

private struct Binning: ScanWorker {
    private(set) var outcome: (bins: [Bin], misfits: [CellTally])
    private let axes: [BinAxis]
    /// By axis. One that has none is not cut.
    private let edges: [[Double]]

    private let colours: DotColours?

    init(_ axes: [BinAxis], edges: [[Double]], colours: DotColours? = nil) {
        self.colours = colours
        self.axes = axes
        self.edges = edges
        outcome = (
            Array(
                repeating: Bin(),
                count: edges.reduce(max(colours?.names.count ?? 1, 1)) { $0 * max($1.count - 1, 1) }
            ),
            axes.map { _ in CellTally() }
        )
    }

    mutating func visit(_ rows: inout [Int], in cells: BatchCells) {
        let values = axes.enumerated().map { index, axis in
            rows.map { row in
                let cell = cells[row, axis.place]
                let value =
                    cells.kind(row: row, column: axis.place) == .text
                    ? axis.reader.value(of: cell) : nil
                if value == nil, !cell.isBlank {
                    outcome.misfits[index].add(cell, row: row)
                }
                return value
            }
        }
        let xs = values[0]
        let ys = values[values.count - 1]
        let xEdges = edges[0]
        let yEdges = edges[1]
        let size = outcome.bins.count / max(colours?.names.count ?? 1, 1)
        for (index, row) in rows.enumerated() {
            guard let x = xs[index], let y = ys[index] else { continue }
            let bin =
                Self.step(of: y, among: yEdges) * (xEdges.count - 1)
                + Self.step(of: x, among: xEdges) + size
                * (colours?.series(ofRow: row, in: cells) ?? 0)
            outcome.bins[bin] = outcome.bins[bin].adding(
                Bin(
                    count: 1, row: row, x: .init(least: x, greatest: x, sum: x),
                    y: .init(least: y, greatest: y, sum: y)))
        }
    }

    /// The steps are nearly even, so a guess is at most a few away.
    @inline(__always)
    private static func step(of value: Double, among edges: [Double]) -> Int {
        let last = edges.count - 2
        guard last > 0 else { return 0 }
        var step = Int(
            min(max((value - edges[0]) / (edges[last + 1] - edges[0]), 0), 1) * Double(last))
        while step > 0, value < edges[step] { step -= 1 }
        while step < last, value >= edges[step + 1] { step += 1 }
        return step
    }
}
