import RowanEdits
import RowanSQL
import RowanSupport
import RowanTables
import Translation

/// Adds a last column with the values that one SQL expression gives.
package struct ComputeColumn: Step {
    private struct Computed {
        let column: Column
        let cells: NewCells
        /// How many of the results are not NULL or empty.
        let filledCount: Int
        /// The columns that the expression names.
        let inputs: [ColumnID]
        var findings: [Finding] = []
    }

    package static let name: String = "compute"

    package var name: String
    package var expression: String
    /// Whether its values follow later edits.
    package var isLive: Bool?
    /// Whether an empty cell among numbers counts as zero, and so does not empty the result.
    package var countsEmptyAsZero: Bool?

    package init(named name: String, as expression: String) {
        self.name = name
        self.expression = expression
    }

    /// These words bring in other rows, or the row's place among them.
    package var isRowByRow: Bool { !expression.contains(/(?i)\b(over|select|from|rowid)\b/) }

    package func namedColumns(in table: any Table) -> [ColumnID] {
        let names = SheetFormula(expression, over: table.columns).sql(
            countingEmptyAsZero: false, asSpreadsheet: true
        ).replacing(/'[^']*'/, with: " ").matches(
            of: /"((?:[^"]|"")*)"|([\w]+)(?![\w]*\s*\()/
        ).map { String($0.1?.replacing("\"\"", with: "\"") ?? $0.2 ?? "").nameKey }
        return zip(table.columnIDs, table.columns).filter { names.contains($1.name.nameKey) }.map(
            \.0)
    }

    package func wording(in table: any Table) -> String? {
        tr("Compute “%s” as %s", name.excerpt, expression.excerpt)
    }

    package func propose(in context: StepContext) throws -> Proposal {
        try context.table.abilities.require(.addColumns)
        let table = try context.countedTable()
        let records = table.onlyRecords
        let hasNulls = table.abilities.hasNulls
        var computed = try compute(in: records, keepsNulls: hasNulls, progress: context.progress)
        if countsEmptyAsZero != true, case let count = records.rowCount - computed.filledCount,
            count > 0, addsOrSubtracts(in: table)
        {
            computed.findings.append(
                Finding(
                    .note,
                    trn(
                        "%s result is empty, as it is wherever a cell that goes into it is empty",
                        "%s results are empty, as they are wherever a cell that goes into them is empty",
                        count: count, count.grouped), count: count))
        }
        var values = computed.cells.values.first ?? ValueRuns()
        var filledCount = computed.filledCount
        if context.scope.query.isNarrowing {
            let all = exchange(&values, with: ValueRuns())
            filledCount = 0
            for range in try context.records().ranges {
                all.forEach(in: range) { numbers, value in
                    guard let value else { return }
                    values.append(numbers, value)
                    if !value.text.isEmpty { filledCount += numbers.count }
                }
            }
        }
        let sample = values.firstRecords(1000).compactMap { values[$0] }
        let column = computed.column.typed(
            by: sample, choice: TypeChoice(like: computed.column), number: 1)
        let renamed = Finding(
            .doubt,
            tr("There is a column “%s” already, so the new one has a number after its name", name))
        let (ids, steps) = try table.insertion(of: [column], at: table.columns.count)
        return Proposal(
            EditCommand(
                title: tr("Computed a column"),
                edits: steps + ids.map { .patch(column: $0, values) }, column: ids.first),
            summary: tr(
                "%s will be added, with %s filled", 1.counting(.columns),
                filledCount.counting(.cells)),
            outcome: tr("Computed a column, with %s filled", filledCount.counting(.cells)),
            findings: computed.findings
                + (table.columns.contains { $0.name == name } ? [renamed] : []),
            examples: (0..<min(records.rowCount, Proposal.exampleLimit)).map {
                .init(record: records.record(at: $0), old: computed.inputs, new: ids)
            })
    }

    /// Whether counting empty cells as zero could be what is meant.
    package func addsOrSubtracts(in table: any Table) -> Bool {
        expression.contains { "+-−".contains($0) }
            && namedColumns(in: table).contains { table.column($0)?.type.isNumber == true }
    }

    /// SQL is taken as it stands. Only what fails as that is read as a spreadsheet's formula.
    private func compute(in records: any Table, keepsNulls: Bool, progress: WorkProgress) throws
        -> Computed
    {
        func compute(_ text: String) throws -> Computed {
            var step = self
            step.expression = text
            return try step.byArithmetic(in: records, keepsNulls: keepsNulls, progress: progress)
                ?? step.bySQL(in: records, keepsNulls: keepsNulls, progress: progress)
        }
        let formula = SheetFormula(expression, over: records.columns)
        let own = formula.sql(countingEmptyAsZero: countsEmptyAsZero == true, asSpreadsheet: false)
        let translated = formula.sql(
            countingEmptyAsZero: countsEmptyAsZero == true, asSpreadsheet: true)
        guard !formula.hasEqualsSign else { return try compute(translated) }
        do { return try compute(own) } catch DataError.refused(let reason) where translated != own {
            do { return try compute(translated) } catch DataError.refused(let other) {
                throw DataError.refused(expression.contains("&") ? other : reason)
            }
        }
    }

    /// Nil unless it is plain arithmetic on plain numbers.
    private func byArithmetic(in records: any Table, keepsNulls: Bool, progress: WorkProgress)
        throws -> Computed?
    {
        guard var arithmetic = Arithmetic(expression, over: records.columns) else { return nil }
        let inputs = arithmetic.inputs.sorted().map { records.columnIDs[$0] }
        let mark: UInt8 = records.writesDecimalComma ? .comma : .period
        while true {
            do {
                let nullCount = Locked(0)
                let cells = try NewCells(
                    reading: inputs, of: records.allRecords, progress: progress
                ) { [arithmetic] in
                    { rows, cells, writer in
                        let (units, isNull) = try arithmetic.results(for: rows, in: cells)
                        let places = arithmetic.places
                        for index in rows.indices {
                            if !isNull[index] {
                                ShortNumber(units: units[index], places: places).withText(
                                    decimalMark: mark
                                ) {
                                    writer.set($0, row: rows[index], column: 0)
                                }
                            } else if keepsNulls {
                                writer.set(
                                    .init(start: nil, count: 0), kind: .null, row: rows[index],
                                    column: 0)
                            }
                        }
                        nullCount.withLock { $0 += isNull.count { $0 } }
                    }
                }
                var column = Column(name: name, type: arithmetic.places == 0 ? .integer : .decimal)
                column.spelling.hasDecimalComma = mark == .comma
                return Computed(
                    column: column, cells: cells, filledCount: records.rowCount - nullCount.value,
                    inputs: inputs)
            } catch Arithmetic.Stop.morePlaces(let places, let input) {
                arithmetic.inputPlaces[input] = places
            } catch Arithmetic.Stop.notPlain {
                return nil
            }
        }
    }

    private func bySQL(in records: any Table, keepsNulls: Bool, progress: WorkProgress) throws
        -> Computed
    {
        let computed = try ComputedColumn(
            named: name, as: expression, in: records, hasNulls: keepsNulls, progress: progress)
        if isLive == true { ComputedColumn.prepare() }
        let hasDecimalComma = computed.column.spelling.hasDecimalComma
        let cells = try NewCells(
            reading: computed.results.columnIDs, of: computed.results.allRecords,
            for: records.order,
            progress: progress.part(0.9, 1)
        ) {
            let scratch = Scratch()
            return { rows, cells, writer in
                for row in rows where keepsNulls || !cells[row, 1].isEmpty {
                    var cell = cells[row, 1]
                    if hasDecimalComma, NumberParser.parse(cell, hasDecimalComma: false) != nil {
                        cell = scratch.keep(cell.lazy.map { $0 == .period ? .comma : $0 })
                    }
                    writer.set(
                        cell, kind: keepsNulls ? cells.kind(row: row, column: 1) : .text, row: row,
                        column: 0)
                    if !cell.isEmpty { writer.count(cell, as: .note, row: row) }
                }
            }
        }
        return Computed(
            column: computed.column, cells: cells, filledCount: cells[.note].count,
            inputs: computed.inputs, findings: computed.findings)
    }
}
