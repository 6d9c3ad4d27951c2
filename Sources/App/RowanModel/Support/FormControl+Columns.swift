import RowanPlans
import RowanTables
import Translation

// The choices that several forms have.
extension FormControl {
    /// With `none`, that is the title of a choice of no column.
    static func column(
        _ name: String, of table: any Table, chosen: ColumnID?, none: String? = nil,
        where suits: ((Column) -> Bool)? = nil,
        choose: @escaping @MainActor (ColumnID?) -> Void
    ) -> FormControl {
        let own = chosen.flatMap(table.place)
        let columns = table.columns
        let suiting = suits.map { suits in
            columns.indices.filter { $0 == own || suits(columns[$0]) }
        }
        let first = none == nil ? 0 : 1
        let place = { (index: Int) -> Int? in
            guard index >= first else { return nil }
            return suiting?[index - first] ?? index - first
        }
        let listed = own.flatMap { suiting?.firstIndex(of: $0) ?? $0 }
        return .dropDown(
            name: name, count: first + (suiting?.count ?? columns.count),
            title: { place($0).map(columns.title) ?? none ?? "" },
            chosen: listed.map { first + $0 } ?? (chosen == nil && none != nil ? 0 : nil),
            choose: { choose(place($0).map { table.columnIDs[$0] }) })
    }

    /// A column to group by, and for dates their period.
    static func key(
        _ name: String, of table: any Table, chosen: GroupColumn?, none: String? = nil,
        choose: @escaping @MainActor (GroupColumn?) -> Void
    ) -> [FormControl?] {
        let column = FormControl.column(name, of: table, chosen: chosen?.column, none: none) {
            choose($0.map { GroupColumn(suiting: $0, in: table) })
        }
        if let chosen,
            chosen.band != nil
                || table.column(chosen.column).map({ $0.type.isNumber && $0.foreignKey == nil })
                    == true
        {
            return [
                column,
                .text(name: tr("Bands of"), value: chosen.band ?? "", hint: tr("Bands of…")) {
                    choose(
                        GroupColumn(
                            chosen.column,
                            band: String($0.trimmed).replacing(",", with: ".").nonEmpty))
                },
            ]
        }
        guard let chosen, chosen.period != nil || table.column(chosen.column)?.type.isDate == true
        else { return [column] }
        let periods = DatePeriod.allCases.map { ($0.title, $0) }
        return [
            column,
            .choice(tr("Period"), among: periods, chosen: chosen.period ?? .day) {
                choose(GroupColumn(chosen.column, period: $0))
            },
        ]
    }

    static func function(
        chosen: Total.Function, choose: @escaping @MainActor (Total.Function) -> Void
    ) -> FormControl {
        .choice(
            tr("Function"), among: Total.Function.allCases.map { ($0.title, $0) }, chosen: chosen,
            choose: choose)
    }

    /// A box to tick for each column. `ticked` keeps the order of the ticking.
    static func columns(
        _ name: String, of table: any Table, ticked: [ColumnID],
        change: @escaping @MainActor ([ColumnID]) -> Void
    ) -> FormControl {
        let ids = table.columnIDs
        let chosen = Set(ticked)
        return .list(
            name: name, count: ids.count,
            item: { FormItem(title: table.columns.title(at: $0), isOn: chosen.contains(ids[$0])) },
            choose: { index in
                change(
                    chosen.contains(ids[index])
                        ? ticked.filter { $0 != ids[index] } : ticked + [ids[index]])
            })
    }
}

extension GroupColumn {
    /// Dates go by a period that gives neither one row nor hundreds.
    init(suiting column: ColumnID, in table: any Table) {
        let described = table.column(column)
        let days = described?.profile.days?.count ?? 365
        self.init(
            column,
            period: described?.type.isDate != true
                ? nil : days <= 31 ? .day : days <= 2 * 366 ? .month : .year)
    }
}

extension Table {
    /// The column that is likeliest to be worth adding up.
    var amountColumn: ColumnID? {
        let numbers = columns.indices.prefix(200).filter {
            columns[$0].type.isNumber && columns[$0].foreignKey == nil
                && !columns[$0].name.nameWords.contains("id")
        }

        return
            (numbers.first { columns[$0].isNamedAsAmount } ?? numbers.first {
                columns[$0].type == .decimal
            }
            ?? numbers.first).map { columnIDs[$0] }
    }
}

extension DatePeriod {
    package var title: String {
        switch self {
        case .day: tr("by day")
        case .week: tr("by week")
        case .month: tr("by month")
        case .quarter: tr("by quarter")
        case .year: tr("by year")
        }
    }
}

extension Column {
    var isNamedAsAmount: Bool {
        !Set(name.nameWords).isDisjoint(with: ["total", "amount", "sum", "sales", "revenue"])
            || name == "value"
    }
}
