import Documents
import Foundation
import RowanExecution
import RowanFiles
import RowanPlans
import RowanSteps
import RowanTables

/// Replace All on every cell of a column, and the journal after it.
struct Replacing {
    static let probe = "replace"

    let table: String

    func figures() throws -> [Figure] {
        let runs = try (0..<3).map { _ in try Child.measure([Child.benchmark, Self.probe, table]) }
        let numbers = runs.map {
            $0.output.split(whereSeparator: \.isWhitespace).compactMap { Double($0) }
        }
        let times = (0..<4).map { place in numbers.map { $0[place] }.median }
        return [
            Figure(
                name: "Replace in every row, against a search", value: times[1] / times[0],
                unit: "x", bound: .atMost(5),
                detail: "\(times[1].asMilliseconds) and \(times[0].asMilliseconds)"),
            Figure(
                name: "Peak memory of that, with its journal",
                value: runs.map(\.megabytes).reduce(0, max), unit: " MB", bound: .atMost(500),
                detail: ""),
            Figure(
                name: "Journalling one more edit after that", value: times[3] * 1000, unit: " ms",
                bound: .atMost(1000),
                detail: "the replacement itself takes \(times[2].asMilliseconds)"),
        ]
    }

    /// The seconds to search, to replace, to journal that, and to journal one more edit.
    func measure() throws -> [Double] {
        let source = try TableSource(opening: FileLocation(table))
        let rowCount = try source.waitUntilCounted().rowCount
        // Every city ends so, and nothing else has it.
        let search = Search(TextPattern("ham"))
        var history = EditHistory()
        let journal = Journal(for: source.location)
        defer { journal.remove() }
        func writeJournal() throws {
            try journal.write(
                JournalEntry(
                    source.table(with: history.current), of: source, since: history.saved,
                    file: FileVersion(of: source)))
        }
        var times = try [
            seconds {
                guard
                    try Planner(source.table()).records(shownBy: Query(search: search)).count
                        == rowCount
                else {
                    throw BenchmarkFailure(description: "Not every row matches")
                }
            },
            seconds {
                history.perform(
                    try ScopedStep(ReplaceText(search, with: "ton")).propose(in: source.table())
                        .proposal.command)
            }, seconds(writeJournal),
        ]
        history.perform(
            try ScopedStep(
                SetCells(to: Field("x")),
                in: Scope(records: RangeSet(5..<6), columns: [ColumnID(place: 2)])
            ).propose(in: source.table(with: history.current)).proposal.command)
        times.append(try seconds(writeJournal))
        return times
    }
}
