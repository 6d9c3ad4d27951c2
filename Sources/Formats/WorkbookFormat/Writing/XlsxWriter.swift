import CXlsxWriter
import Foundation
import RowanFiles
import RowanSupport
import Translation

/// A new workbook that libxlsxwriter is writing. Rows have to come in their order, from one thread at a time.
final class XlsxWriter {
    typealias Sheet = UnsafeMutablePointer<lxw_worksheet>

    struct Style: Hashable {
        enum Role { case cell, title, note, header, total }

        var role = Role.cell
        /// A number format.
        var code = ""
        var isRightAligned = false
        /// Text would otherwise touch the number on its left.
        var isIndented = false
    }

    let workbook: UnsafeMutablePointer<lxw_workbook>

    private var formats: [Style: UnsafeMutablePointer<lxw_format>] = [:]
    private var sheets: [Sheet] = []
    private var isClosed = false

    /// One that `streams` keeps only a row in memory, and so cannot put the values of a chart's cells into the chart.
    init(to file: OpenFile, streams: Bool) throws {
        var options = lxw_workbook_options()
        options.constant_memory = streams ? 1 : 0
        options.tmpdir = OpenFile.temporaryFolders.first { access($0, W_OK) == 0 }.flatMap {
            strdup($0)
        }
        defer { free(options.tmpdir) }
        guard let made = workbook_new_opt(file.sharedPath, &options) else {
            throw DataError.system(code: ENOMEM)
        }
        workbook = made
    }

    deinit {
        guard !isClosed else { return }
        for file in sheets.compactMap(\.pointee.optimize_tmpfile) { fclose(file) }
        lxw_workbook_free(workbook)
    }

    /// The library spells numbers by the thread's locale, which may have a decimal comma. Every call of it has to be inside this.
    static func withPlainNumbers<Result>(_ work: () throws -> Result) rethrows -> Result {
        let plain = newlocale(1 << LC_NUMERIC, "C", nil)
        let old = uselocale(plain)
        defer {
            uselocale(old)
            freelocale(plain)
        }
        return try work()
    }

    /// A text that XML can hold. The library never takes one for a formula.
    static func encoded(_ text: String) throws -> String {
        guard text.utf8.count <= ExcelText.lengthLimit || text.utf16.count <= ExcelText.lengthLimit
        else { throw DataError.longCell }
        return text.utf8.contains { $0 < .space || $0 == 0xEF || $0 == UInt8(ascii: "_") }
            ? ExcelText.encoded(text) : text
    }

    func addSheet(named name: String) throws -> Sheet {
        guard let sheet = workbook_add_worksheet(workbook, name) else {
            throw DataError.temporaryFile(code: errno)
        }
        sheets.append(sheet)
        return sheet
    }

    func format(_ style: Style) -> UnsafeMutablePointer<lxw_format>? {
        if let known = formats[style] { return known }
        guard style != Style(), let format = workbook_add_format(workbook) else { return nil }
        formats[style] = format
        if !style.code.isEmpty { format_set_num_format(format, style.code) }
        if style.isRightAligned { format_set_align(format, UInt8(LXW_ALIGN_RIGHT.rawValue)) }
        if style.isIndented { format_set_indent(format, 1) }
        if [.title, .header, .total].contains(style.role) { format_set_bold(format) }
        switch style.role {
        case .cell: break
        case .title: format_set_font_size(format, 15)
        case .note: format_set_font_color(format, 0x595959)
        case .header:
            format_set_bg_color(format, 0xE8EDF2)
            format_set_bottom(format, UInt8(LXW_BORDER_THIN.rawValue))
        case .total: format_set_top(format, UInt8(LXW_BORDER_THIN.rawValue))
        }
        return format
    }

    func write(_ text: String, at cell: CellAddress, in sheet: Sheet, style: Style = Style()) throws
    {
        try check(
            worksheet_write_string(
                sheet, UInt32(cell.row), UInt16(cell.column), Self.encoded(text), format(style)))
    }

    func write(_ number: Double, at cell: CellAddress, in sheet: Sheet, style: Style = Style())
        throws
    {
        try check(
            worksheet_write_number(
                sheet, UInt32(cell.row), UInt16(cell.column), number, format(style)))
    }

    func check(_ outcome: lxw_error) throws {
        guard outcome != LXW_NO_ERROR else { return }
        throw outcome == LXW_ERROR_MAX_STRING_LENGTH_EXCEEDED
            ? DataError.longCell
            : .refused(
                tr("The workbook could not be written: %s", String(cString: lxw_strerror(outcome))))
    }

    func close() throws {
        isClosed = true
        try check(workbook_close(workbook))
    }
}
