import CXlsxWriter
import RowanCharts
import RowanExecution
import RowanSupport
import Translation

/// Puts a real chart into a new workbook. Its figures get a sheet of their own, since it may have gathered or ranked those of the table.
struct NewChart {
    private typealias Axis = UnsafeMutablePointer<lxw_chart_axis>

    let data: ChartData
    let writer: XlsxWriter

    func insert(in host: XlsxWriter.Sheet, atRow row: Int) throws {
        let name = tr("Chart data")
        let figures = try writer.addSheet(named: name)
        worksheet_fit_to_pages(figures, 1, 0)
        let lastRow = UInt32(try writeFigures(in: figures))
        guard let chart = workbook_add_chart(writer.workbook, UInt8(type.rawValue)) else { return }
        for index in 0..<max(data.series.count, 1) {
            guard let series = chart_add_series(chart, nil, nil) else { continue }
            let column = UInt16(index + 1)
            chart_series_set_categories(series, name, 1, 0, lastRow, 0)
            chart_series_set_values(series, name, 1, column, lastRow, column)
            chart_series_set_name_range(series, name, 0, column)
            style(series, in: SeriesColours.rgb(ofSeries: index, in: data))
        }
        if data.kind == .bar || data.kind == .histogram {
            chart_set_series_gap(chart, data.kind == .bar ? 50 : 3)
        }
        chart_show_blanks_as(chart, UInt8(LXW_CHART_BLANKS_AS_CONNECTED.rawValue))
        if data.title.isEmpty {
            chart_title_off(chart)
        } else {
            chart_title_set_name(chart, Self.literal(data.title))
        }
        chart_legend_set_position(
            chart,
            UInt8((data.series.count > 1 ? LXW_CHART_LEGEND_TOP : LXW_CHART_LEGEND_NONE).rawValue))
        // The library calls the axis that runs across x, whichever way the bars lie.
        let (labels, values) =
            data.isHorizontal
            ? (chart.pointee.y_axis, chart.pointee.x_axis)
            : (chart.pointee.x_axis, chart.pointee.y_axis)
        describe(labels: labels, values: values)
        var options = lxw_chart_options()
        options.x_scale = 1.45
        options.y_scale = data.isHorizontal ? max(1.3, Double(lastRow) / 14) : 1.3
        try writer.check(worksheet_insert_chart_opt(host, UInt32(row), 0, chart, &options))
    }

    private var type: lxw_chart_type {
        switch data.kind {
        case .bar where data.isHorizontal: data.isStacked ? LXW_CHART_BAR_STACKED : LXW_CHART_BAR
        case .bar, .histogram: data.isStacked ? LXW_CHART_COLUMN_STACKED : LXW_CHART_COLUMN
        case .line: hasNumbersAcross ? LXW_CHART_SCATTER_STRAIGHT : LXW_CHART_LINE
        case .scatter: LXW_CHART_SCATTER
        }
    }

    /// Whether its marks are placed by their values, and not one after another by their labels.
    private var hasNumbersAcross: Bool {
        guard case .scale(let scale) = data.x, data.kind != .histogram else { return false }
        return data.kind == .scatter || !(data.hasPeriods && scale.unit == .day)
    }

    /// Returns how many rows they have.
    private func writeFigures(in sheet: XlsxWriter.Sheet) throws -> Int {
        let names = [data.xTitle] + (data.series.isEmpty ? [data.yTitle] : data.series)
        worksheet_set_column(sheet, 0, UInt16(names.count), 18, nil)
        for (column, name) in names.enumerated() {
            try writer.write(
                name, at: CellAddress(row: 0, column: column), in: sheet,
                style: .init(role: .header))
        }
        let rows =
            data.kind == .scatter
            ? data.marks.map { [$0] }
            : Dictionary(grouping: data.marks + data.emptySteps, by: \.x).sorted { $0.key < $1.key }
                .map(\.value)
        for (marks, row) in zip(rows, 1...) {
            let first = CellAddress(row: row, column: 0)
            if hasNumbersAcross, case .scale(let scale) = data.x {
                try writer.write(
                    scale.cellValue(of: marks[0].x), at: first, in: sheet,
                    style: .init(code: scale.formatCode))
            } else {
                try writer.write(marks[0].lines[0], at: first, in: sheet)
            }
            for mark in marks {
                try writer.write(
                    data.y.cellValue(of: mark.y),
                    at: CellAddress(row: row, column: mark.series + 1), in: sheet,
                    style: .init(code: data.y.formatCode))
            }
        }
        return rows.count
    }

