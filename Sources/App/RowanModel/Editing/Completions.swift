import RowanEdits
import RowanExecution
import RowanTables

/// The values of a column that start with what is being typed. It only offers them, and changes no text.
@MainActor
package final class Completions {
    /// So many rows around the edited one are looked at.
    private nonisolated static let rowLimit = 50_000
    private nonisolated static let longestValue = 200

    private static let mostAllowedShown = 15

    package let changed: Event<Void> = Event()
    /// The commonest first.
    package private(set) var values: [String] = []
    /// The index of the one that accepting would take.
    package private(set) var highlighted: Int = 0

    private var counts: ValueCounts?
    /// The only values that the column's rules allow, if they list any.
    private var allowed: [String]?
    private var typed: String?
    private var counting: Job?
    private var finding: Job?

    /// Nothing is offered for the `initialText` unless that is empty, so that a value can be chosen by pointer alone.
    init(in column: ColumnID, of table: EditedTable, near record: RecordID, initialText: String) {
        typed = initialText.isEmpty ? "" : nil
        let rows = (0..<table.rowCount).dropFirst(
            max((table.row(of: record) ?? 0) - Self.rowLimit / 2, 0)
        ).prefix(Self.rowLimit)
        counting = Job { progress in
            try Planner(table, progress: progress).valueCounts(
                of: column, in: Arrangement(table), at: RangeSet(rows))
        } onEnd: { [weak self] result in
            guard let self else { return }
            counts = try? result.get()
            typed.map(find)
        }
    }

    /// They are all offered from the start, as in a drop-down.
    init(allowing values: [String], initialText: String) {
        allowed = values
        self.values = Array(values.prefix(Self.mostAllowedShown))
        highlighted = self.values.firstIndex(of: initialText) ?? 0
    }

    /// What accepting would take.
    package var suggestion: String? { values.dropFirst(highlighted).first }

    package var isWaiting: Bool { counting.isRunning || finding.isRunning }

    package func find(_ text: String) {
        typed = text
        finding = nil
        if let allowed {
            return show(
                NameSearch(allowed).indices(matching: text).prefix(Self.mostAllowedShown).map {
                    allowed[$0]
                })
        }
        guard let counts, text.utf8.count < Self.longestValue else { return show([]) }
        finding = Job(.interactive) { progress in
            try counts.completions(of: text, limit: 50, progress: progress)
                .filter {
                    $0.utf8.count <= Self.longestValue && !$0.contains(where: \.isNewline)
                        && !$0.contains(/[\0\u{FFFD}]/)
                }
        } onEnd: { [weak self] in
            self?.show(Array(((try? $0.get()) ?? []).prefix(8)))
        }
        finding?.waitBriefly(milliseconds: 10)
        if finding.isRunning { show([]) }
    }

    package func moveHighlight(by distance: Int) {
        guard !values.isEmpty else { return }
        highlighted = (highlighted + distance + values.count) % values.count
        changed.send()
    }

    private func show(_ next: [String]) {
        values = next
        highlighted = 0
        changed.send()
    }
}
