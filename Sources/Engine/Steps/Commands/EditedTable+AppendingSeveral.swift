import RowanEdits
import RowanSupport
import RowanTables
import Translation

extension EditedTable {
    /// Appends some tables one after another, as one edit. A column that one of them adds takes the cells of
    /// its namesakes in the later ones. Each note and each refusal says which table it is about.
    package func appending(
        _ others: [(name: String, table: any Table)], addsColumns: Bool, progress: WorkProgress
    ) throws -> Proposal {
        if others.count == 1 {
            return try appending(others[0].table, addsColumns: addsColumns, progress: progress)
        }
        var table = self
        var parts: [Proposal] = []
        var notes: [(finding: Finding, name: String)] = []
        var cellCount = 0
        for (index, other) in others.enumerated() {
            let share = 1 / Double(others.count)
            do {
                let part = try table.appending(
                    other.table, addsColumns: addsColumns,
                    progress: progress.part(Double(index) * share, Double(index + 1) * share))
                table = table.after(part)
                parts.append(part)
                notes += part.findings.map { ($0, other.name) }
                cellCount += part.command.cellCount
            } catch let error as DataError {
                throw error.located(in: other.name)
            }
            try Limits.requireOneStep(cells: cellCount, bytes: 0)
        }
        let added = (table.rowCount - rowCount).counting(.rows)
        let sources = others.map { "\($0.name) (\($0.table.recordCount.grouped))" }
        return Proposal(
            command: EditCommand(
                title: tr("Appended %s", added), edits: parts.flatMap(\.command.edits),
                selection: parts.first { !$0.command.isEmpty }?.command.selection),
            summary: tr("%s will be added at the end", added),
            outcome: tr("Appended %s", added),
            findings: [Finding(.note, tr("In this order: %s", sources.joined(separator: ", ")))]
                + Self.gathered(notes),
            examples: parts.flatMap(\.examples).prefix(Proposal.exampleLimit).map {
                .init(record: $0.record, old: [], new: table.columnIDs)
            })
    }

    /// Files of one kind mostly give the same notes, so each is said once, after all the names that it is about.
    private static func gathered(_ notes: [(finding: Finding, name: String)]) -> [Finding] {
        var unsaid = Dictionary(grouping: notes, by: \.finding.message)
        return notes.compactMap { note in
            guard let names = unsaid.removeValue(forKey: note.finding.message)?.map(\.name) else {
                return nil
            }
            let subject =
                names.count > 3
                ? tr("%s and %s more", names[0], (names.count - 1).grouped)
                : names.joined(separator: ", ")
            return note.finding.reworded { "\(subject): \($0)" }
        }
    }
}