    private func style(_ series: UnsafeMutablePointer<lxw_chart_series>, in colour: UInt32) {
        var fill = lxw_chart_fill()
        fill.color = lxw_color_t(colour)
        var line = lxw_chart_line()
        line.color = lxw_color_t(colour)
        switch data.kind {
        case .bar, .histogram: chart_series_set_fill(series, &fill)
        case .line:
            line.width = 2
            chart_series_set_line(series, &line)
        case .scatter:
            chart_series_set_marker_type(series, UInt8(LXW_CHART_MARKER_CIRCLE.rawValue))
            chart_series_set_marker_size(series, 5)
            chart_series_set_marker_fill(series, &fill)
            chart_series_set_marker_line(series, &line)
        }
        guard data.showsValues else { return }
        chart_series_set_labels(series)
        chart_series_set_labels_num_format(series, data.y.formatCode)
    }

    private func describe(labels: Axis?, values: Axis?) {
        var font = lxw_chart_font()
        font.bold = UInt8(LXW_EXPLICIT_FALSE.rawValue)
        for (axis, title) in [(labels, data.xTitle), (values, data.yTitle)] where !title.isEmpty {
            chart_axis_set_name(axis, Self.literal(title))
            chart_axis_set_name_font(axis, &font)
        }
        var grid = lxw_chart_line()
        grid.color = 0xE0E0E0
        chart_axis_major_gridlines_set_line(values, &grid)
        chart_axis_set_num_format(values, data.y.formatCode)
        // A spreadsheet would cut off the feet of bars that are nearly alike, and so overstate their differences.
        if data.kind == .bar, data.y.range.lowerBound >= 0 { chart_axis_set_min(values, 0) }
        chart_axis_set_label_position(labels, UInt8(LXW_CHART_AXIS_LABEL_POSITION_LOW.rawValue))
        if hasNumbersAcross, case .scale(let scale) = data.x {
            chart_axis_set_num_format(labels, scale.formatCode)
            chart_axis_set_min(labels, scale.cellValue(of: scale.ticks(about: 8)[0].value))
        }
        guard data.isHorizontal else { return }
        chart_axis_set_reverse(labels)
        chart_axis_set_crossing_max(labels)
    }

    /// The library takes a name that starts with an equals sign for a formula.
    private static func literal(_ text: String) -> String {
        (text.hasPrefix("=") ? " " : "")
            + String(
                text.unicodeScalars.map {
                    $0 < " " || $0 >= "\u{FFFE}" && $0 <= "\u{FFFF}" ? " " : Character($0)
                })
    }
}

extension Scale {
    /// A sheet counts times in days, from 1900.
    fileprivate func cellValue(of value: Double) -> Double {
        switch unit {
        case .integer, .decimal: value
        case .time, .duration: value / 86_400
        case .day, .instant: value / 86_400 + 25_569
        }
    }

    fileprivate var formatCode: String {
        switch unit {
        case .integer, .decimal:
            guard var look else { return "General" }
            look.places =
                look.isPercent || unit == .integer
                    || max(range.upperBound, -range.lowerBound) >= 100 ? 0 : 2
            return look.code
        case .day: return "yyyy\\-mm\\-dd"
        case .instant: return "yyyy\\-mm\\-dd\\ hh:mm"
        case .time: return "hh:mm"
        case .duration: return "[h]:mm"
        }
    }
}
