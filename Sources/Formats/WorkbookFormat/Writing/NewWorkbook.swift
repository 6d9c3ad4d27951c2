import CXlsxWriter
import RowanExecution
import RowanExport
import RowanFiles
import RowanPlans
import RowanReports
import RowanSupport
import RowanTables
import Translation

/// Writes an export as a workbook, with its header frozen. A report also gets its title, its formats, its totals and its chart.
///
/// Sendable because the export gives it rows from one thread at a time.
final class NewWorkbook: @unchecked Sendable {
    private static let sheetPart = "xl/worksheets/sheet1.xml"
    /// A chart goes under a table of at most so many rows, and otherwise has a sheet of its own.
    private static let mostRowsAboveChart = 30

    private let export: Export
    private let report: Report?
    private let places: [Int]
    private let file: OpenFile
    private let writer: XlsxWriter
    /// By column, the format that takes the place of its numbers' own.
    private let codes: [String?]
    /// By column, whether each amount has to keep a currency of its own.
    private let hasMixedUnits: [Bool]
    private var corrections: [ValueSplicer.Correction] = []
    /// Those of a report that have any text.
    private var textColumns = Set<Int>()

    init(_ export: Export, as report: Report? = nil) throws {
        self.export = export
        self.report = report
        places = try export.places()
        file = try .temporary()
        writer = try XlsxWriter(to: file, streams: report == nil || export.rowCount > 20_000)
        codes = report?.headings.map { $0.formatCode ?? $0.look?.code } ?? places.map { _ in nil }
        hasMixedUnits =
            report?.headings.map(\.hasMixedUnits)
            ?? places.map { export.table.formatUnits(of: export.table.columnIDs[$0]).count > 1 }
    }

    /// Returns what the user should be told.
    func write(to output: OpenFile, progress: WorkProgress) throws -> [Finding] {
        let hasHeader =
            report != nil
            || export.style.hasHeader && export.table.schema.hasHeader && !places.isEmpty
        let firstRow = (report.map { $0.notes.count + 2 } ?? 0) + (hasHeader ? 1 : 0)
        guard export.rowCount + firstRow + (report == nil ? 0 : 1) <= CellAddress.rowLimit,
            places.count <= CellAddress.columnLimit
        else {
            throw DataError.refused(
                tr(
                    "%s, with its header. These are %s and %s", DataError.beyondSheet,
                    export.rowCount.counting(.rows), places.count.counting(.columns)))
        }
        nonisolated(unsafe) let sheet = try writer.addSheet(named: sheetName)
        try XlsxWriter.withPlainNumbers {
            try writeTop(of: sheet, above: firstRow, hasHeader: hasHeader)
        }
        let columns = places.enumerated().map { index, place in
            let column = export.table.columns[place]
            let units: WorkbookRowEncoder.Units =
                hasMixedUnits[index] ? .inText : codes[index] == nil ? .lost : .inFormat
            return (place, column, CellReader(column), units)
        }
        let encoders = try export.encodeRows(
            with: WorkbookRowEncoder(
                columns, firstRow: firstRow, origins: try CellOrigins(of: export.table)),
            progress: progress.part(0, 0.7)
        ) { [self] bytes in
            try XlsxWriter.withPlainNumbers { try write(packed: bytes, in: sheet, from: firstRow) }
        }
        try XlsxWriter.withPlainNumbers {
            if let report {
                try writeEnd(of: report, in: sheet, below: firstRow..<firstRow + export.rowCount)
            }
            try writer.close()
        }
        try finish(to: output)
        let lost = encoders.reduce(CellTally()) { $0.adding($1.lostUnits) }.finding(.lostUnit) {
            trn(
                "%s number was written without its unit: “%s”",
                "%s numbers were written without their units, such as “%s”", count: $0, $0.grouped,
                $1)
        }
        return [lost].compactMap { $0 }
            + export.findings(onRepairing: encoders.reduce(0) { $0 + $1.repairedCount })
    }

