import RowanExecution
import RowanSupport
import RowanTables
import Translation

/// Makes any number of rows of each row of a table.
protocol RowExpansion: Sendable {
    /// The columns of the table that it reads, to give some of its own.
    func inputs(for columns: ColumnSet) -> ColumnSet
    /// Adds some of the new rows. `parts` gives, for each row of the table, which of those that it makes are wanted.
    func expand(
        _ rows: Range<Int>, of cells: BatchCells, parts: (Int) -> Range<Int>, columns: ColumnSet,
        into assembler: inout BatchAssembler) throws
}

/// The rows that an expansion makes of a table. They are worked out as they are read, so only their numbers take memory.
struct ExpandedTable<Expansion: RowExpansion>: Table {
    /// About how many cells one read gives.
    private static var batchCells: Int { 1 << 16 }

    let schema: Schema
    private let base: any Table
    private let expansion: Expansion
    /// For each row of the base, the first that it makes, and then the number of them all.
    private let starts: SharedBuffer<UInt32>

    /// `makeCounter` gives each thread what says how many rows some rows of the base make.
    init(
        _ base: any Table, by expansion: Expansion, columns: [Column],
        countedFrom inputs: [ColumnID], progress: WorkProgress,
        makeCounter:
            @escaping @Sendable () throws -> (
                _ rows: [Int], _ cells: BatchCells, _ counts: UnsafeMutableBufferPointer<UInt32>
            ) throws -> Void
    ) throws {
        guard columns.count <= Limits.columns else { throw DataError.tooManyColumns }
        try base.requireQueryable()
        let starts = try SharedBuffer<UInt32>(count: base.rowCount + 1)
        _ = try NewCells(
            reading: inputs, of: RowSubset(base, scanning: .range(0..<base.rowCount)),
            progress: progress
        ) {
            let count = try makeCounter()
            return { rows, cells, _ in try count(rows, cells, starts.values) }
        }
        let values = starts.values
        var total = 0
        for row in values.indices {
            total += Int(exchange(&values[row], with: UInt32(truncatingIfNeeded: total)))
            guard total < Limits.reshapedRows else {
                throw DataError.refused(
                    tr("The new table would have more than %s", Limits.reshapedRows.counting(.rows))
                )
            }
        }
        self.base = base
        self.expansion = expansion
        self.starts = starts
        schema = Schema(
            columns.withDistinctNames, hasHeader: columns.contains { !$0.name.isEmpty },
            encoding: base.schema.encoding)
    }

    var extent: Extent { .exactly(Int(starts.values[starts.count - 1])) }

    func read(_ wanted: Range<Int>, columns: ColumnSet) throws -> RecordBatch {
        let starts = starts.values
        func maker(of row: Int) -> Int { starts.indices.dropLast().lastValue { starts[$0] <= row } }
        let most = Self.batchCells / max(self.columns.count, 1) + 1
        let asked =
            (wanted.lowerBound..<max(min(wanted.upperBound, rowCount), wanted.lowerBound + 1))
            .prefix(most)
        let batch = try base.read(
            maker(of: asked.lowerBound)..<maker(of: asked.upperBound - 1) + 1,
            columns: expansion.inputs(for: columns))
        let held =
            Int(
                starts[batch.rows.lowerBound])..<Int(
                starts[min(batch.rows.upperBound, base.rowCount)])
        // Whoever cuts cells short is showing them, and is as likely to want the rows above next.
        let rows =
            (columns.cellLimit == .max ? asked : asked.lowerBound - 128..<asked.lowerBound + 384)
            .clamped(to: held)
        return try batch.withCells { cells in
            var assembler = BatchAssembler(
                expectedBytes: 2 * cells.text.count, expectedCells: rows.count * self.columns.count)
            try expansion.expand(
                maker(of: rows.lowerBound)..<maker(of: rows.upperBound - 1) + 1, of: cells,
                parts: {
                    rows.clamped(to: Int(starts[$0])..<Int(starts[$0 + 1])).shifted(
                        by: -Int(starts[$0]))
                }, columns: columns, into: &assembler)
            return assembler.batch(firstRow: rows.lowerBound, cellLimit: columns.cellLimit)
        }
    }
}

extension Column {
    /// The same for a new table, without what ties it to the old one.
    var detached: Column {
        var column = self
        column.foreignKey = nil
        column.keyPath = []
        return column
    }
}

extension [Column] {
    /// A name that an earlier column has gets a number after it.
    fileprivate var withDistinctNames: [Column] {
        var taken = Set<String>()
        return map { old in
            var column = old
            var number = 1
            while !old.name.isEmpty, !taken.insert(column.name).inserted {
                number += 1
                column.name = "\(old.name) (\(number))"
            }
            return column
        }
    }
}

/// A table with other descriptions of its columns.
struct RetypedTable: Table {
    let schema: Schema
    private let table: any Table

    /// The column at `place` gets the type that a sample of its cells suggests. Where they leave its spelling open, it keeps that.
    init(_ table: any Table, inferringTypesAt places: [Int]) throws {
        self.table = table
        let sample = try table.sampled()
        var columns = table.columns
        for place in places {
            columns[place] = columns[place].typed(
                by: try sample.sample(ofColumnAt: place), number: place + 1)
        }
        schema = Schema(columns, hasHeader: table.schema.hasHeader, encoding: table.schema.encoding)
    }

    var extent: Extent { table.extent }

    func read(_ rows: Range<Int>, columns: ColumnSet) throws -> RecordBatch {
        try table.read(rows, columns: columns)
    }
}
