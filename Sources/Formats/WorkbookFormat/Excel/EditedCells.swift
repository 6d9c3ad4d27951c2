import RowanEdits
import RowanFormatKit
import RowanSupport
import RowanTables
import Translation

/// What a save writes into one sheet: the new texts, and how each is stored.
struct EditedCells {
    private(set) var cells: SheetCells
    /// With the rest of the added rows.
    let touched: SheetCells
    let addedRows: Range<Int>
    var notations: CellNotations = [:]
    /// These cells must be text, whatever they look like.
    private var nameRanges: [CellRange] = []
    private let table: EditedTable
    let layout: SheetLayout
    let facts: SheetFacts
    private let package: ExcelPackage
    private var batch = RecordBatch(firstRow: 0)

    /// It throws for edits that a workbook cannot take without harm.
    init(_ table: EditedTable, layout: SheetLayout, facts: SheetFacts, package: ExcelPackage) throws
    {
        self.table = table
        self.layout = layout
        self.facts = facts
        self.package = package
        let storedCount = layout.rowCount(in: facts)
        try Self.requireOnlyAdditions(
            table.edits, storedCount: storedCount, layout: layout, facts: facts)
        cells = SheetCells(setBy: table.edits, layout: layout, facts: facts)
        touched = cells.includingRows(shiftedBy: table.edits, layout: layout, facts: facts)
        addedRows = (storedCount..<table.edits.rows.count(stored: storedCount)).shifted(
            by: layout.firstRow)
        for range in facts.formulas.arrays where cells.first(in: range) != nil {
            throw DataError.refused(
                tr("The cells %s hold one array formula, and cannot be changed one by one", range))
        }
        for range in facts.mergedRanges where cells.first(in: range, exception: range.first) != nil
        { try dropCells(coveredBy: range) }
    }

    /// Visits what each record has in a column after the edits.
    func forEachText(inColumn column: Int, _ visit: (String) -> Void) throws {
        let place = column - layout.firstColumn
        try table.forEachBatch(in: 0..<table.rowCount, columns: ColumnSet([table.columnIDs[place]]))
        { rows, cells in
            for row in rows { visit(String(decoding: cells[row, place], as: UTF8.self)) }
        }
    }

    /// The sheet's tables, kept in step with the edits.
    mutating func updatedTables(inSheet sheet: Int, graph: () throws -> FormulaGraph) throws
        -> [ExcelTable]
    {
        var tables = try package.tables(inSheet: sheet, of: ZipArchive(package.bytes))
        for index in tables.indices {
            if tables[index].range.columns.overlaps(layout.region.columns) {
                try tables[index].extend(over: addedRows, merged: facts.mergedRanges)
            }
            for cell in tables[index].labels where cells.contains(cell) {
                nameRanges.append(CellRange(cell, cell))
                tables[index].relabel(cell, as: try text(at: cell))
            }
            guard let header = tables[index].header else { continue }
            nameRanges.append(header)
            var names: [Int: String] = [:]
            for cell in cells.all(in: header) { names[cell.column] = try text(at: cell) }
            try tables[index].rename(names) { try graph().refers(toTableColumn: $0) }
        }
        return tables
    }

    /// The cells come row by row. The copy of a result that is not known is empty.
    mutating func text(at cell: CellAddress) throws -> String {
        let row = cell.row - layout.firstRow
        guard row >= 0 else { return column(of: cell).name }
        if !batch.rows.contains(row) { batch = try table.batch(containing: row) }
        let field = batch.field(row: row, column: cell.column - layout.firstColumn)
        return field == .awaiting ? "" : field.text
    }

    /// Whether a text is a date or a duration in a column of real ones, or in a new column of those.
    func isDate(_ text: String, at cell: CellAddress) -> Bool {
        let column = self.column(of: cell)
        return
            (column.type.isDate && column.value(of: text) != nil
            || column.type.isClock && text.withBytes(DurationParser.parse) != nil)
            && (!isStored(cell) || hasValues(inColumn: cell.column))
    }

    /// How a text is stored, and in the first of some styles that suits it. `wasValue` is whether the cell has held
    /// anything but text.
    func content(of text: String, at cell: CellAddress, styles: [Int], wasValue: Bool) -> (
        content: CellContent, style: Int
    ) {
        let own = styles.first ?? 0
        let column = self.column(of: cell)

        let isTextual =
            column.profile.filledCount > 0
            && (isStored(cell) ? !hasValues(inColumn: cell.column) : column.type == .text)
        let isName = cell.row < layout.firstRow || nameRanges.contains { $0.contains(cell) }
        guard !isName, wasValue || !isTextual && package.format(ofStyle: own).kind != .text else {
            return (.text, own)
        }

        // Against the column's type, a text is taken for a value only if that reads back as the very same text.
        for type in [column.type, .decimal, .datetime, .time, .toggle] {
            let reading = type == column.type ? column : Column(name: "", type: type)
            var content = text.withBytes {
                CellContent($0, in: reading, reader: CellReader(reading), dates: package.dates)
            }
            if type.isNumber, content == .text, let number = UInt32(text),
                package.format(ofStyle: own).padded(String(number)) == text
            {
                content = .number(String(number), places: 0, isPercent: false)
            }
            guard let style = style(for: content, among: styles),
                type == column.type || spelling(of: content, style: style) == text
            else { continue }
            return (content, style)
        }
        return (.text, own)
    }

