import RowanExecution
import RowanPlans
import RowanSupport
import RowanTables
import Translation

/// Writes a view's search, filters, order and pivot as SQL, for the user to go on from.
package struct ViewQuery {
    private let table: any Table
    private let reference: String
    private let names: [String]

    /// `reference` is how a query names the table.
    package init(of table: any Table, reference: String) {
        self.table = table
        self.reference = reference
        names = table.columns.sqlNames.map(SQLText.name)
    }

    /// It throws for what SQL cannot say.
    package func text(for query: Query) throws -> String {
        let shown = query.shownColumns(in: table)
        let list = shown == Array(names.indices) ? ["*"] : shown.map { names[$0] }
        let groups =
            try query.group.map { [try key($0) + (query.groupsDescend ? " DESC" : "")] } ?? []
        return try statement(
            selecting: list, for: query,
            clauses: clause("ORDER BY", groups + order(query.sort)) + slice(of: query))
    }

    /// The totals of the rows that `query` shows.
    package func text(for result: PivotTable, shownBy query: Query) throws -> String {
        guard query.offset == 0, query.limit == nil else {
            throw Self.cannotSay(tr("Totals of only the first rows"))
        }
        let (pivot, titles) = (result.pivot, result.columns.distinctNames.map(SQLText.name))
        var list = try pivot.keys.map(key)
        for place in result.columns.indices.dropFirst(pivot.keys.count) {
            let across = try result.filters(forRow: 0, depth: 0, place: place).map(condition)
                .joined(separator: " AND ")
            list.append(
                try figure(pivot.totals[pivot.across == nil ? place - pivot.keys.count : 0])
                    + (across.isEmpty ? "" : " FILTER (\(across))"))
        }
        let numbers = pivot.keys.indices.map { String($0 + 1) }
        return try statement(
            selecting: zip(list, titles).map { $0 == $1 ? $0 : "\($0) AS \($1)" }, for: query,
            clauses: clause("GROUP BY", numbers) + clause("ORDER BY", numbers))
    }

    private static func cannotSay(_ what: String) -> DataError {
        .refused(tr("%s cannot be written as SQL", what))
    }

    private func statement(selecting list: [String], for query: Query, clauses: [String]) throws
        -> String
    {
        if let records = query.records { throw Self.cannotSay("“\(records.title)”") }
        let conditions =
            try (query.search.map { [try condition($0)] } ?? []) + query.filters.map(condition)
        let isShort = list.joined().count < 80
        return
            (["SELECT " + list.joined(separator: isShort ? ", " : ",\n    "), "FROM " + reference]
            + clause("WHERE", conditions, separator: "\n    AND ") + clauses).joined(
                separator: "\n")
    }

    private func clause(_ keyword: String, _ items: [String], separator: String = ", ") -> [String]
    {
        items.isEmpty ? [] : [keyword + " " + items.joined(separator: separator)]
    }

    private func slice(of query: Query) -> [String] {
        (query.limit.map { ["LIMIT \($0)"] } ?? [])
            + (query.offset > 0 ? ["OFFSET \(query.offset)"] : [])
    }

    private func name(_ id: ColumnID) throws -> String { names[try table.requirePlace(of: id)] }

    private func isText(_ id: ColumnID) -> Bool {
        table.column(id).map(CellReader.init)?.isTyped != true
    }

    private func text(_ id: ColumnID) throws -> String {
        try name(id) + (isText(id) ? "" : "::VARCHAR")
    }

    private func order(_ keys: [SortColumn]) throws -> [String] {
        try keys.map {
            try name($0.column) + (isText($0.column) ? " COLLATE en" : "")
                + ($0.isDescending ? " DESC" : "")
        }
    }

    private func key(_ group: GroupColumn) throws -> String {
        let name = try name(group.column)
        switch group.period ?? (table.column(group.column)?.type == .datetime ? .day : nil) {
        case .day: return name + "::DATE"
        case .month: return "strftime(\(name), '%Y-%m')"
        case .year: return "year(\(name))"
        case nil: return name
        }
    }

    private func figure(_ total: Total) throws -> String {
        guard let name = try total.column.map(name) else { return "count(*)" }
        return total.function == .distinct
            ? "count(DISTINCT \(name))"
            : "\(total.function == .mean ? "avg" : total.function.rawValue)(\(name))"
    }

    private func condition(_ search: Search) throws -> String {
        let (pattern, cell) = (search.pattern, try search.column.map(text) ?? "COLUMNS(*)::VARCHAR")
        let test =
            pattern.isRegex
            ? "regexp_matches(\(cell), \(SQLText.string(pattern.text))\(pattern.matchesCase ? "" : ", 'i'"))"
            : pattern.matchesCase
                ? "contains(\(cell), \(SQLText.string(pattern.text)))"
                : "contains(lower(\(cell)), \(SQLText.string(pattern.text.lowercased())))"
        return search.column == nil ? "greatest(UNPACK(\(test)))" : test
    }

    private func condition(_ filter: Filter) throws -> String {
        let (id, name) = (filter.column, try name(filter.column))
        switch filter.test {
        case .contains(let text): return try condition(Search(TextPattern(text), column: id))
        case .matches(let text):
            return try condition(
                Search(TextPattern(text, isRegex: true, matchesCase: true), column: id))
        case .isEmpty(let isEmpty):
            return isText(id)
                ? "trim(coalesce(\(name), '')) \(isEmpty ? "=" : "<>") ''"
                : "\(name) IS \(isEmpty ? "" : "NOT ")NULL"
        case .isMisfit: throw Self.cannotSay(tr("A filter for cells that do not fit their type"))
        case .isWithin(let start, let end):
            return try comparison(id, .atLeast, start) + " AND " + comparison(id, .less, end)
        case .compares(let kind, let value): return try comparison(id, kind, value)
        case .isAmong(let values, let isInverted):
            let texts = values.map { String(decoding: $0, as: UTF8.self) }.sorted()
            let listed = try texts.filter { !$0.isEmpty }.map { try literal($0, in: id) }
            let tests =
                try
                (listed.isEmpty
                ? []
                : [
                    listed.count == 1
                        ? "\(name) = \(listed[0])"
                        : "\(name) IN (\(listed.joined(separator: ", ")))"
                ])
                + (texts.contains("") ? [condition(Filter(id, .isEmpty(true)))] : [])
            let any = tests.isEmpty ? "false" : tests.joined(separator: " OR ")
            return isInverted ? "(\(any)) IS NOT TRUE" : tests.count > 1 ? "(\(any))" : any
        }
    }

    /// A date with no time takes in the whole of its day, month or year.
    private func comparison(_ id: ColumnID, _ kind: Filter.Comparison, _ value: String) throws
        -> String
    {
        let (name, column) = (try name(id), table.columns[try table.requirePlace(of: id)])
        guard !value.isEmpty || kind != .equal && kind != .notEqual else {
            return try condition(Filter(id, .isEmpty(kind == .equal)))
        }
        let sign = kind == .notEqual ? "IS DISTINCT FROM" : kind.rawValue
        if column.type.isDate, value.utf8.count == 4, let year = Int(value) {
            return "year(\(name)) \(sign) \(year)"
        }
        if let date = value.withBytes(CellReader(column).date), date.nanoseconds == nil {
            guard date.hasDay else {
                return
                    "\(try key(GroupColumn(id, period: .month))) \(sign) '\(date.isoDay.prefix(7))'"
            }
            return
                "\(name)\(column.type == .datetime ? "::DATE" : "") \(sign) DATE '\(date.isoDay)'"
        }
        let subject =
            !isText(id)
            ? name : kind == .equal || kind == .notEqual ? "trim(\(name))" : name + " COLLATE en"
        return "\(subject) \(sign) \(try literal(value, in: id, isTyped: true))"
    }

    /// What `isTyped` by the user may have a decimal point, whatever the column has.
    private func literal(_ text: String, in id: ColumnID, isTyped: Bool = false) throws -> String {
        guard !isText(id), var column = table.column(id) else { return SQLText.string(text) }
        if isTyped, column.type == .decimal, !text.contains(",") {
            column.spelling.hasDecimalComma = false
        }
        guard let plain = text.withBytes(CellReader(column).plainSpelling), !plain.hasSuffix("∞")
        else {
            throw Self.cannotSay(tr("The value “%s”, which does not fit its column,", text.excerpt))
        }
        return column.type.isNumber || column.type == .toggle ? plain : "'\(plain)'"
    }
}
