import RowanTables
import Translation

/// Gives a row for each piece of a column's cells, trimmed. Empty pieces give none, but every row stays at least once.
package struct SplitRows: Step {
    package static let name: String = "split-rows"
    package var column: ColumnID
    package var cut: Cut

    package init(_ column: ColumnID, by cut: Cut) {
        self.column = column
        self.cut = cut
    }

    package var takesScope: Bool { false }

    package func wording(in table: any Table) -> String? {
        tr("Split %s into rows at %s", table.label(of: column), cut.wording)
    }

    package func propose(in context: StepContext) throws -> Proposal {
        let table = try context.countedTable().onlyRecords
        let place = try table.requirePlace(of: column)
        _ = try Cutter(cut)
        var columns = table.columns.map(\.detached)
        columns[place] = Column(name: columns[place].name)
        columns[place].spelling.hasDecimalComma = table.writesDecimalComma
        let expansion = Expansion(place: place, cut: cut, width: columns.count)
        let long = try ExpandedTable(
            table, by: expansion, columns: columns, countedFrom: [column],
            progress: context.progress
        ) {
            let cutter = try Cutter(cut)
            return { rows, cells, counts in
                try cells.requireResults(in: rows, column: place, of: table)
                for row in rows {
                    try expansion.forEachPiece(ofRow: row, in: cells, with: cutter) { _ in
                        counts[row] += 1
                    }
                    counts[row] = max(counts[row], 1)
                }
            }
        }
        return Proposal(
            reshaping: table, into: try RetypedTable(long, inferringTypesAt: [place]),
            title: tr("Split a column into rows"))
    }

    private struct Expansion: RowExpansion {
        let place: Int
        let cut: Cut
        let width: Int

        func inputs(for columns: ColumnSet) -> ColumnSet { .all }

        func forEachPiece(
            ofRow row: Int, in cells: BatchCells, with cutter: Cutter,
            _ visit: (Cutter.Cell) -> Void
        ) throws {
            guard cells.kind(row: row, column: place) == .text else { return }
            try cutter.forEachPiece(of: cells[row, place]) { piece in
                if case let text = piece.withoutSpacesAround, !text.isEmpty { visit(text) }
            }
        }

        func expand(
            _ rows: Range<Int>, of cells: BatchCells, parts: (Int) -> Range<Int>,
            columns: ColumnSet, into assembler: inout BatchAssembler
        ) throws {
            let cutter = try Cutter(cut)
            for row in rows {
                let wanted = parts(row)
                var part = 0
                func addRow(with piece: Cutter.Cell, kind: Field.Kind = .text) {
                    defer { part += 1 }
                    guard wanted.contains(part) else { return }
                    for column in 0..<width {
                        if column == place {
                            assembler.add(piece, kind: kind)
                        } else {
                            assembler.copy(row: row, column: column, of: cells)
                        }
                    }
                    assembler.endRecord()
                }
                try forEachPiece(ofRow: row, in: cells, with: cutter) { addRow(with: $0) }
                let kind = cells.kind(row: row, column: place)
                if part == 0 {
                    addRow(
                        with: kind == .text ? .init(start: nil, count: 0) : cells[row, place],
                        kind: kind)
                }
            }
        }
    }
}
