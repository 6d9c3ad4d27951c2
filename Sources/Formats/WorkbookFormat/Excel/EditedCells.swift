import RowanEdits
import RowanFormatKit
import RowanSupport
import RowanTables
import Translation

/// What a save writes into one sheet once its rows and columns have moved: the new texts, and how each is stored.
struct EditedCells {
    let change: SheetChange
    /// Those that are given a value. All addresses here are the new ones.
    private(set) var cells = SheetCells()
    /// The cells that get a formula which they did not have.
    let filled: SheetCells
    var notations: CellNotations = [:]
    /// These cells must be text, whatever they look like.
    private var nameRanges: [CellRange] = []
    private let table: EditedTable
    private let references: ReferenceMover
    private let package: ExcelPackage
    private var batch = RecordBatch(firstRow: 0)

    /// It throws for edits that a workbook cannot take without harm.
    init(
        _ table: EditedTable, as change: SheetChange, package: ExcelPackage,
        references: ReferenceMover
    ) throws {
        self.table = table
        self.change = change
        self.package = package
        self.references = references
        try change.requireMovable()
        filled = change.filledCells()
        let copies = RangeSet(
            change.addedRecords.filter { RecordID(number: $0.lowerBound).storedRow != nil })
        for (place, id) in table.columnIDs.enumerated() {
            let rows = table.rows(of: table.edits.values(in: id).numbers.union(copies)).ranges
            cells.insert(
                RangeSet(rows.map { $0.shifted(by: layout.firstRow) }),
                column: place + layout.firstColumn)
            if table.edits.names[id] != nil, layout.header.rowCount > 0 {
                cells.insert(
                    layout.firstRow - 1..<layout.firstRow, column: place + layout.firstColumn)
            }
        }
        cells = cells.subtracting(filled)
        for range in facts.formulas.arrays where change.replaced.first(in: range) != nil {
            throw DataError.refused(
                tr("The cells %s hold one array formula, and cannot be changed one by one", range))
        }
        for range in facts.mergedRanges.compactMap({ change.move.range($0) })
        where cells.first(in: range, exception: range.first) != nil {
            try dropCells(coveredBy: range)
        }
    }

    var layout: SheetLayout { change.layout }
    var facts: SheetFacts { change.facts }

    /// All that may have to be written. An added record's empty cells are among them, for their borders and their formats.
    var written: SheetCells {
        let added = RangeSet(change.move.rows.additions.map(\.lines))
        return change.move.columns.new.reduce(into: cells.union(filled)) {
            $0.insert(added, column: $1)
        }
    }

    /// For one of the `filled` cells.
    func formula(at cell: CellAddress) throws -> Formula? {
        try change.formula(of: table.record(at: cell.row - layout.firstRow), in: id(of: cell)).map {
            try references.formula(
                $0.formula, inSheet: change.sheet, from: $0.model, to: cell, filling: .copy)
        }
    }

    /// The style that an added record's cell takes from its neighbours, or an added column's name from the one beside it.
    func inheritedStyle(at cell: CellAddress) -> Int? {
        guard change.move.origin(of: cell) == nil else { return nil }
        guard cell.row < layout.firstRow else {
            return change.style(of: table.record(at: cell.row - layout.firstRow), in: id(of: cell))
        }
        return change.move.columns.model(of: cell.column).flatMap {
            facts.styles.style(at: CellAddress(row: cell.row, column: $0), from: cell.row)
        }
    }

    /// Visits what each record has in a column after the edits.
    func forEachText(inColumn column: Int, _ visit: (String) -> Void) throws {
        let place = column - layout.firstColumn
        try table.forEachBatch(in: 0..<table.rowCount, columns: ColumnSet([table.columnIDs[place]]))
        { rows, cells in
            for row in rows { visit(String(decoding: cells[row, place], as: UTF8.self)) }
        }
    }

    /// The sheet's tables, with the names that the edits give. In `archive` their ranges have been moved.
    mutating func updatedTables(in archive: ZipArchive, graph: () throws -> FormulaGraph) throws
        -> [ExcelTable]
    {
        var tables = try package.tables(inSheet: change.sheet, of: archive)
        for index in tables.indices {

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
            && (!isStored(cell) || hasValues(inColumnOf: cell))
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
            && (isStored(cell) ? !hasValues(inColumnOf: cell) : column.type == .text)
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
            if case .number = content, showsOtherUnit(than: text, style: own) { break }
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

    /// Whether a text is an amount that stays text for its unit's sake.
    func isAmount(_ text: String, at cell: CellAddress, unsuitedTo style: Int) -> Bool {
        let column = self.column(of: cell)
        return column.type.isNumber && text.withBytes(CellReader(column).number) != nil
            && showsOtherUnit(than: text, style: style)
    }

    /// Whether a style would show dollars as euros, say.
    private func showsOtherUnit(than text: String, style: Int) -> Bool {
        guard let unit = text.withBytes(\.unit).nonEmpty else { return false }
        return !["", unit].contains(NumberLook.unit(ofCode: package.format(ofStyle: style).code))
    }

    private func column(of cell: CellAddress) -> Column {
        table.columns[cell.column - layout.firstColumn]
    }

    /// Whether the cell is in a column that the table had.
    private func isStored(_ cell: CellAddress) -> Bool {
        id(of: cell).storedPlace != nil
    }

    private func id(of cell: CellAddress) -> ColumnID {
        table.columnIDs[cell.column - layout.firstColumn]
    }

    /// Whether any stored record has something other than text there.
    private func hasValues(inColumnOf cell: CellAddress) -> Bool {
        id(of: cell).storedPlace.flatMap {
            facts.columns.dropFirst($0 + layout.firstColumn).first?.lastValueRow
        } ?? -1 >= layout.firstRow
    }

    /// A merged range shows only its first cell, so the others are not written. They can be emptied, or be given what the
    /// first has, as when their whole column is cleaned.
    private mutating func dropCells(coveredBy range: CellRange) throws {
        let isInTable =
            range.first.row >= layout.firstRow
            && change.move.columns.new.contains(range.first.column)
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
}
