import Glibc
import RowanTables
import Translation

/// Cuts a column's numbers or dates at round values.
struct Histogram {

    let counts: ValueCounts
    let column: Column

    private var typed: Range<Int> { 0..<counts.values.typedCount }

    /// Nil if the column has no such values, or they are too close together.
    func bars() -> [ColumnSummary.Bar]? {
        guard let scale, case let ticks = scale.ticks(about: ColumnSummary.barCount),
            ticks.count > 2,
            case let texts = ticks.compactMap({ $0.operand(in: column) }),
            texts.count == ticks.count,
            let edges = try? texts.map({ try Operand($0, in: column, needsOrder: true) }),
            // A double may round a long number up to an edge.
            counts.values.withValue(0, edges[0].order) ?? -1 >= 0
        else { return nil }
        let totals =
            column.type.isDate ? countOneByOne(between: edges) : countByHalving(between: edges)
        return totals.indices.map {
            ColumnSummary.Bar(
                label: column.type.isDate
                    ? tr("From %s", ticks[$0].label)
                    : tr("%s to %s", ticks[$0].label, ticks[$0 + 1].label),
                count: totals[$0], test: .isWithin(texts[$0], texts[$0 + 1]))
        }
    }

    private var scale: Scale? {
        guard column.type.isNumber || column.type.isDate, let reader = ScaleReader(column),
            let last = typed.last
        else { return nil }
        let dates = CellReader(column)
        let ends = [0, last].compactMap { rank in
            counts.values.withValue(rank) {
                dates.date(in: $0).map { Scale.value(of: $0, in: .day) } ?? reader.value(of: $0)
            }
        }
        guard ends.count == 2, ends[0] < ends[1] else { return nil }
        return Scale(column.type.isDate ? .day : reader.unit, range: ends[0]...ends[1])
    }

    private func countByHalving(between edges: [Operand]) -> [Int] {
        let inner = edges.dropFirst().dropLast().map { edge in
            (0..<typed.upperBound + 1).lastValue {
                $0 == 0 || counts.values.withValue($0 - 1, edge.order) ?? 0 < 0
            }
        }
        return zip([0] + inner, inner + [typed.upperBound]).map { counts.rowCount(in: $0..<$1) }
    }

    /// Dates in different zones do not sort quite by their days, so the bar may step back.
    private func countOneByOne(between edges: [Operand]) -> [Int] {
        var totals = [Int](repeating: 0, count: edges.count - 1)
        var bar = 0
        for rank in typed {
            counts.values.withValue(rank) { value in
                while bar < totals.count - 1, edges[bar + 1].order(of: value) ?? 0 >= 0 { bar += 1 }
                while bar > 0, edges[bar].order(of: value) ?? 0 < 0 { bar -= 1 }
            }
            totals[bar] += counts.rowCount(at: rank)
        }
        return totals
    }

}