    private func writeTop(of sheet: XlsxWriter.Sheet, above firstRow: Int, hasHeader: Bool) throws {
        let titles =
            report?.headings.map(\.title)
            ?? places.map { export.table.columns[$0].name }
        let totals = report?.totalTexts ?? titles
        var sample: [[String]] = []
        if report != nil {
            try export.rows.forEach(of: (0..<export.rowCount).prefix(500)) {
                sample.append($1.cells(inRow: $0))
            }
        }
        var width = 0
        for (index, place) in places.enumerated() {
            let column = export.table.columns[place]
            // A date or a number in too narrow a column shows as "###".
            let longest = sample.map { $0.dropFirst(place).first?.count ?? 0 }.max() ?? 0
            let length = max(
                titles[index].count, totals[index].count, column.profile.meanLength + 2,
                longest + (codes[index] == nil ? 0 : 5),
                column.type == .datetime ? 19 : 10,
                column.type.isDate ? codes[index]?.count ?? 0 : 0)
            worksheet_set_column(
                sheet, UInt16(index), UInt16(index), Double(min(length, 50) + 2), nil)
            width += min(length, 50) + 2
        }
        if let report {
            try writer.write(
                report.title, at: CellAddress(row: 0, column: 0), in: sheet,
                style: .init(role: .title))
            for (note, row) in zip(report.notes, 1...) {
                try writer.write(
                    note, at: CellAddress(row: row, column: 0), in: sheet, style: .init(role: .note)
                )
            }
            worksheet_gridlines(sheet, UInt8(LXW_HIDE_ALL_GRIDLINES.rawValue))
            worksheet_repeat_rows(sheet, UInt32(firstRow - 1), UInt32(firstRow - 1))
            worksheet_set_footer(sheet, "&R&P / &N")
            if width > 90 { worksheet_set_landscape(sheet) }
            worksheet_fit_to_pages(sheet, UInt16(clamping: width / 300 + 1), 0)
        }
        guard hasHeader else { return }
        worksheet_freeze_panes(sheet, UInt32(firstRow), 0)
        for (index, title) in titles.enumerated() {
            let style = XlsxWriter.Style(
                role: .header, isRightAligned: report != nil && isAtRight(index),
                isIndented: isIndented(index))
            try writer.write(
                title, at: CellAddress(row: firstRow - 1, column: index), in: sheet, style: style)
        }
    }

    private func isAtRight(_ index: Int) -> Bool {
        report?.headings[index].isNumber == true || export.table.columns[places[index]].type.isDate
    }

    private func isIndented(_ index: Int) -> Bool {
        report != nil && index > 0 && isAtRight(index - 1) && !isAtRight(index)
    }

    private func write(
        packed bytes: UnsafeBufferPointer<UInt8>, in sheet: XlsxWriter.Sheet, from firstRow: Int
    ) throws {
        typealias Header = WorkbookRowEncoder.Header
        guard var next = UnsafeRawPointer(bytes.baseAddress) else { return }
        let end = next + bytes.count
        var formats = [UnsafeMutablePointer<lxw_format>??](
            repeating: nil, count: WorkbookRowEncoder.formatCodes.count)
        let own = codes.map { $0.flatMap { writer.format(.init(code: $0)) } }
        let indented = places.indices.map {
            isIndented($0) ? writer.format(.init(isIndented: true)) : nil
        }
        let rows = export.rows
        let cellFormats = rows.table.unedited.capability((any CellFormatting).self)
        /// In a column of several currencies, each number keeps its own.
        func currencyFormat(at address: CellAddress) -> UnsafeMutablePointer<lxw_format>? {
            guard hasMixedUnits[address.column] else { return nil }
            return cellFormats?.formatCode(
                of: rows.table.record(at: rows.rows[address.row - firstRow]),
                column: rows.table.columnIDs[places[address.column]]
            ).flatMap { writer.format(.init(code: $0)) }
        }
        while next < end {
            let cell = next.loadUnaligned(as: Header.self)
            let text = (next + MemoryLayout<Header>.size).assumingMemoryBound(to: CChar.self)
            next += MemoryLayout<Header>.size + cell.length
            let index = Int(cell.format)
            if formats[index] == nil {
                formats[index] = writer.format(.init(code: WorkbookRowEncoder.formatCodes[index]))
            }
            let address = CellAddress(row: Int(cell.row), column: Int(cell.column))
            let bold =
                report?.subtotalRows.contains(address.row - firstRow) == true
                ? writer.format(.init(role: .total, code: codes[address.column] ?? "")) : nil
            let usual = formats[index] ?? nil
            switch cell.kind {
            case .text:
                if report != nil { textColumns.insert(address.column) }
                try writer.check(
                    worksheet_write_string(
                        sheet, UInt32(cell.row), cell.column, text,
                        bold ?? indented[address.column] ?? usual))
            case .boolean:
                try writer.check(
                    worksheet_write_boolean(
                        sheet, UInt32(cell.row), cell.column, Int32(cell.number), nil))
            case .number, .longNumber, .error:
                try writer.check(
                    worksheet_write_number(
                        sheet, UInt32(cell.row), cell.column, cell.number,
                        bold ?? own[address.column] ?? currencyFormat(at: address) ?? usual))
                guard cell.kind != .number else { continue }
                corrections.append(
                    .init(
                        address: address,
                        value: cell.kind == .error
                            ? .error(String(cString: text)) : .number(cell.number)))
            }
        }
    }

