import RowanSupport
import RowanTables

extension NewCells {

    /// Returns a cell's new text, which has to last until the next call.
    package typealias Rewrite = (_ cell: UnsafeBufferPointer<UInt8>, _ remark: inout Finding.Kind?)
        ->
        UnsafeBufferPointer<UInt8>

    /// The cells that change when each is rewritten by itself. The values are in the order of `columns`.
    ///
    /// With `onlyWords`, it leaves the values whose letters are syntax, such as `true` or a nested list, as misfits.
    package static func rewriting(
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
final class Scratch {
    @exclusivity(unchecked) var bytes: [UInt8] = []
    @exclusivity(unchecked) private var sink = ByteSink()

    var kept: UnsafeBufferPointer<UInt8> {
        sink.count = 0
        sink.reserve(bytes.count)
        bytes.withUnsafeBufferPointer { sink.copy($0) }
        return sink.bytes
    }

    func keep(_ text: some Sequence<UInt8>) -> UnsafeBufferPointer<UInt8> {
        bytes.removeAll(keepingCapacity: true)
        bytes += text
        return kept
    }
}
