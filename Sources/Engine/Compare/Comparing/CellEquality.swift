import RowanExecution
import RowanTables

/// When a cell of one table is the same as a cell of another.
package enum CellEquality: Equatable, Sendable {
    /// By their text. An empty cell equals a null.
    case text
    /// By what they stand for, where both columns hold numbers, dates, times or flags. It is for two formats, which
    /// spell one value differently.
    case value
    /// By their text, and a null, an empty text and a blob are three things.
    case kind
    /// As `kind`, and a text is not a number or a date.
    case storage
    /// As `storage`, and a null is not a missing member.
    case notation

    package var tellsKinds: Bool { self != .text && self != .value }

    package var hasNotations: Bool { self == .storage || self == .notation }
}

/// One of two columns whose cells are compared.
package struct ComparedColumn: Sendable {
    /// What can differ between two cells that have the same text.
    private enum Form: UInt64 {
        case plain, emptyText, null, blob, bare, unavailable
    }

    /// Nil stands for a column that the table lacks, whose cells are all missing.
    package let place: Int?
    /// Both columns hash their cells with it.
    let salt: UInt64
    private let equality: CellEquality
    /// Its own reader and then the other column's, if cells are compared by value.
    private let readers: [CellReader]

    package typealias Pair = (old: ComparedColumn, new: ComparedColumn)

    package static func pair(
        _ oldPlace: Int?, of old: any Table, with newPlace: Int?, of new: any Table,
        by equality: CellEquality
    ) throws -> Pair {
        var readers: [CellReader] = []
        if equality == .value, let oldPlace, let newPlace {
            readers = try Self.readers(of: (old, oldPlace), and: (new, newPlace))
        }
        let salt = UInt64.random(in: .min ... .max) | 1
        return (
            ComparedColumn(place: oldPlace, salt: salt, equality: equality, readers: readers),
            ComparedColumn(
                place: newPlace, salt: salt, equality: equality, readers: readers.reversed())
        )
    }

    /// The same column in another version of its table.
    func at(_ place: Int) -> ComparedColumn {
        ComparedColumn(place: place, salt: salt, equality: equality, readers: readers)
    }

    /// Whether a hash of the text is all that `contentHash` and `formHash` come to in these cells.
    func isPlain(in cells: BatchCells) -> Bool {
        readers.isEmpty && cells.kinds.isEmpty && (equality == .text || equality == .value)
    }

    /// A hash of the cell's value, or else of its text. It is zero for an empty cell.
    package func contentHash(row: Int, in cells: BatchCells) -> UInt64 {
        let cell = cells[row, place ?? -1]
        guard let key = value(of: cell) else { return cell.hash(salt: salt) }
        return withUnsafeBytes(of: key) {
            $0.assumingMemoryBound(to: UInt8.self).hash(salt: salt ^ 2)
        }
    }

    /// What has to be added to `contentHash` to tell all unequal cells apart. It is zero for a missing cell.
    func formHash(row: Int, in cells: BatchCells) -> UInt64 {
        let form = form(row: row, in: cells)
        guard form != .plain else { return 0 }
        return withUnsafeBytes(of: form.rawValue) {
            $0.assumingMemoryBound(to: UInt8.self).hash(salt: salt ^ 4)
        }
    }

    /// Each batch has one row.
    package func isSame(in own: RecordBatch, as other: ComparedColumn, in others: RecordBatch)
        -> Bool
    {
        own.withCells { cells in
            others.withCells { otherCells in
                guard
                    form(row: own.firstRow, in: cells)
                        == other.form(row: others.firstRow, in: otherCells)
                else { return false }
                let cell = cells[own.firstRow, place ?? -1]
                let otherCell = otherCells[others.firstRow, other.place ?? -1]
                if let key = value(of: cell) { return key == other.value(of: otherCell) }
                return cell.count == otherCell.count && cell.compare(otherCell) == 0
            }
        }
    }

    /// None unless both columns hold the same kind of value.
    private static func readers(
        of old: (table: any Table, place: Int), and new: (table: any Table, place: Int)
    )
        throws -> [CellReader]
    {
        let columns = [old.table.columns[old.place], new.table.columns[new.place]]
        if columns.allSatisfy({ $0.type == .toggle }) { return columns.map(CellReader.init) }
        guard columns.allSatisfy({ $0.type.isMeasured || $0.profile.lookalike != nil }) else {
            return []
        }
        var before = try JoinedColumn(old.table.columnIDs[old.place], of: old.table)
        var after = try JoinedColumn(new.table.columnIDs[new.place], of: new.table)
        // Where both write their units, $5 must differ from €5.
        guard before.holdsSameKind(as: after), !before.hasUnits || !after.hasUnits else {
            return []
        }
        if !before.settleDoubt(by: after) { _ = after.settleDoubt(by: before) }
        return [before.column, after.column].map(CellReader.init)
    }

    /// What a cell stands for. Nil if it is compared as text, as a code such as 007 is.
    private func value(of cell: UnsafeBufferPointer<UInt8>) -> TypedKey? {
        for reader in readers {
            guard let key = reader.key(for: cell) else { continue }
            return reader.number(in: cell)?.hasLeadingZero == true ? nil : key
        }
        return nil
    }

    private func form(row: Int, in cells: BatchCells) -> Form {
        guard let place, let index = cells.cell(row: row, column: place) else { return .plain }
        if cells[index].isUnavailable { return .unavailable }
        guard equality.tellsKinds else { return .plain }
        switch (cells.kind(ofCell: index), cells.notation(row: row, column: place)) {
        // A database fills a new column with nulls, so there they stand for missing cells.
        case (.null, _): return equality == .notation ? .null : .plain
        case (.blob, _): return .blob
        case (.text, .absent): return .plain
        case (.text, .bare) where equality.hasNotations: return .bare
        case (.text, _): return cells[index].isEmpty ? .emptyText : .plain
        }
    }
}
