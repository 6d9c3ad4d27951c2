import RowanTables

/// Recipes have queries in this form, so a change needs a new version of those. Whatever is as it is by default is left out.
extension Query: Codable {
    private struct Stored: Codable {
        var search: Search?
        var filters: [Filter]?
        var expression: Expression?
        var records: RecordChoice?
        var sort: [SortColumn]?
        var group: GroupColumn?
        var columns: [ColumnID]?
        var offset: Int?
        var limit: Int?
    }

    package init(from decoder: any Decoder) throws {
        let stored = try Stored(from: decoder)
        self.init(search: stored.search)
        filters = stored.filters ?? []
        expression = stored.expression
        records = stored.records
        sort = stored.sort ?? []
        group = stored.group
        columns = stored.columns?.nonEmpty
        offset = max(stored.offset ?? 0, 0)
        limit = stored.limit.map { max($0, 0) }
    }

    package func encode(to encoder: any Encoder) throws {
        try Stored(
            search: search, filters: filters.nonEmpty, expression: expression, records: records,
            sort: sort.nonEmpty, group: group,
            columns: columns, offset: offset == 0 ? nil : offset, limit: limit
        ).encode(to: encoder)
    }
}

extension Filter {
    /// The same with its numbers and dates spelled plainly, so that it means the same over a file that spells them in another way.
    package func spelledPlainly(in table: any Table) -> Filter {
        guard let described = table.column(column), described.type.isNumber || described.type.isDate
        else { return self }
        func plain(_ text: String) -> String {
            switch Literal(text, in: described) {
            case .days(let first, let last):
                first.isoDay == last.isoDay && Timestamp(relative: text) == nil
                    ? first.isoDay : text
            case .value(let reader):
                text.withBytes { reader.isCode($0) ? nil : reader.plainSpelling(of: $0) } ?? text
            case .text: text
            }
        }
        return switch test {
        case .compares(let comparison, let value):
            Filter(column, .compares(comparison, plain(value)))
        case .isWithin(let start, let end): Filter(column, .isWithin(plain(start), plain(end)))
        case .isBetween(let start, let end): Filter(column, .isBetween(plain(start), plain(end)))
        default: self
        }
    }
}

extension Query {
    /// See `Filter.spelledPlainly`.
    package func spelledPlainly(in table: any Table) -> Query {
        var query = self
        query.filters = filters.map { $0.spelledPlainly(in: table) }
        query.expression = expression?.spelledPlainly(in: table)
        return query
    }
}

/// Views and recipes have conditions in this form. A filter stands for itself, and anything else is an object with one key.
extension Expression: Codable {
    private enum Key: String, CodingKey { case search, all, any, not }

    package init(from decoder: any Decoder) throws {
        let parts = try decoder.container(keyedBy: Key.self)
        self =
            switch parts.allKeys.first {
            case .search: .finds(try parts.decode(Search.self, forKey: .search))
            case .all: .all(try parts.decode([Expression].self, forKey: .all))
            case .any: .any(try parts.decode([Expression].self, forKey: .any))
            case .not: .not(try parts.decode(Expression.self, forKey: .not))
            case nil: .passes(try Filter(from: decoder))
            }
    }

    package func encode(to encoder: any Encoder) throws {
        func write(_ value: some Encodable, as key: Key) throws {
            var parts = encoder.container(keyedBy: Key.self)
            try parts.encode(value, forKey: key)
        }
        switch self {
        case .passes(let filter): try filter.encode(to: encoder)
        case .finds(let search): try write(search, as: .search)
        case .all(let parts): try write(parts, as: .all)
        case .any(let parts): try write(parts, as: .any)
        case .not(let part): try write(part, as: .not)
        }
    }

    package func spelledPlainly(in table: any Table) -> Expression {
        switch self {
        case .passes(let filter): .passes(filter.spelledPlainly(in: table))
        case .finds: self
        case .all(let parts): .all(parts.map { $0.spelledPlainly(in: table) })
        case .any(let parts): .any(parts.map { $0.spelledPlainly(in: table) })
        case .not(let part): .not(part.spelledPlainly(in: table))
        }
    }
}
