import RowanTables
import Translation

/// What differs between two tables. The order of rows and columns is no difference.
package struct Comparison: Sendable {
    package struct Options: Equatable, Sendable {
        /// Places in the old table. Nil has it guessed, and none matches whole rows.
        package var key: [Int]?
        /// By their names in either table.
        package var ignored: Set<String> = []
        /// Whether a value in an added column makes its row a changed one.
        package var countsAddedColumns: Bool = false
        package var equality: CellEquality = .text
        /// Whether rows that repeat are told apart by their neighbours, so that none seems to have moved.
        package var alignsRepeats: Bool = false
        /// The place in the old table of a column that numbers the rows anew. No rows are matched by it.
        package var counter: Int?

        package init(key: [Int]? = nil) { self.key = key }
    }

    package enum Kind: String, CaseIterable, Sendable {
        case added, removed, changed, unchanged
    }

    /// A record by its row in each table.
    package struct Row: Sendable {
        package let kind: Kind
        private let oldRow: UInt32
        private let newRow: UInt32

        init(_ kind: Kind, old: Int?, new: Int?) {
            self.kind = kind
            oldRow = UInt32(old ?? 0)
            newRow = UInt32(new ?? 0)
        }

        package var old: Int? { kind == .added ? nil : Int(oldRow) }

        package var new: Int? { kind == .removed ? nil : Int(newRow) }

        package var reversed: Row {
            Row(kind == .added ? .removed : kind == .removed ? .added : kind, old: new, new: old)
        }
    }

    /// One of the two tables, with copies of its rows that differ.
    package struct Side: Sendable {
        package let table: any Table
        package let rows: RowStore
    }

    package internal(set) var old: Side
    package internal(set) var new: Side
    package internal(set) var columns: ColumnPairing
    package internal(set) var pairing: RowPairing
    package internal(set) var key: [ColumnPairing.Pair]
    /// The columns whose cells count, without the key's.
    package internal(set) var compared: [ColumnPairing.Pair]
    /// In the new table's order, with each removed row after the one that it followed.
    package internal(set) var differences: [Row] = []
    /// What the user has to be told.
    package var findings: [Finding] = []
    /// How the cells of each pair of columns are compared.
    var readings: [ColumnPairing.Pair: ComparedColumn.Pair]
    /// The rows of the new table that are paired with one that differs.
    var changedRows: RowBits

    package func count(of kind: Kind) -> Int {
        kind == .unchanged
            ? new.table.rowCount - count(of: .added) - count(of: .changed)
            : differences.count { $0.kind == kind }
    }

    package var addedColumns: [ColumnPairing.Pair] { columns.pairs.filter { $0.old == nil } }

    package var removedColumns: [ColumnPairing.Pair] { columns.pairs.filter { $0.new == nil } }

    /// A table with no header has no names to differ.
    package var renamedColumns: [ColumnPairing.Pair] {
        old.table.schema.hasHeader && new.table.schema.hasHeader
            ? columns.common.filter { oldName(of: $0) != name(of: $0) } : []
    }

    package var hasRepeatedKeys: Bool {
        !key.isEmpty && pairing.repeatedOld.count + pairing.repeatedNew.count > 0
    }

    package var isSame: Bool {
        differences.isEmpty && addedColumns.isEmpty && removedColumns.isEmpty
            && renamedColumns.isEmpty
    }

    /// The name that it has now, or else had. One with none goes by its number.
    package func name(of column: ColumnPairing.Pair) -> String {
        column.new.map { Self.name(at: $0, in: new.table) } ?? oldName(of: column)
    }

    package func oldName(of column: ColumnPairing.Pair) -> String {
        column.old.map { Self.name(at: $0, in: old.table) } ?? ""
    }

    /// A sentence for each column that was added, removed, renamed or moved.
    package var columnChanges: [String] {
        addedColumns.map { tr("Column added: %s", name(of: $0).excerpt) }
            + removedColumns.map { tr("Column removed: %s", name(of: $0).excerpt) }
            + renamedColumns.map {
                tr("Column renamed: %s → %s", oldName(of: $0).excerpt, name(of: $0).excerpt)
            }
            + columns.moved.map { tr("Column moved: %s", name(of: $0).excerpt) }
    }

    /// The cells of a row that differs, in each table that has it.
    package func cells(of row: Row) throws -> (old: RecordBatch?, new: RecordBatch?) {
        (try row.old.map(old.rows.batch), try row.new.map(new.rows.batch))
    }

    package func changedColumns(from before: RecordBatch, to after: RecordBatch) -> [ColumnPairing
        .Pair]
    {
        (key + compared).filter { !isSame($0, in: before, and: after) }
    }

    /// Whether one column has the same cell in a row of the old table and a row of the new.
    package func isSame(
        _ column: ColumnPairing.Pair, in before: RecordBatch, and after: RecordBatch
    ) -> Bool {
        readings[column].map { $0.old.isSame(in: before, as: $0.new, in: after) } ?? true
    }

    /// The changes that lead back from the new table to the old.
    package var reversed: Comparison {
        var result = self
        swap(&result.old, &result.new)
        result.columns = columns.reversed
        result.pairing = pairing.reversed
        result.readings = Dictionary(
            uniqueKeysWithValues: readings.map { ($0.reversed, ($1.new, $1.old)) })
        result.key = key.map(\.reversed)
        result.compared = compared.map(\.reversed)
        result.changedRows = RowBits(count: old.table.rowCount)
        changedRows.forEachRow { row in
            pairing.oldRow(of: row).map { result.changedRows.insert($0) }
        }
        result.differences = result.rows(of: [.added, .removed, .changed])
        return result
    }

    /// In the order of `differences`.
    package func rows(of kinds: Set<Kind>) -> [Row] {
        var rows: [Row] = []
        let oldCount = old.table.rowCount
        let wanted = Kind.allCases.map(kinds.contains)
        var isFollowedByRemoved = RowBits(count: new.table.rowCount)
        func addRemoved(from start: Int) {
            for row in start..<oldCount {
                guard wanted[1], pairing.newRow(of: row) == nil else { return }
                rows.append(Row(.removed, old: row, new: nil))
            }
        }
        for row in pairing.unpairedOld where row > 0 {
            pairing.newRow(of: Int(row) - 1).map { isFollowedByRemoved.insert($0) }
        }
        addRemoved(from: 0)
        for row in 0..<new.table.rowCount {
            let partner = pairing.oldRow(of: row)
            let (kind, index): (Kind, Int) =
                partner == nil
                ? (.added, 0) : changedRows.contains(row) ? (.changed, 2) : (.unchanged, 3)
            if wanted[index] { rows.append(Row(kind, old: partner, new: row)) }
            if let partner, isFollowedByRemoved.contains(row) { addRemoved(from: partner + 1) }
        }
        return rows
    }

    package static func name(at place: Int, in table: any Table) -> String {
        table.columns[place].name.isEmpty ? "#\(place + 1)" : table.columns[place].name
    }
}

extension ColumnPairing.Pair {
    package var reversed: ColumnPairing.Pair { ColumnPairing.Pair(old: new, new: old) }
}
