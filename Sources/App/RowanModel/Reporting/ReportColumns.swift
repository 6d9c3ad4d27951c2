import RowKit

/// How a report's columns fit its paper. A wide table turns the paper, then gets smaller type, and last goes on over further pages.
struct ReportColumns {
    static let padding = 6.0
    /// A text that is wider wraps.
    private static let widestText = 250.0
    private static let leastScale = 0.75

    let isLandscape: Bool
    /// Of the type, against its usual size.
    let scale: Double
    private(set) var widths: [Double]
    /// The columns of each page across. Each starts with the first, which says whose the row is.
    private(set) var bands: [[Int]] = []

    /// `room` is what the margins leave of an upright page.
    init(of printed: PrintedReport, in room: Size, metrics: ChartLayout.Metrics) {
        let bold = ChartLayout.TextStyle(scale: ChartLayout.TextStyle.label.scale, isBold: true)
        let wanted = zip(printed.report.headings, printed.longestTexts).map { heading, texts in
            let cells =
                texts.map {
                    metrics.width(String($0.prefix(200)), heading.isNumber ? bold : .label)
                }.max() ?? 0
            let words =
                heading.title.prefix(200).split(separator: " ").map {
                    metrics.width(String($0), bold)
                }.max() ?? 0
            return (
                least: min(max(cells, words, 20), heading.isNumber ? 400 : Self.widestText) + 2
                    * Self.padding + 2,
                whole: max(cells, metrics.width(String(heading.title.prefix(200)), bold)) + 2
                    * Self.padding + 2
            )
        }
        let total = wanted.reduce(0) { $0 + $1.least }
        isLandscape = total * 0.9 > room.width
        let width = isLandscape ? room.height : room.width
        scale = total * Self.leastScale > width ? 0.85 : min(width / max(total, 1), 1)
        widths = wanted.map { [scale] in $0.least * scale }
        var used = Double.infinity
        for index in widths.indices.dropFirst() {
            if used + widths[index] > width + 0.01 {
                bands.append([0])
                used = widths[0]
            }
            bands[bands.count - 1].append(index)
            used += widths[index]
        }
        guard bands.count < 2 else { return }
        bands = [Array(widths.indices)]
        // What is left goes first to the texts that would wrap, and then to all alike.
        var spare = max(width - widths.reduce(0, +), 0)
        for index in widths.indices.sorted(by: { wanted[$0].whole < wanted[$1].whole }) {
            let more = min(max(wanted[index].whole * scale - widths[index], 0), spare)
            widths[index] += more
            spare -= more
        }
        widths = widths.map { [count = Double(widths.count)] in $0 + min(spare / count, 110) }
    }
}
