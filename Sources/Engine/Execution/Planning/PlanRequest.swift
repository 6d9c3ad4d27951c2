import RowanPlans
import RowanSupport
import RowanTables
import Translation

/// A plan as the command line words it. It takes the table's columns to tell where the names in it end.
package struct PlanRequest: Equatable, Sendable {
    private static let signs = Filter.Comparison.allCases.map(\.rawValue).sorted {
        $0.count > $1.count
    }
    private static let operators = signs + words.keys.sorted()
    private static let words: [String: @Sendable (String) -> Filter.Test] = [
        " contains ": { .contains($0) }, " matches ": { .matches($0) }, " starts ": { .starts($0) },
        " ends ": { .ends($0) }, " lacks ": { .lacks($0) },
    ]

    package var search: String?
    /// Each is `COL OP VALUE`.
    package var conditions: [String] = []
    /// By the index of a condition, those that may hold in its place.
    package var alternatives: [Int: [String]] = [:]
    /// Each is `COL`, `COL:asc` or `COL:desc`.
    package var sort: [String] = []
    /// `COL`, which a period such as `:month` may follow.
    package var group: String?
    /// The names of the columns to show, separated by commas.
    package var columns: String?
    package var offset: Int = 0
    package var limit: Int?
    package var isCounting: Bool = false
    /// A pivot's keys, each of which is as `group` is, or has the width of its bands.
    package var keys: [String] = []
    package var across: String?
    /// Each is `FUNC:COL`, or `count` alone. With any, the plan is a pivot.
    package var totals: [String] = []
    /// By the index of a total.
    package var shows: [Int: Total.Show] = [:]
    package var top: Int?

    package init() {}

    /// Nil for a text that is no total.
    package static func total(in text: String) -> (function: Total.Function, column: String?)? {
        let parts = text.unicodeScalars.split(separator: ":", maxSplits: 1).map(String.init)
        guard let function = parts.first.flatMap({ Total.Function(rawValue: $0.lowercased()) }),
            parts.count == 2 || function == .count
        else { return nil }
        return (function, parts.dropFirst().first)
    }

    /// `all` are the columns of a table without edits.
    package func plan(among all: [Column]) throws -> Plan {
        let query = try query(among: all)
        guard !totals.isEmpty else { return Plan(query, aggregate: isCounting ? .count : nil) }
        var pivot = Pivot(
            keys: try keys.map { try Self.key(for: $0, among: all) },
            across: try across.map { try Self.key(for: $0, among: all) },
            totals: try totals.compactMap(Self.total).map { function, column in
                Total(function, of: try column.map { ColumnID(place: try all.index(of: $0)) })
            })
        for index in pivot.totals.indices { pivot.totals[index].show = shows[index] }
        pivot.top = top
        return Plan(query, aggregate: .pivot(pivot))
    }

    package static func hasOperator(_ condition: String) -> Bool {
        !splits(of: condition).isEmpty
    }

    /// Its conditions alone, for a table that may have edits.
    package func matching(in table: any Table) throws -> Query {
        try query(among: table.columns).matching.mappingColumns { table.columnIDs[$0.number] }
    }

    /// `all` are the columns of a table without edits.
    package func query(among all: [Column]) throws -> Query {
        var query = Query()
        query.search = search.flatMap { $0.isEmpty ? nil : Search(TextPattern($0)) }
        for (index, condition) in conditions.enumerated() {
            let filters = try ([condition] + alternatives[index, default: []]).map {
                try Self.filter(for: $0, among: all)
            }
            if filters.count == 1 {
                query.filters += filters
            } else {
                query.clauses.append(.any(filters.map(Expression.passes)))
            }
        }
        query.sort = try sort.map {
            let (column, suffix) = try Self.column($0, suffixes: ["asc", "desc"], among: all)
            return SortColumn(ColumnID(place: column), isDescending: suffix == "desc")
        }
        query.group = try group.map { try Self.key(for: $0, among: all) }
        guard query.group?.band == nil else {
            throw DataError.refused(tr("Only a pivot gathers numbers in bands"))
        }
        if let key = query.group, key.period != nil, case let column = all[key.column.number],
            !column.type.isDate
        {
            throw DataError.refused(
                tr(
                    "“%s” does not hold dates, so it has no days, months or years to group by",
                    column.name))
        }
        query.columns = try columns.map { try all.indices(ofList: $0).map(ColumnID.init(place:)) }
        query.offset = offset
        query.limit = limit
        return query
    }

    /// Waits for the end of the table if a column or a type that the query needs may be still to come.
    package func query(for table: any Table, progress: WorkProgress) throws -> Query {
        func checked(against table: any Table) throws -> Query {
            let query = try query(among: table.columns)
            try query.check(against: table)
            return query
        }
        guard !table.hasOwnRules else { return try query(among: table.columns) }
        return try (try? checked(against: table))
            ?? checked(against: table.whenCounted(progress: progress))
    }

    /// Reads `COL`, which a period or the width of its bands may follow.
    private static func key(for text: String, among all: [Column]) throws -> GroupColumn {
        if (try? all.index(of: text)) == nil, let match = text.wholeMatch(of: /(.*):([0-9.,]+)/) {
            return GroupColumn(
                ColumnID(place: try all.index(of: String(match.1))),
                band: String(match.2).replacing(",", with: "."))
        }
        let (place, suffix) = try column(
            text, suffixes: DatePeriod.allCases.map(\.rawValue), among: all)
        return GroupColumn(ColumnID(place: place), period: suffix.flatMap(DatePeriod.init))
    }

    private static func column(_ text: String, suffixes: [String], among all: [Column]) throws -> (
        column: Int, suffix: String?
    ) {
        guard (try? all.index(of: text)) == nil,
            let suffix = suffixes.first(where: { text.lowercased().hasSuffix(":" + $0) })
        else { return (try all.index(of: text), nil) }
        return (try all.index(of: String(text.dropLast(suffix.count + 1))), suffix)
    }

    /// A name may itself hold an operator, so the columns decide where a condition splits.
    private static func filter(for condition: String, among all: [Column]) throws -> Filter {
        let splits = splits(of: condition)
        guard
            let split = splits.last(where: { (try? all.index(of: $0.name)) != nil }) ?? splits.first
        else { throw DataError.refused(tr("The condition “%s” has no operator", condition)) }
        let test: Filter.Test =
            Filter.Comparison(rawValue: split.word).map { .compares($0, split.value) }
            ?? words[split.word]?(split.value) ?? .contains(split.value)
        return Filter(ColumnID(place: try all.index(of: split.name)), test)
    }

    private static func splits(of condition: String) -> [(
        name: String, word: String, value: String
    )] {
        let bytes = Array(condition.utf8)
        return bytes.indices.compactMap { start in
            guard let word = operators.first(where: { bytes[start...].starts(with: $0.utf8) })
            else { return nil }
            let rest = bytes[(start + word.utf8.count)...]
            // One space belongs to the operator. Any more are part of the value.
            let value = rest.dropFirst(signs.contains(word) && rest.first == .space ? 1 : 0)
            return (
                String(String(decoding: bytes[..<start], as: UTF8.self).trimmed), word,
                String(decoding: value, as: UTF8.self)
            )
        }
    }
}