    /// The same for a cell whose notation says whether it is a text. Nil for any other. It throws for a value that the
    /// workbook has no style for.
    func notatedContent(of text: String, at cell: CellAddress, styles: [Int]) throws -> (
        content: CellContent, style: Int
    )? {
        guard cell.row >= layout.firstRow, !text.isEmpty,
            let notation = notations[table.columnIDs[cell.column - layout.firstColumn]]?[
                table.record(at: cell.row - layout.firstRow)]
        else { return nil }
        let own = styles.first ?? 0
        guard notation == .bare else { return (.text, own) }
        var content = text.withBytes { CellContent(sheetValue: $0, dates: package.dates) }
        if case .error = content { return (content, own) }
        // Its zeros in front came from its style.
        if content == .text, let number = UInt64(text) {
            content = .number(String(number), places: 0, isPercent: false)
        }
        guard let style = style(for: content, among: styles) ?? style(for: content, among: [])
        else {
            throw DataError.refused(
                tr(
                    "Cell %s would store “%s” as text, since the workbook has no format for it",
                    cell, text.excerpt))
        }
        return (content, style)
    }

    private func column(of cell: CellAddress) -> Column {
        table.columns[cell.column - layout.firstColumn]
    }

    /// Whether the cell is in a column that the table had.
    private func isStored(_ cell: CellAddress) -> Bool {
        cell.column - layout.firstColumn < layout.columnCount(in: facts)
    }

    /// Whether any stored record has something other than text there.
    private func hasValues(inColumn column: Int) -> Bool {
        column < facts.columnCount && facts.columns[column].lastValueRow >= layout.firstRow
    }

    /// A merged range shows only its first cell, so the others are not written. They can be emptied, or be given what the
    /// first has, as when their whole column is cleaned.
    private mutating func dropCells(coveredBy range: CellRange) throws {
        let isInTable =
            range.first.row >= layout.firstRow && layout.region.columns.contains(range.first.column)
        let shown = try isInTable ? text(at: range.first) : ""
        for cell in cells.all(in: range).sorted(by: { $0.row < $1.row }) where cell != range.first {
            let text = try text(at: cell)
            let isFilledDown = cell.column == range.first.column
            guard isFilledDown ? text == shown : text.isEmpty else {
                throw DataError.refused(
                    tr(
                        "Cell %s is merged into %s, which has one value. Change its first cell",
                        cell, range))
            }
            if isFilledDown { cells.remove(cell) }
        }
    }

    /// A cell's own style is given up only for that of the dates above it. No style is added, so that the styles keep their bytes.
    private func style(for content: CellContent, among styles: [Int]) -> Int? {
        let own = styles.first ?? 0
        switch content {
        case .text, .error: return nil
        case .boolean: return own
        case .number: return package.format(ofStyle: own).kind.isMoment ? nil : own
        case .moment(let serial, .duration):
            // A time's style would show 25 hours as one.
            func suits(_ style: Int) -> Bool {
                let kind = package.format(ofStyle: style).kind
                return kind == .duration || kind == .time && (0..<1).contains(serial)
            }
            let isFree = own == 0 || package.format(ofStyle: own).kind == .time
            return styles.first(where: suits)
                ?? (isFree ? package.formats.firstIndex { $0.kind == .duration } : nil)
        case .moment(_, let kind):
            if package.format(ofStyle: own).kind.isMoment { return own }
            let alike: [NumberFormat.Kind] = kind == .time ? [.time, .duration] : [kind]
            if let above = styles.first(where: { alike.contains(package.format(ofStyle: $0).kind) })
            {
                return above
            }
            let kinds: [NumberFormat.Kind] =
                own != 0 ? [] : kind == .time ? alike : [kind, .date]
            return kinds.lazy.compactMap { kind in package.formats.firstIndex { $0.kind == kind } }
                .first
        }
    }

    private func spelling(of content: CellContent, style: Int) -> String? {
        switch content {
        case .text, .error: nil
        case .boolean(let isOn): isOn ? "TRUE" : "FALSE"
        case .number(let text, _, _): package.format(ofStyle: style).padded(text)
        case .moment(let serial, _):
            package.format(ofStyle: style).text(for: serial, in: package.dates)
        }
    }

    private static func requireOnlyAdditions(
        _ edits: Edits, storedCount: Int, layout: SheetLayout, facts: SheetFacts
    ) throws {
        let storedWidth = layout.columnCount(in: facts)
        let rowCount = edits.rows.count(stored: storedCount)
        let columnCount = edits.columns.count(stored: storedWidth)
        func isTaken(_ columns: Range<Int>, from row: Int) -> Bool {
            facts.columns[
                columns.shifted(by: layout.firstColumn).clamped(to: facts.columns.indices)
            ].contains { $0.lastRow >= row }
        }
        let refusal: String? =
            if !edits.rows.onlyAppends(to: storedCount) {
                tr(
                    "Deleting, inserting or moving rows would shift cells that a workbook's formulas, charts and formatting refer to. Rows can be cleared, or added at the end"
                )
            } else if !edits.columns.onlyAppends(to: storedWidth) {
                tr(
                    "Deleting, inserting or moving columns would shift cells that a workbook's formulas, charts and formatting refer to. Columns can be added at the end"
                )
            } else if rowCount > storedCount,
                isTaken(0..<columnCount, from: layout.firstRow + storedCount)
            {
                tr("New rows would go over the rows below the table")
            } else if columnCount > storedWidth, layout.region.hasNeighbours,
                isTaken(storedWidth..<columnCount + 1, from: layout.skippedRows)
            {
                tr("New columns would run into the cells beside the table")
            } else if rowCount > storedCount && layout.firstRow + rowCount > CellAddress.rowLimit
                || layout.firstColumn + columnCount > CellAddress.columnLimit
            {
                DataError.beyondSheet.description
            } else if !edits.names.isEmpty, layout.header.rowCount != 1 {
                tr("A sheet's columns can be named only if its header is one row")
            } else {
                nil
            }
        if let refusal { throw DataError.refused(refusal) }
    }
}
