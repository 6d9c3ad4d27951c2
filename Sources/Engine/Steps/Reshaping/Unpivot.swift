import RowanExecution
import RowanSupport
import RowanTables
import Translation

/// Makes a wide table long: it keeps some columns, and gives a row for each other cell that is not empty.
package struct Unpivot: Step {
    package static let name: String = "unpivot"
    /// The others are unpivoted, so a column that a later file adds is too.
    package var kept: [ColumnID]
    /// What the two new columns are called.
    package var names: String
    package var values: String

    package init(keeping kept: [ColumnID], names: String = "name", values: String = "value") {
        self.kept = kept
        self.names = names
        self.values = values
    }

    package var takesScope: Bool { false }

    package func wording(in table: any Table) -> String? {
        kept.isEmpty ? tr("Unpivot all columns") : tr("Unpivot all but %s", table.labels(of: kept))
    }

    package func propose(in context: StepContext) throws -> Proposal {
        let table = try context.countedTable().onlyRecords
        let keptPlaces = try kept.map(table.requirePlace)
        let places = Set(table.columns.indices).subtracting(keptPlaces).sorted()
        guard !places.isEmpty else {
            throw DataError.refused(tr("Every column is kept, so there is nothing to unpivot"))
        }
        let columns = places.map { table.columns[$0] }
        var value = Column(name: values)
        let model =
            columns.first(where: \.profile.provesSpelling) ?? columns.first(
                where: \.type.isMeasured) ?? value
        value.spelling = model.spelling
        var titles = ByteStrings()
        for place in places {
            titles.append(table.columns[place].name.nonEmpty ?? tr("Column %s", place + 1))
        }
        let conversions = columns.map { Conversion(from: $0, to: model) }
        let expansion = Expansion(
            kept: keptPlaces.reduce(into: []) { $0.extend(with: $1..<$1 + 1) }, places: places,
            titles: titles,
            conversions: conversions.contains { $0 != nil } ? conversions : [])
        let long = try ExpandedTable(
            table, by: expansion,
            columns: keptPlaces.map { table.columns[$0].detached } + [Column(name: names), value],
            countedFrom: places.map { table.columnIDs[$0] }, progress: context.progress
        ) {
            { rows, cells, counts in
                for row in rows { counts[row] = UInt32(places.count { !cells[row, $0].isBlank }) }
            }
        }
        var proposal = Proposal(
            reshaping: table,
            into: try RetypedTable(long, inferringTypesAt: [kept.count, kept.count + 1]),
            title: tr("Unpivoted %s", places.count.counting(.columns)))
        if case let count = table.rowCount * places.count - long.rowCount, count > 0 {
            proposal.findings = [
                Finding(
                    .note,
                    trn(
                        "%s empty cell gives no row", "%s empty cells give no rows", count: count,
                        count.grouped), count: count)
            ]
        }
        return proposal
    }

    private struct Expansion: RowExpansion {
        /// The places of the kept columns, in runs of neighbours.
        let kept: [Range<Int>]
        let places: [Int]
        let titles: ByteStrings
        /// Empty if all the columns are spelled alike.
        let conversions: [Conversion?]

        func inputs(for columns: ColumnSet) -> ColumnSet { .all }

        func expand(
            _ rows: Range<Int>, of cells: BatchCells, parts: (Int) -> Range<Int>,
            columns: ColumnSet, into assembler: inout BatchAssembler
        ) {
            for row in rows {
                let wanted = parts(row)
                var part = 0
                for index in places.indices where !cells[row, places[index]].isBlank {
                    defer { part &+= 1 }
                    guard wanted.contains(part) else { continue }
                    for run in kept { assembler.copy(row: row, columns: run, of: cells) }
                    titles.withValue(index) { assembler.add($0) }
                    if !conversions.isEmpty,
                        let text = conversions[index]?.text(for: cells[row, places[index]])
                    {
                        text.withBytes { assembler.add($0) }
                    } else {
                        assembler.copy(row: row, column: places[index], of: cells)
                    }
                    assembler.endRecord()
                }
            }
        }
    }
}
