import QueryEngine
import TableCore
import Translation

// The choices that several forms have.
extension FormControl {
    /// With `none`, that is the title of a choice of no column.
    static func column(
        _ name: String, of table: any Table, chosen: ColumnID?, none: String? = nil,
        where suits: (Column) -> Bool = { _ in true },
        choose: @escaping @MainActor (ColumnID?) -> Void
    ) -> FormControl {
        let own = chosen.flatMap(table.place)
        let places = table.columns.indices.filter { $0 == own || suits(table.columns[$0]) }
        // A menu of thousands is of no use. Choosing a column near its end lists further ones.
        let listed = places.dropFirst(max((places.firstIndex { $0 == own } ?? 0) - 150, 0)).prefix(
            300)
        let options = listed.map {
            (table.columns.title(at: $0).shortened(to: 28), Optional(table.columnIDs[$0]))
        }
        return .choice(
            name, among: (none.map { [($0, nil)] } ?? []) + options, chosen: chosen, choose: choose)
    }

    /// A column to group by, and for dates their period.
    static func key(
        _ name: String, of table: any Table, chosen: GroupColumn?, none: String? = nil,
        choose: @escaping @MainActor (GroupColumn?) -> Void
    ) -> [FormControl?] {
        let column = FormControl.column(name, of: table, chosen: chosen?.column, none: none) {
            choose($0.map { GroupColumn(suiting: $0, in: table) })
        }
        guard let chosen, chosen.period != nil || table.column(chosen.column)?.type.isDate == true
        else { return [column] }
        let periods: [(String, GroupColumn.Period)] = [
            (tr("by day"), .day), (tr("by month"), .month), (tr("by year"), .year),
        ]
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
        let (ids, chosen) = (table.columnIDs, Set(ticked))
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
    init(suiting column: ColumnID, in table: any Table, period: Period = .year) {
        self.init(column, period: table.column(column)?.type.isDate == true ? period : nil)
    }
}

extension Table {
    /// The column that is likeliest to be worth adding up.
    var amountColumn: ColumnID? {
        let numbers = columns.indices.prefix(200).filter {
            columns[$0].type.isNumber && columns[$0].foreignKey == nil
                && !columns[$0].name.nameWords.contains("id")
        }
        let isNamedSo = { (place: Int) in
            !Set(columns[place].name.nameWords).isDisjoint(with: ["total", "amount", "sum"])
        }
        return
            (numbers.first(where: isNamedSo) ?? numbers.first { columns[$0].type == .decimal }
            ?? numbers.first).map { columnIDs[$0] }
    }
}
