import RowanExecution
import RowanSupport
import RowanTables
import Translation

// The changes that carry text from one cell to others.
extension NewCells {
    /// Gives each empty cell the last filled one before it, in the order of `rows`.
    package static func fillingDown(_ column: ColumnID, of rows: RowSubset, progress: WorkProgress)
        throws -> NewCells
    {
        let ascending = rows.ascendingRows
        let dictionary: ColumnDictionary
        do {
            dictionary = try ColumnDictionary(
                of: column, in: rows.table, rows: ascending, for: .caching(budget: .max),
                progress: progress.part(0, 0.7))
        } catch is OverBudget {
            throw DataError.refused(
                tr("%s has binary data, which cannot be filled down", rows.table.label(of: column)))
        }
        guard let codes = dictionary.codes?.values else { return NewCells([]) }
        // Each row's code becomes that of its new value, or `unchanged`.
        let unchanged = UInt32.max
        let isInOrder = rows.rows.isAscending
        var last = unchanged
        for position in rows.rows.indices {
            if position.isMultiple(of: 1 << 16) { try progress.checkCancellation() }
            let index = isInOrder ? position : ascending.count(before: rows.rows[position])
            if dictionary.values.withValue(Int(codes[index]), \.isBlank) {
                codes[index] = last
            } else {
                last = exchange(&codes[index], with: unchanged)
            }
        }
        var writer = CellWriter(order: rows.table.order)
        for index in ascending.indices where codes[index] != unchanged {
            try dictionary.values.withValue(Int(codes[index])) {
                guard !$0.isUnavailable else {
                    throw DataError.noResults(in: rows.table.label(of: column))
                }
                writer.set($0, row: ascending[index], column: 0)
            }
            try Limits.requireOneStep(cells: writer.written.cells, bytes: writer.written.bytes)
            if writer.written.cells.isMultiple(of: 4096) {
                try progress.part(0.7, 1).report(index, of: ascending.count)
            }
        }
        return withExtendedLifetime(dictionary) { NewCells([writer]) }
    }

    /// The values are the first pieces, the second pieces and so on.
    package static func splitting(
        _ column: ColumnID, of rows: RowSubset, at separator: String, progress: WorkProgress
    ) throws -> NewCells {
        guard !separator.isEmpty else {
            throw DataError.refused(tr("Splitting needs the text to split at"))
        }
        let (place, mark) = (try rows.table.requirePlace(of: column), Array(separator.utf8))
        let table = rows.table
        let cells = try NewCells(reading: [column], of: rows, progress: progress) {
            { rows, cells, writer in
                try cells.requireResults(in: rows, column: place, of: table)
                for row in rows where cells.kind(row: row, column: place) == .text {
                    let cell = cells[row, place]
                    var (start, count) = (0, 0)
                    while start <= cell.count {
                        guard count < Limits.splitColumns else {
                            throw DataError.refused(
                                tr(
                                    "Splitting makes at most %s, and “%s” has more pieces",
                                    Limits.splitColumns.counting(.columns),
                                    String(decoding: cell.prefix(400), as: UTF8.self).excerpt))
                        }
                        var end = start
                        while end < cell.count,
                            cell[end] != mark[0] || !cell[end...].starts(with: mark)
                        { end += 1 }
                        if end > start {
                            writer.set(.init(rebasing: cell[start..<end]), row: row, column: count)
                        }
                        if count == 1 { writer.count(cell, as: .note, row: row) }
                        start = end + mark.count
                        count += 1
                    }
                }
            }
        }
        guard cells[.note].count > 0, !cells.values.isEmpty else {
            throw DataError.refused(
                tr(
                    "No cell of %s has “%s” to split at", rows.table.label(of: column),
                    separator.excerpt))
        }
        return cells
    }

    /// Empty cells are passed over, so they leave no stray separator.
    package static func joining(
        _ columns: [ColumnID], of rows: RowSubset, with separator: String, progress: WorkProgress
    ) throws -> NewCells {
        let (places, mark) = (try columns.map(rows.table.requirePlace), Array(separator.utf8))
        let table = rows.table
        return try NewCells(reading: columns, of: rows, progress: progress) {
            var text: [UInt8] = []
            return { rows, cells, writer in
                for place in places { try cells.requireResults(in: rows, column: place, of: table) }
                for row in rows {
                    text.removeAll(keepingCapacity: true)
                    for place in places where !cells[row, place].isBlank {
                        if !text.isEmpty { text += mark }
                        text += cells[row, place]
                    }
                    if !text.isEmpty {
                        text.withUnsafeBufferPointer { writer.set($0, row: row, column: 0) }
                    }
                }
            }
        }
    }
}
