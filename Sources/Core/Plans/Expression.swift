import RowanSupport
import RowanTables
import Translation

/// A condition on a record: filters and searches, joined by AND, OR and NOT.
///
/// A cell that a filter cannot judge does not pass it, and so passes its negation.
package indirect enum Expression: Equatable, Sendable {
    case passes(Filter)
    case finds(Search)
    case all([Expression])
    case any([Expression])
    case not(Expression)

    /// Its filters and searches, from left to right.
    package var leaves: [Expression] {
        switch self {
        case .passes, .finds: [self]
        case .all(let parts), .any(let parts): parts.flatMap(\.leaves)
        case .not(let part): part.leaves
        }
    }

    package var filters: [Filter] {
        leaves.compactMap { if case .passes(let filter) = $0 { filter } else { nil } }
    }

    /// It in plain words. `name` gives what a column is called.
    package func wording(naming name: (ColumnID) -> String) -> String {
        func joined(_ parts: [Expression], by word: String) -> String {
            parts.map {
                $0.leaves.count > 1 && parts.count > 1
                    ? "(\($0.wording(naming: name)))" : $0.wording(naming: name)
            }.joined(separator: " \(word) ")
        }
        return switch self {
        case .passes(let filter): "\(name(filter.column)) \(filter.test.wording)"
        case .finds(let search): tr("a cell has “%s”", search.pattern.text.excerpt)
        case .all(let parts): joined(parts, by: tr("and"))
        case .any(let parts): joined(parts, by: tr("or"))
        case .not(let part): tr("not (%s)", part.wording(naming: name))
        }
    }

    /// The columns that it reads. Nil for all of them.
    package var columns: [ColumnID]? {
        let searched = leaves.compactMap { if case .finds(let search) = $0 { search } else { nil } }
            .map(\.column)
        return searched.contains(nil) ? nil : searched.compactMap { $0 } + filters.map(\.column)
    }

    /// Nil if any of its columns is mapped to nil, since the rest would mean something else.
    package func mappingColumns(_ map: (ColumnID) -> ColumnID?) -> Expression? {
        func mapped(_ parts: [Expression]) -> [Expression]? {
            let kept = parts.compactMap { $0.mappingColumns(map) }
            return kept.count == parts.count ? kept : nil
        }
        return switch self {
        case .passes(let filter): map(filter.column).map { .passes(Filter($0, filter.test)) }
        case .finds(let search):
            search.column.map(map) == .some(nil)
                ? nil : .finds(Search(search.pattern, column: search.column.flatMap(map)))
        case .all(let parts): mapped(parts).map(Self.all)
        case .any(let parts): mapped(parts).map(Self.any)
        case .not(let part): part.mappingColumns(map).map(Self.not)
        }
    }
}