    private func writeEnd(of report: Report, in sheet: XlsxWriter.Sheet, below rows: Range<Int>)
        throws
    {
        for (index, (heading, text)) in zip(report.headings, report.totalTexts).enumerated()
        where report.hasTotals {
            let cell = CellAddress(row: rows.upperBound, column: index)
            let style = XlsxWriter.Style(
                role: .total, code: codes[index] ?? "",
                isRightAligned: heading.isNumber && heading.total != nil)
            guard let number = heading.total.flatMap({ Double($0) }), number.isFinite else {
                try writer.write(text, at: cell, in: sheet, style: style)
                continue
            }
            // A spreadsheet's SUM would leave out a number that had to be stored as text.
            guard heading.isSum, !textColumns.contains(index) else {
                try writer.write(number, at: cell, in: sheet, style: style)
                continue
            }
            let formula = "=SUM(\(CellRange(rows: rows, columns: index..<index + 1)))"
            try writer.check(
                worksheet_write_formula_num(
                    sheet, UInt32(cell.row), UInt16(index), formula, writer.format(style), number))
        }
        guard let chart = report.chart else { return }
        let isBelow = rows.count <= Self.mostRowsAboveChart
        let host = try isBelow ? sheet : writer.addSheet(named: tr("Chart"))
        if !isBelow {
            worksheet_gridlines(host, UInt8(LXW_HIDE_ALL_GRIDLINES.rawValue))
            worksheet_fit_to_pages(host, 1, 1)
        }
        try NewChart(data: chart, writer: writer).insert(
            in: host, atRow: isBelow ? rows.upperBound + 2 : 0)
    }

    private func finish(to output: OpenFile) throws {
        let kind = WorkbookKind(rawValue: export.ending) ?? .xlsx
        guard kind != .xlsx || !corrections.isEmpty else {
            return try file.contents().copy(to: output.append)
        }
        let editor = try ArchiveEditor(file.contents())
        if kind != .xlsx { try kind.declare(for: "xl/workbook.xml", in: editor) }
        if !corrections.isEmpty {
            editor.set(
                Self.sheetPart,
                to: try ValueSplicer.applying(corrections, to: Self.sheetPart, in: editor.old))
        }
        try editor.write(to: output)
    }

    /// A sheet's name has at most 31 characters, and not those that formulas use.
    private var sheetName: String {
        guard report == nil else { return tr("Report") }
        var name = String(
            (export.name ?? "").unicodeScalars.filter {
                $0 >= " " && $0 < "\u{FFFE}" && !"[]:*?/\\'".unicodeScalars.contains($0)
            }.prefix(31))
        while name.utf16.count > 31 { name.removeLast() }
        return name.trimmed.isEmpty || name.lowercased() == "history" ? "Sheet1" : name
    }
}

extension Report {
    /// The report as a formatted workbook, with what the user should be told.
    package func workbook(progress: WorkProgress) throws -> (file: OpenFile, findings: [Finding]) {
        let file = try OpenFile.temporary()
        return (file, try NewWorkbook(export, as: self).write(to: file, progress: progress))
    }
}
