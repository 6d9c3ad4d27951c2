import RowanExecution
import RowanSupport
import RowanTables
import Translation

// The changes that take one cell at a time. The values are in the order of `columns`.
extension NewCells {
    /// Takes spaces of any kind, and line breaks, from both ends.
    package static func trimming(_ columns: [ColumnID], of rows: RowSubset, progress: WorkProgress)
        throws -> NewCells
    {
        try rewriting(columns, of: rows, progress: progress) { _ in
            { cell, _ in cell.withoutSpacesAround }
        }
    }

    package static func changing(
        _ columns: [ColumnID], of rows: RowSubset, to letterCase: LetterCase, progress: WorkProgress
    ) throws -> NewCells {
        var cells = try rewriting(columns, of: rows, onlyWords: true, progress: progress) { _ in
            let (mapper, mapped) = (CaseMapper(to: letterCase), Scratch())
            return { cell, _ in mapper.map(cell, into: &mapped.bytes) ? mapped.kept : cell }
        }
        cells.report(.misfit) {
            trn(
                "%s value is not text, and was left as it is: “%s”",
                "%s values are not text, and were left as they are, such as “%s”", count: $0,
                $0.grouped, $1)
        }
        return cells
    }

    /// Replaces whole cells.
    package static func replacing(
        _ replacements: [[UInt8]: [UInt8]], in column: ColumnID, of rows: RowSubset,
        progress: WorkProgress
    ) throws -> NewCells {
        try rewriting([column], of: rows, progress: progress) { _ in
            var (old, new) = (ValueTable(), [[UInt8]]())
            for (text, replacement) in replacements
            where text.withComposed({ old.number(of: $0) }) == new.count {
                new.append(replacement)
            }
            let scratch = Scratch()
            return { cell, _ in
                cell.withComposed(old.knownNumber).map { scratch.keep(new[$0]) } ?? cell
            }
        }
    }

    /// Writes each column's numbers, dates or times in one spelling. `columns` say how they are read now.
    package static func respelling(
        _ columns: [(id: ColumnID, column: Column)], of rows: RowSubset, as style: Respelling.Style,
        progress: WorkProgress
    ) throws -> NewCells {
        var cells = try rewriting(columns.map(\.id), of: rows, progress: progress) { index in
            let (respelling, scratch) = (
                Respelling(of: columns[index].column, as: style), Scratch()
            )
            return { cell, remark in
                guard !cell.isBlank, !respelling.isSpelledSo(cell) else { return cell }
                guard let text = respelling.text(for: cell) else {
                    remark = .misfit
                    return cell
                }
                remark = respelling.loss(in: cell)
                return scratch.keep(text.utf8)
            }
        }
        cells.report(.misfit) {
            trn(
                "%s cell does not fit its column, and was left as it is: “%s”",
                "%s cells do not fit their column, and were left as they are, such as “%s”",
                count: $0, $0.grouped, $1)
        }
        cells.report(.lostUnit) {
            trn(
                "%s number loses its currency or unit: “%s”",
                "%s numbers lose their currency or unit, such as “%s”", count: $0, $0.grouped, $1)
        }
        cells.report(.lostZone) {
            trn(
                "%s time gets an offset in place of its zone's name: “%s”",
                "%s times get an offset in place of their zone's name, such as “%s”", count: $0,
                $0.grouped, $1)
        }
        return cells
    }

    /// Returns a cell's new text, which has to last until the next call.
    private typealias Rewrite = (_ cell: UnsafeBufferPointer<UInt8>, _ remark: inout Finding.Kind?)
        ->
        UnsafeBufferPointer<UInt8>

    /// With `onlyWords`, it leaves the values whose letters are syntax, such as `true` or a nested list, as misfits.
    private static func rewriting(
        _ columns: [ColumnID], of rows: RowSubset, onlyWords: Bool = false, progress: WorkProgress,
        makeRewrite: @escaping @Sendable (_ index: Int) -> Rewrite
    ) throws -> NewCells {
        let places = try columns.map(rows.table.requirePlace)
        let isNested = places.map { rows.table.columns[$0].type == .nested }
        return try NewCells(reading: columns, of: rows, progress: progress) {
            let rewrites = places.indices.map(makeRewrite)
            return { rows, cells, writer in
                for (index, place) in places.enumerated() {
                    let rewrite = rewrites[index]
                    for row in rows where cells.kind(row: row, column: place) == .text {
                        let old = cells[row, place]
                        var remark: Finding.Kind?
                        let new = old.isEmpty ? old : rewrite(old, &remark)
                        if let remark { writer.count(old, as: remark, row: row) }
                        guard new.count != old.count || new.compare(old) != 0 else { continue }
                        if onlyWords,
                            isNested[index] && "[{".utf8.contains(old[0])
                                || cells.notation(row: row, column: place) == .bare
                        {
                            writer.count(old, as: .misfit, row: row)
                        } else {
                            writer.set(new, row: row, column: index)
                        }
                    }
                }
            }
        }
    }
}

/// Holds some bytes at one address until it is given others.
private final class Scratch {
    var bytes: [UInt8] = []
    private var sink = ByteSink()

    var kept: UnsafeBufferPointer<UInt8> {
        sink.count = 0
        sink.reserve(bytes.count)
        bytes.withUnsafeBufferPointer { _ = sink.put($0) }
        return sink.bytes
    }

    func keep(_ text: some Sequence<UInt8>) -> UnsafeBufferPointer<UInt8> {
        bytes.removeAll(keepingCapacity: true)
        bytes += text
        return kept
    }
}
