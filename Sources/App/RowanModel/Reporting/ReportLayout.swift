import RowKit
import RowanCharts
import RowanReports
import RowanSupport
import Translation

/// A report cut into pages, as shapes to draw. It is arithmetic alone, in pixels of a 96th of an inch.
package struct ReportLayout {
    private typealias Style = ChartLayout.TextStyle

    private static let margin = 56.0
    private static let titleStyle = Style(scale: 1.5, isBold: true)
    /// A cell with more lines is cut short, so that any row fits a page.
    private static let mostLines = 20

    package let size: Size
    package let title: String

    private let printed: PrintedReport
    private let metrics: ChartLayout.Metrics
    private let columns: ReportColumns
    private let palette = ChartPalette.paper
    /// The title and the notes, and under them the chart.
    private var opening: [ChartLayout.Shape] = []
    private var chartFrame: Rect?
    private var openingHeight = 0.0
    /// Of the rows that have been placed, and the first row of each page.
    private var heights: [Double] = []
    private var pageStarts = [0]
    private var filled = 0.0
    /// By the row under it, a section's heading. It stands again on each page that the section goes on to.
    private var headings: [Int: String] = [:]
    private var lastHeading: String?

    /// `paper` is upright.
    package init(_ printed: PrintedReport, on paper: Size, metrics: ChartLayout.Metrics) {
        self.printed = printed
        self.metrics = metrics
        title = printed.report.title
        columns = ReportColumns(
            of: printed,
            in: Size(width: paper.width - 2 * Self.margin, height: paper.height - 2 * Self.margin),
            metrics: metrics)
        size = columns.isLandscape ? Size(width: paper.height, height: paper.width) : paper
        addOpening()
        filled = openingHeight + height(of: headers, isBold: true)
    }

    package var pageCount: Int { pageStarts.count * columns.bands.count }

    /// Places some more rows, and returns whether any are left. It is quick enough for the main thread.
    package mutating func paginate() -> Bool {
        let header = height(of: headers, isBold: true)
        for row in printed.rows.indices.dropFirst(heights.count).prefix(
            max(2000 / max(headers.count, 1), 1))
        {
            let own = height(of: printed.rows[row], isBold: isBold(row))
            // A section's heading stays with its first row.
            headings[row] = printed.report.sectionTitles[row]
            lastHeading = headings[row] ?? lastHeading
            // The totals never stand alone on a page.
            let needed =
                (headings[row] == nil ? 0 : headingHeight) + own
                + (isTotal(row + 1) ? height(of: printed.rows[row + 1], isBold: true) : 0)
            if filled + needed > body.height, !isTotal(row),
                row > pageStarts[pageStarts.count - 1] || pageStarts.count == 1
            {
                pageStarts.append(row)
                filled = header
                headings[row] = lastHeading
            }
            heights.append(own)
            filled += (headings[row] == nil ? 0 : headingHeight) + own
        }
        return heights.count < printed.rows.count
    }

    /// All the rows have been placed. The pages across follow each other, and a chart is drawn in its frame.
    package func page(_ number: Int) -> (
        shapes: [ChartLayout.Shape], chart: (data: ChartData, frame: Rect)?
    ) {
        let (down, across) = number.quotientAndRemainder(dividingBy: columns.bands.count)
        let band = columns.bands[across]
        var shapes = number == 0 ? opening : []
        var top = body.y + (number == 0 ? openingHeight : 0)
        let rows = pageStarts[down]..<(pageStarts.dropFirst(down + 1).first ?? printed.rows.count)
        if !rows.isEmpty || printed.rows.isEmpty {
            add(
                headers, height: height(of: headers, isBold: true), isBold: true, in: band,
                at: &top, to: &shapes, ground: Colour(0xE8EDF2))
        }
        for row in rows {
            if let heading = headings[row] {
                top += headingHeight
                shapes.append(
                    text(
                        heading,
                        at: Point(
                            x: body.x + ReportColumns.padding * columns.scale,
                            y: top - 0.6 * lineHeight), width: body.width,
                        style: style(isBold: true), colour: palette.text))
            }
            add(
                printed.rows[row], height: heights[row], isBold: isBold(row), in: band, at: &top,
                to: &shapes, hasStrongRule: isTotal(row + 1) || isTotal(row))
        }
        let foot = size.height - Self.margin * 0.6
        shapes += [
            text(
                number == 0 ? printed.day : title, at: Point(x: body.x, y: foot),
                width: body.width - 160,
                colour: palette.secondaryText),
            text(
                tr("Page %s of %s", (number + 1).grouped, pageCount.grouped),
                at: Point(x: body.maxX, y: foot), lead: 1, width: 150, colour: palette.secondaryText
            ),
        ]
        return (
            shapes,
            number == 0
                ? chartFrame.flatMap { frame in printed.report.chart.map { ($0, frame) } } : nil
        )
    }

    private var body: Rect {
        Rect(x: 0, y: 0, width: size.width, height: size.height).inset(
            x: Self.margin, y: Self.margin)
    }
    private var headers: [String] { printed.report.headings.map(\.title) }
    private var lineHeight: Double { metrics.lineHeight * columns.scale }
    private var headingHeight: Double { 2 * lineHeight }

    private func isTotal(_ row: Int) -> Bool {
        printed.report.hasTotals && row == printed.rows.count - 1
    }
    private func isBold(_ row: Int) -> Bool {
        isTotal(row) || printed.report.subtotalRows.contains(row)
    }

    private func style(isBold: Bool) -> Style {
        Style(scale: Style.label.scale * columns.scale, isBold: isBold)
    }

    private mutating func addOpening() {
        var top = body.y
        for (string, style) in [(title, Self.titleStyle)]
            + printed.report.notes.prefix(8).map({ ($0, .label) })
        {
            let height = metrics.lineHeight * style.scale / Style.label.scale
            for line in lines(of: string, width: body.width, style: style).prefix(3) {
                opening.append(
                    text(
                        line, at: Point(x: body.x, y: top + height / 2), width: body.width,
                        style: style, colour: style == .label ? palette.secondaryText : palette.text
                    ))
                top += height
            }
        }
        top += 10
        if let chart = printed.report.chart {
            var height = min(body.height * 0.55, 340)
            if chart.isHorizontal, case .categories(let names) = chart.x {
                height = min(
                    max(height, Double(names.count) * metrics.lineHeight + 110), body.maxY - top)
            }
            chartFrame = Rect(x: body.x - 16, y: top, width: body.width + 32, height: height)
            top += height + 10
        }
        openingHeight = top - body.y
    }

    private func height(of cells: [String], isBold: Bool) -> Double {
        let counts = zip(cells, columns.widths).map {
            lines(
                of: $0, width: $1 - 2 * ReportColumns.padding * columns.scale,
                style: style(isBold: isBold)
            ).count
        }
        return Double(counts.max() ?? 1) * lineHeight + 6 * columns.scale
    }

    private func add(
        _ cells: [String], height: Double, isBold: Bool, in band: [Int], at top: inout Double,
        to shapes: inout [ChartLayout.Shape],
        ground: Colour? = nil, hasStrongRule: Bool = false
    ) {
        let width = band.reduce(0) { $0 + columns.widths[$1] }
        let padding = ReportColumns.padding * columns.scale
        if let ground {
            shapes.append(
                .box(Rect(x: body.x, y: top, width: width, height: height), ground, cornerRadius: 0)
            )
        }
        var left = body.x
        for column in band {
            let room = columns.widths[column] - 2 * padding
            let isNumber = printed.report.headings[column].isNumber
            for (index, line) in lines(of: cells[column], width: room, style: style(isBold: isBold))
                .enumerated() where !line.isEmpty
            {
                let anchor = Point(
                    x: left + padding + (isNumber ? room : 0),
                    y: top + 3 * columns.scale + (Double(index) + 0.5) * lineHeight)
                shapes.append(
                    text(
                        line, at: anchor, lead: isNumber ? 1 : 0, width: room + 2,
                        style: style(isBold: isBold), colour: palette.text))
            }
            left += columns.widths[column]
        }
        top += height
        shapes.append(
            .box(
                Rect(x: body.x, y: top - 0.6, width: width, height: 0.6),
                hasStrongRule || ground != nil ? palette.axis : palette.grid, cornerRadius: 0))
    }

    private func text(
        _ string: String, at anchor: Point, lead: Double = 0, width: Double, style: Style = .label,
        colour: Colour
    ) -> ChartLayout.Shape {
        .text(
            ChartLayout.Text(
                string: string, anchor: anchor, lead: lead, width: width, style: style,
                colour: colour))
    }

    /// It breaks between words, and inside one only if that alone is too wide.
    private func lines(of string: String, width: Double, style: Style) -> [String] {
        // No character is wider than a line is high, so a short text need not be measured.
        let isShort =
            Double(string.utf8.count) * metrics.lineHeight * style.scale / Style.label.scale
            <= width
        guard
            string.contains(where: \.isNewline) || !isShort && metrics.width(string, style) > width
        else { return [string] }
        var lines: [String] = []
        for var rest in string.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline)
        {
            repeat {
                guard lines.count < Self.mostLines else {
                    return lines.dropLast() + [lines[lines.count - 1] + "…"]
                }
                let start = rest.prefix(300)
                let fitting = start.prefix(
                    max(
                        (0..<start.count + 1).lastValue {
                            metrics.width(String(start.prefix($0)), style) <= width
                        }, 1))
                let end =
                    fitting.endIndex == rest.endIndex
                    ? nil : rest[...fitting.endIndex].lastIndex(of: " ")
                let line = end.flatMap { $0 > rest.startIndex ? rest[..<$0] : nil } ?? fitting
                lines.append(String(line))
                rest = rest[line.endIndex...].drop { $0 == " " }
            } while !rest.isEmpty
        }
        return lines
    }
}
