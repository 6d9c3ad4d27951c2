import RowanTables
import Translation

/// A comparison's rows as a table. Its first column says what has happened to each.
package struct ComparisonTable: Table {
    package enum Layout: Sendable {
        /// A changed cell has its old text, `arrow` and its new text.
        case sideBySide
        /// A changed record takes two rows, so that every cell is just as its table has it.
        case twoRows
    }

    /// Its spaces do not break, which tells it from an arrow that a cell has of its own.
    package static let arrow: String = "\u{A0}→\u{A0}"
    private static let rowsPerBatch = 256

    package let comparison: Comparison
    package let rows: [Comparison.Row]
    package let schema: Schema
    private let layout: Layout

    package init(
        _ comparison: Comparison, kinds: Set<Comparison.Kind> = [.added, .removed, .changed],
        layout: Layout
    ) {
        self.comparison = comparison
        self.layout = layout
        let chosen =
            kinds == [.added, .removed, .changed]
            ? comparison.differences : comparison.rows(of: kinds)
        rows =
            layout == .sideBySide
            ? chosen : chosen.flatMap { $0.kind == .changed ? [$0, $0] : [$0] }
        let isChanging = Set(
            kinds.contains(.changed) && layout == .sideBySide ? comparison.compared : [])
        let columns = comparison.columns.pairs.map { pair in
            let own =
                pair.new.map { comparison.new.table.columns[$0] }
                ?? comparison.old.table.columns[pair.old ?? 0]
            var column = Column(
                name: comparison.name(of: pair),
                type: layout == .sideBySide && !isChanging.contains(pair) && own.type != .image
                    ? own.type : .text)
            column.spelling = own.spelling
            return column
        }
        schema = Schema([Column(name: layout == .sideBySide ? tr("Change") : "change")] + columns)
    }

    package var extent: Extent { .exactly(rows.count) }

    package func read(_ wanted: Range<Int>, columns: ColumnSet) throws -> RecordBatch {
        var builder = RecordBatch.Builder(firstRow: wanted.lowerBound, cellLimit: columns.cellLimit)
        var unchanged = RecordBatch(firstRow: 0)
        for index in wanted.prefix(Self.rowsPerBatch) {
            let row = rows[index]
            var (before, after) =
                try row.kind == .unchanged ? (nil, nil) : comparison.cells(of: row)
            if row.kind == .unchanged, let new = row.new {
                if !unchanged.rows.contains(new) {
                    unchanged = try comparison.new.table.batch(
                        containing: new, cellLimit: columns.cellLimit)
                }
                after = unchanged
            }
            var title = layout == .sideBySide ? row.kind.title : row.kind.rawValue
            if layout == .twoRows, row.kind == .changed {
                let isSecond = index > 0 && rows[index - 1].new == row.new
                title = isSecond ? "changed to" : "changed from"
                if isSecond { before = nil } else { after = nil }
            }
            try builder.addCell(title)
            let changed = Set(
                before.flatMap { before in
                    after.map { comparison.changedColumns(from: before, to: $0) }
                } ?? [])
            for pair in comparison.columns.pairs {
                if changed.contains(pair) {
                    // Both halves must fit in what is shown of a cell.
                    let old = String(
                        decoding: (before?.text(at: pair.old) ?? "").utf8.prefix(
                            columns.cellLimit / 3), as: UTF8.self)
                    try builder.addCell(old + Self.arrow + (after?.text(at: pair.new) ?? ""))
                } else if let after, let place = pair.new, let new = row.new {
                    try builder.copyCell(of: after, row: new, column: place)
                } else if let before, let place = pair.old, let old = row.old {
                    try builder.copyCell(of: before, row: old, column: place)
                } else {
                    try builder.endCell()
                }
            }
            builder.endRecord()
        }
        return builder.batch
    }
}

extension Comparison.Kind {
    /// With a sign, so that it does not take colour to tell them apart.
    package var title: String {
        switch self {
        case .added: "+ " + tr("added")
        case .removed: "− " + tr("removed")
        case .changed: "≠ " + tr("changed")
        case .unchanged: ""
        }
    }
}
