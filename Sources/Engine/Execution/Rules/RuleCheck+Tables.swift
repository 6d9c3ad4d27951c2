import RowanSupport
import RowanTables
import Translation

extension RuleCheck {
    /// A row for each failure, with the number of its row from 1, its column, its rule and its value. A key's parts have commas between them.
    package var failureTable: any Table { FailureTable(check: self) }

    /// The rows that fail, with all their cells and then their reasons.
    package var badRows: any Table { BadRows(check: self, rows: rows) }

    package func reason(for rule: Rule) -> String {
        "\(rule.columns.map(records.label).joined(separator: ", ")) \(rule.demand)"
    }
}

private struct FailureTable: Table {
    let check: RuleCheck
    let schema = Schema(
        [Column(name: "row", declaredType: .integer)]
            + ["column", "rule", "value"].map { Column(name: $0, declaredType: .text) })

    var extent: Extent { .exactly(check.count) }

    func read(_ wanted: Range<Int>, columns: ColumnSet) throws -> RecordBatch {
        let records = check.records
        let batch = try records.read(check[wanted.lowerBound].row..<records.rowCount, columns: .all)
        var builder = RecordBatch.Builder(firstRow: wanted.lowerBound, cellLimit: columns.cellLimit)
        for index in wanted
            .lowerBound..<min(
                check.indices(inRow: batch.rows.upperBound).lowerBound, wanted.lowerBound + 4096)
        {
            let (row, rule) = check[index]
            let places = rule.columns.compactMap(records.place)
            let texts = [
                String(check.number(ofRow: row)),
                places.map(records.columns.reference).joined(separator: ","),
                rule.kind.rawValue,
                places.map { batch.text(row: row, column: $0) }.joined(separator: ","),
            ]
            for text in texts {
                text.withBytes { builder.append($0) }
                try builder.endCell()
            }
            builder.endRecord()
        }
        return builder.batch
    }
}

private struct BadRows: Table {
    let check: RuleCheck
    let rows: RowList
    let schema: Schema

    init(check: RuleCheck, rows: RowList) {
        self.check = check
        self.rows = rows
        let own = [
            Column(name: tr("Row"), declaredType: .integer),
            Column(name: tr("Reasons"), declaredType: .text),
        ]
        schema = Schema(check.records.columns + own, encoding: check.records.schema.encoding)
    }

    var extent: Extent { .exactly(rows.count) }

    func read(_ wanted: Range<Int>, columns: ColumnSet) throws -> RecordBatch {
        let records = check.records
        let batch = try records.read(
            rows[wanted.lowerBound]..<records.rowCount,
            columns: ColumnSet(cellLimit: columns.cellLimit))
        return batch.withCells { cells in
            var assembler = BatchAssembler(expectedBytes: 0, expectedCells: 0)
            for index in wanted.lowerBound..<rows.count(before: batch.rows.upperBound) {
                let row = rows[index]
                assembler.copy(row: row, columns: records.columns.indices, of: cells)
                for text in [
                    String(check.number(ofRow: row)),
                    check.indices(inRow: row).map { check.reason(for: check[$0].rule) }.joined(
                        separator: "; "),
                ] {
                    text.withBytes { assembler.add($0) }
                }
                assembler.endRecord()
            }
            return assembler.batch(firstRow: wanted.lowerBound, cellLimit: columns.cellLimit)
        }
    }
}
