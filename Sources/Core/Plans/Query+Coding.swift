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
            case .days(let first, let last): first.isoDay == last.isoDay ? first.isoDay : text
            case .value(let reader):
                text.withBytes { reader.isCode($0) ? nil : reader.plainSpelling(of: $0) } ?? text
            case .text: text
            }
        }
        return switch test {
        case .compares(let comparison, let value):
            Filter(column, .compares(comparison, plain(value)))
        case .isWithin(let start, let end): Filter(column, .isWithin(plain(start), plain(end)))
        default: self
        }
    }
}
