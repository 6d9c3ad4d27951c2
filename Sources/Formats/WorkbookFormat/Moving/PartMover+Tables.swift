import RowanSupport
import Translation

extension PartMover {
    /// For the part of an Excel table. `newName` gives the header of an added column, and `isNamed` tells whether a formula names an old one.
    mutating func moveTable(newName: (_ column: Int) -> String, isNamed: (String) throws -> Bool)
        throws
    {
        guard let table = ExcelTable(part), let root = part.elements.first else { return }
        let old = table.range
        let firstRow = old.first.row + (table.header == nil ? 0 : 1)
        var new = old
        if let move {
            new = try range(of: table, after: move)
            set("ref", of: root, to: new == old ? root["ref"] ?? "" : new.description)
            if new.rows.count > old.rows.count { part.set(["insertRow": nil], of: root) }
            if table.hasTotals, move.rows.position(of: old.rows.upperBound - 1) == nil {
                part.set(["totalsRowCount": nil], of: root)
            }
        }
        var formulas: [Int: String] = [:]
        for (element, column) in zip(part.all("tableColumn"), old.columns) {
            guard let newColumn = move == nil ? column : move?.columns.position(of: column) else {
                continue
            }
            for holder in part.elements(in: element) where holder.name.hasSuffix("Formula") {
                let isTotal = holder.name == "totalsRowFormula"
                let cell = CellAddress(
                    row: isTotal ? old.rows.upperBound - 1 : firstRow, column: column)
                let target = CellAddress(
                    row: isTotal
                        ? new.rows.upperBound - 1 : firstRow - old.first.row + new.first.row,
                    column: newColumn)
                formulas[holder.index] = try references.formula(
                    FormulaParser.parse(holder.text.utf8, at: cell), inSheet: sheet, from: cell,
                    to: target, filling: isTotal ? .none : .copy
                ).text(at: target)
            }
        }
        guard let columns = move?.columns,
            new.columns.map(columns.origin) != old.columns.map({ $0 })
        else {
            for (index, text) in formulas { setText(of: part.elements[index], to: text) }
            return try moveAll()
        }
        try moveColumns(
            of: table, to: new.columns, by: columns, formulas: formulas, newName: newName,
            isNamed: isNamed)
        try moveAll()
    }

    private func range(of table: ExcelTable, after move: SheetMove) throws -> CellRange {
        let old = table.range
        let totals = table.hasTotals ? move.rows.position(of: old.rows.upperBound - 1) : nil
        guard var new = move.range(old, stretches: true), let columns = move.tableColumns(for: old),
            new.rows.count > (table.header == nil ? 0 : 1) + (totals == nil ? 0 : 1)
        else {
            throw DataError.refused(
                tr("The table “%s” has to keep at least one row and one column", table.name.excerpt)
            )
        }
        guard !move.breaks(old), totals == nil || totals == new.rows.last,
            table.header == nil || move.rows.position(of: old.first.row) == new.first.row
        else {
            throw DataError.refused(
                tr(
                    "This would take apart the table “%s”, or move its header or its totals",
                    table.name.excerpt))
        }
        new.columns = columns
        return new
    }

    private mutating func moveColumns(
        of table: ExcelTable, to lines: Range<Int>, by columns: AxisMove, formulas: [Int: String],
        newName: (Int) -> String, isNamed: (String) throws -> Bool
    ) throws {
        let old = part.all("tableColumn")
        guard let list = part.all("tableColumns").first, old.count == table.range.columns.count,
            part.elements[0]["tableType"] ?? "worksheet" == "worksheet"
        else {
            throw DataError.refused(
                tr(
                    "The columns of the table “%s” come from a query. Change them in a spreadsheet",
                    table.name.excerpt))
        }
        for (name, column) in zip(table.columnNames, table.range.columns)
        where try columns.position(of: column) == nil && isNamed(name) {
            throw table.namedInFormulas(name)
        }
        let origins = lines.map { columns.origin(of: $0).map { $0 - table.range.first.column } }
        let names = zip(lines, origins).map { line, origin in
            origin.flatMap { table.columnNames.dropFirst($0).first } ?? newName(line)
        }
        try table.requireUsable(names)
        let firstID =
            (old.compactMap { $0["id"].flatMap { Int32($0) } }.max().map(Int.init) ?? 0) + 1
        let start = list.startTag.lowerBound
        part.replace(list) { [part] bytes in
            var result = XMLText.tag(
                Array(bytes.prefix(list.startTag.count)), setting: ["count": String(lines.count)])
            for (place, origin) in origins.enumerated() {
                guard let element = origin.flatMap({ old.dropFirst($0).first }) else {
                    let name = XMLText.escaped(ExcelTable.encoded(names[place]))
                    result +=
                        #"<\#(list.prefix)tableColumn id="\#(firstID + place)" name="\#(name)"/>"#
                        .utf8
                    continue
                }
                var next = element.startTag.lowerBound
                for holder in part.elements(in: element) where !holder.endTag.isEmpty {
                    guard let text = formulas[holder.index] else { continue }
                    result +=
                        bytes[next - start..<holder.startTag.upperBound - start]
                        + XMLText.escaped(text).utf8
                    next = holder.endTag.lowerBound
                }
                result += bytes[next - start..<element.endTag.upperBound - start]
            }
            return result + bytes.suffix(list.endTag.count)
        }
    }
}

extension SheetMove {
    /// The columns of an Excel table. One that is the edited table also takes in those that are added at its edges.
    func tableColumns(for range: CellRange) -> Range<Int>? {
        columns.range(range.columns, stretches: range.rows.contains(rows.old.lowerBound)).lines
    }
}
