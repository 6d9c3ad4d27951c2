import RowanPlans
import RowanSQL
import RowanTables

/// The aggregates that make DuckDB find the engine's figure where its plain ones would not. A statement with one of them
/// fails if it meets a value for which that does not hold.
extension ExactConditions {
    /// Nil if the total needs no such aggregate, or has none. See `TotalsRequest.isFinal`.
    func figure(for total: Total, isFinal: Bool) -> String? {
        guard let id = total.column else { return nil }
        let type = file.leaves[id.number].type
        let name = columns[id.number].expression
        switch total.function {
        case .distinct where isFinal:
            return distinctValues(at: id.number).map { "count(DISTINCT \($0))" }
        case .median where isFinal && type.columnType.isNumber:
            // A negative share counts from the top.
            return sortKey(for: id).map {
                "unnest([quantile_disc(\($0), 0.5), quantile_disc(\($0), -0.5)])"
            }
        case .min where type.isFloatingPoint, .max where type.isFloatingPoint:
            // Minus zero is another text than zero, and DuckDB might give either.
            return sortKey(for: id).map {
                "\(total.function.rawValue)(if(\(name) = 0 AND signbit(\(name)), error(''), \($0)))"
            }
        case .sum where type.description == "DOUBLE", .mean where type.description == "DOUBLE":
            return Self.sum(ofDoubles: name)
        default: return nil
        }
    }

    /// The engine adds the shortest decimals that read as the doubles. Up to fifteen digits there is only one such decimal, so
    /// amounts can be added as whole millionths. The sum is cut to the most places that one of them has.
    private static func sum(ofDoubles name: String) -> String {
        let tries = (1...6).map {
            "WHEN (\(name) * 1e\($0))::BIGINT / 1e\($0) = \(name) THEN \($0)"
        }
        let places =
            "CASE WHEN abs(\(name)) >= 1e9 THEN error('') \(tries.joined(separator: " ")) WHEN \(name) IS NOT NULL THEN error('') END"
        return
            "((sum((\(name) * 1e6)::BIGINT)::DECIMAL(30, 0) * 0.000001)::VARCHAR)[:max(\(places)) - 7]"
    }

    /// The expression whose different values are those that the engine counts as distinct.
    private func distinctValues(at place: Int) -> String? {
        let name = columns[place].expression
        let type = file.leaves[place].type
        guard type.description == "VARCHAR" else {
            return type.scale != nil || type.description == "DATE" ? name : nil
        }
        return
            "nfc_normalize(CASE WHEN ascii(\(name)) BETWEEN 33 AND 126 THEN \(name) WHEN \(writer.isFilled(at: place)) THEN \(name) END)"
    }
}
