import RowanExecution
import RowanSupport
import RowanTables

/// A column's values as years that open into months, and those into the dates themselves.
struct DateFolds: Sendable {
    struct Line: Sendable {
        /// Nil for a single value.
        let period: String?
        let depth: Int
        /// The indices of its values.
        let values: Range<Int>
        let rowCount: Int
    }

    /// With fewer values than this, a plain list is quicker to read.
    private static let leastValues = 20

    private var years: [(line: Line, months: [Line])] = []
    /// What is no date comes after them all.
    private let others: Range<Int>

    /// Nil unless the column has many dates.
    init?(of counts: ValueCounts, in column: Column, progress: WorkProgress) throws {
        guard column.type.isDate, counts.count >= Self.leastValues else { return nil }
        let reader = CellReader(column)
        var starts: [(index: Int, date: Timestamp)] = []
        var end = 0
        while end < counts.count, let date = counts.values.withValue(end, reader.date) {
            if end.isMultiple(of: 4096) { try progress.checkCancellation() }
            if starts.last.map({ ($0.date.year, $0.date.month) != (date.year, date.month) }) ?? true
            {
                starts.append((end, date))
            }
            end += 1
        }
        others = end..<counts.count
        func line(_ period: DatePeriod, _ date: Timestamp, _ values: Range<Int>) -> Line {
            Line(
                period: period.title(of: date), depth: period == .year ? 0 : 1, values: values,
                rowCount: counts.rowCount(in: values))
        }
        for ((start, date), next) in zip(starts, starts.dropFirst().map(\.index) + [end]) {
            let month = line(.month, date, start..<next)
            let earlier =
                years.last?.line.period == DatePeriod.year.title(of: date)
                ? years.removeLast() : nil
            years.append(
                (
                    line(.year, date, (earlier?.line.values.lowerBound ?? start)..<next),
                    (earlier?.months ?? []) + [month]
                ))
        }
    }

    /// A table of one year starts with that open.
    var initiallyOpen: Set<String> {
        years.count == 1 ? Set([years[0].line.period].compactMap { $0 }) : []
    }

    func lines(opening open: Set<String>, of counts: ValueCounts) -> [Line] {
        func single(_ values: Range<Int>, depth: Int) -> [Line] {
            values.map {
                Line(
                    period: nil, depth: depth, values: $0..<$0 + 1,
                    rowCount: counts.rowCount(at: $0))
            }
        }
        func isOpen(_ line: Line) -> Bool { line.period.map(open.contains) == true }
        return years.flatMap { year, months in
            [year]
                + (isOpen(year)
                    ? months.flatMap { [$0] + (isOpen($0) ? single($0.values, depth: 2) : []) }
                    : [])
        } + single(others, depth: 0)
    }
}
