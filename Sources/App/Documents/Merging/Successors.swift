import RowanCompare

/// Finds the added row that a removed one may have become, as when its key was edited.
struct Successors {
    /// For each removed row, the added one that stands where it stood.
    private(set) var inPlace: [Int: Int] = [:]

    private let comparison: Comparison
    /// The added rows, by their cells outside the key.
    private var byCells: [[String]: Int] = [:]
    private let columns: [ColumnPairing.Pair]

    /// `counter` is the place in the old table of a column that says nothing about a record.
    init(in comparison: Comparison, counter: Int?) throws {
        self.comparison = comparison
        columns =
            comparison.key.isEmpty
            ? [] : comparison.compared.filter { $0.old != nil && $0.old != counter }
        let removed = comparison.differences.filter { $0.kind == .removed }.compactMap(\.old)
        var last = -1
        for old in removed.sorted() {
            let new = (old == 0 ? -1 : comparison.pairing.newRow(of: old - 1) ?? last) + 1
            let isAdded =
                new < comparison.new.table.rowCount && comparison.pairing.oldRow(of: new) == nil
            last = isAdded ? new : new - 1
            if isAdded { inPlace[old] = new }
        }
        // One cell in common says too little about a row that is somewhere else.
        guard !removed.isEmpty, columns.count > 1 else { return }
        for row in comparison.differences.filter({ $0.kind == .added }).compactMap(\.new) {
            byCells[try cells(ofNew: row)] = row
        }
    }

    /// The row in its place if that has most of its other cells, or else one that has them all.
    func row(like old: Int) throws -> Int? {
        let batch = try comparison.old.rows.batch(of: old)
        let before = columns.map { batch.text(at: $0.old) }
        if let new = inPlace[old] {
            let filled = zip(before, try cells(ofNew: new)).filter { $0 != "" || $1 != "" }
            if filled.count(where: ==) * 2 > filled.count { return new }
        }
        return before.allSatisfy(\.isEmpty) ? nil : byCells[before]
    }

    /// By the removed rows that have one. No two have the same.
    func all() throws -> [Int: Int] {
        var found: [Int: Int] = [:]
        var taken = Set<Int>()
        for old in comparison.differences.filter({ $0.kind == .removed }).compactMap(\.old) {
            if let new = try row(like: old), taken.insert(new).inserted { found[old] = new }
        }
        return found
    }

    private func cells(ofNew row: Int) throws -> [String] {
        let batch = try comparison.new.rows.batch(of: row)
        return columns.map { batch.text(at: $0.new) }
    }
}
