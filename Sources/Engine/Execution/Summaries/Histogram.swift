import Glibc
import RowanSupport
import RowanTables
import Translation

/// Cuts a column's numbers or dates at round values.
struct Histogram {
    private typealias Edge = (text: String, label: String)

    let counts: ValueCounts
    let column: Column
    let style: NumberStyle

    private var typed: Range<Int> { 0..<counts.values.typedCount }

    /// Nil if the column has no such values, or they are too close together.
    func bars() -> [ColumnSummary.Bar]? {
        guard let edges = numberEdges() ?? dateEdges(),
            let operands = try? edges.map({ try Operand($0.text, in: column, needsOrder: true) })
        else { return nil }
        let totals =
            column.type.isDate
            ? countOneByOne(between: operands) : countByHalving(between: operands)
        return totals.indices.map {
            ColumnSummary.Bar(
                label: edges[$0].label, count: totals[$0],
                test: .isWithin(edges[$0].text, edges[$0 + 1].text))
        }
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

    private func ends<Value>(_ read: (UnsafeBufferPointer<UInt8>) -> Value?) -> (Value, Value)? {
        guard let last = typed.last, let least = counts.values.withValue(0, read),
            let greatest = counts.values.withValue(last, read)
        else { return nil }
        return (least, greatest)
    }

    private func numberEdges() -> [Edge]? {
        guard
            let (least, greatest) = ends({
                CellReader(column).number(in: $0)?.value.approximately
            }),
            case let rough = (greatest - least) / Double(ColumnSummary.barCount),
            (1e-15...1e25).contains(rough), rough > max(abs(least), abs(greatest)) * 1e-12
        else { return nil }
        let power = Int(floor(log10(rough)))
        let unit = pow(10, Double(power))
        let factor = [1, 2, 5].first { Double($0) * unit >= rough } ?? 10
        func text(_ step: Int) -> String { spell(step * factor, power: power) }
        // Doubles only come near, so the ends are settled exactly.
        func order(_ rank: Int, _ step: Int) -> Int {
            (try? Operand(text(step), in: column, needsOrder: true)).flatMap {
                counts.values.withValue(rank, $0.order)
            } ?? 0
        }
        let near = [least, greatest].map { Int(floor($0 / unit / Double(factor))) }
        let first = (near[0] - 1...near[0] + 1).last { order(0, $0) >= 0 } ?? near[0]
        let end =
            (near[1]...near[1] + 2).first { order(typed.upperBound - 1, $0) < 0 } ?? near[1] + 1
        func label(_ step: Int) -> String { style.spell(text(step).replacing(",", with: ".")) }
        return (first...max(end, first + 1)).map {
            (text($0), tr("%s to %s", label($0), label($0 + 1)))
        }
    }

    /// `number` times ten to the `power`, with the column's decimal mark.
    private func spell(_ number: Int, power: Int) -> String {
        Scale.plain(number, power: power).replacing(
            ".", with: column.spelling.hasDecimalComma ? "," : ".")
    }

    private func dateEdges() -> [Edge]? {
        guard let (first, last) = ends(CellReader(column).date),
            first.dayNumber < last.dayNumber, last.year < 9000
        else { return nil }
        func month(_ date: Timestamp) -> Int { date.year * 12 + date.month - 1 }
        guard last.dayNumber - first.dayNumber > 62 else {
            let step = (last.dayNumber - first.dayNumber) / ColumnSummary.barCount + 1
            let days = Array(
                sequence(first: first) { $0.dayNumber < last.dayNumber + step ? $0.nextDay : nil })
            return stride(from: 0, to: days.count, by: step).map {
                (days[$0].isoDay, step > 1 ? tr("From %s", days[$0].isoDay) : days[$0].isoDay)
            }
        }
        let span = month(last) - month(first) + 1
        let step = [1, 3, 12, 24, 60, 120, 600, 1200].first { span <= $0 * 12 } ?? 12_000
        return (month(first) / step...month(last) / step + 1).compactMap { index in
            Timestamp(year: max(index * step / 12, 1), month: index * step % 12 + 1, day: 1).map {
                date in
                let label = String(date.isoDay.prefix(step < 12 ? 7 : 4))
                return (
                    date.isoDay,
                    step == 1 || step == 12 ? label : tr("From %s", label)
                )
            }
        }
    }
}
