import RowanEdits
import RowanPlans
import RowanSupport
import RowanTables
import Translation

/// Fills a column by rules, of which the first that a row meets counts. The column is added if there is none of its name.
package struct Categorize: Step {
    package struct Rule: Codable, Equatable, Sendable {
        /// Nil for every row.
        package var when: Filter?
        package var gives: String

        package init(when: Filter? = nil, gives: String) {
            self.when = when
            self.gives = gives
        }
    }

    package static let name: String = "put"
    package var column: String
    package var rules: [Rule]

    package init(_ column: String, by rules: [Rule]) {
        self.column = column
        self.rules = rules
    }

    package func wording(in table: any Table) -> String? {
        guard rules.count != 1 || rules[0].when != nil else {
            return tr("Put “%s” in “%s”", rules[0].gives.excerpt, column.excerpt)
        }
        return trn(
            "Fill “%s” by %s rule", "Fill “%s” by %s rules", count: rules.count, column.excerpt,
            rules.count.grouped)
    }

    package func namedColumns(in table: any Table) -> [ColumnID] {
        (try? table.column(named: column)).map { [$0] } ?? []
    }

    package func respelled(by respell: (String, String) -> String) -> Categorize {
        Categorize(column, by: rules.map { Rule(when: $0.when, gives: respell($0.gives, column)) })
    }

    package func propose(in context: StepContext) throws -> Proposal {
        var unmet = try context.records()
        let table = context.table
        var given: [(numbers: Range<Int>, rule: Int)] = []
        var findings: [Finding] = []
        for (index, rule) in rules.enumerated() {
            var met = unmet
            if let filter = rule.when {
                let found = try context.planner().records(shownBy: Query(filter: filter))
                met = unmet.without(unmet.without(found.numbers(at: RangeSet(0..<found.count))))
                findings += found.findings.filter { !findings.contains($0) }
            }
            unmet = unmet.without(met)
            given += met.rangeArray.map { ($0, index) }
        }
        let fields = rules.map { RawField(Field($0.gives)) }
        var values = ValueRuns()
        for (numbers, rule) in given.sorted(by: { $0.numbers.lowerBound < $1.numbers.lowerBound }) {
            values.append(numbers, fields[rule])
        }
        let (id, adding) = try target(in: table, for: values)
        let sources = rules.compactMap(\.when?.column).nonEmpty.map { Set($0).sorted() } ?? [id]
        let filled = values.cellCount.counting(.cells)
        if let first = unmet.ranges.first?.lowerBound {
            let count = unmet.numberCount
            let example = try table.read(RecordID(number: first)).fields[
                table.place(of: sources[0]) ?? 0
            ].text.excerpt
            findings.append(
                Finding(
                    .unmatched,
                    trn(
                        "%s row meets no rule: “%s”", "%s rows meet no rule, such as “%s”",
                        count: count, count.grouped, example), count: count))
        }
        return Proposal(
            EditCommand(
                title: tr("Filled %s", filled),
                edits: adding + (values.isEmpty ? [] : [.patch(column: id, values)]), column: id),
            summary: tr("%s will be filled", filled), findings: findings,
            examples: values.firstRecords(Proposal.exampleLimit).map {
                .init(record: $0, old: sources, new: [id])
            })
    }

    /// The column, and the edits that add it if it is new.
    private func target(in table: EditedTable, for values: ValueRuns) throws -> (ColumnID, [Edit]) {
        do {
            let id = try table.column(named: column)
            try table.abilities.requireEditable(column: id)
            return (id, [])
        } catch DataError.noSuchColumn where !column.isEmpty && column.wholeMatch(of: /#\d+/) == nil
        {
            try table.abilities.require(.addColumns)
            let (ids, edits) = try table.insertion(
                of: [Column(named: column, holding: values)], at: table.columns.count)
            return (ids[0], edits)
        }
    }
}
