import RowanEdits
import RowanExecution
import RowanSupport
import RowanTables
import Translation

/// One line in the list of a table's steps: a step, or some neighbouring edits by hand.
package struct Stage: Sendable {
    /// Which part of its run it is in, and which entries of that part's history it is.
    let part: Int
    let entries: Range<Int>
    package let note: StepNote
    package let before: EditedTable
    package let after: EditedTable
    /// The step as it would apply to another table. Nil for edits by hand.
    package let step: ScopedStep?
    /// The columns that follow its edits by themselves.
    let computed: Set<ColumnID>

    package var title: String {
        guard let step else { return note.stored == nil ? tr("Correct by hand") : note.title }
        return step.wording(in: before) ?? note.title
    }

    /// What a recipe keeps of it. Edits by hand become corrections, which reads the whole table.
    package func stored(progress: WorkProgress) throws -> [StoredStep] {
        guard note.state == .done else { return note.stored.map { [$0] } ?? [] }
        var steps =
            try step.map { [try StepCoder(for: before).encode($0)] }
            ?? HandEdits(from: before, to: after, computed: computed).steps(progress: progress)
        if !steps.isEmpty {
            steps[steps.count - 1].says = steps[steps.count - 1].says ?? note.title
            steps[steps.count - 1].count = note.stored?.count
        }
        return steps
    }
}

extension StepRun {
    /// It takes back every step to find the table before it, so it is not for the main thread.
    package func stages() throws -> [Stage] {
        try parts.enumerated().flatMap { index, part -> [Stage] in
            var stages: [Stage] = []
            var history = part.history
            var after =
                index + 1 < parts.count && !part.isSaved
                ? parts[index + 1].source.table() : part.table
            for (entry, var note) in history.notes.enumerated().reversed() {
                try WorkProgress.checkCurrent()
                history.undo()
                let before = part.source.table(with: history.current)
                let step = try note.step?.forOtherTables(from: before)
                var entries = entry..<entry + 1
                if step == nil, note.stored == nil, let later = stages.last, later.step == nil,
                    later.note.stored == nil
                {
                    entries = entry..<later.entries.upperBound
                    after = stages.removeLast().after
                }
                if step == nil, note.stored == nil { note.count = nil }
                stages.append(
                    Stage(
                        part: index, entries: entries, note: note, before: before, after: after,
                        step: step, computed: Set(history.liveColumns(in: after))))
                after = before
            }
            return stages.reversed()
        }
    }

    /// What a recipe keeps of some of its stages. With `hasCounts`, each has what it did this time, and not what it did before.
    package func storedSteps(
        of stages: some Collection<Stage>, hasCounts: Bool, progress: WorkProgress
    ) throws -> [StoredStep] {
        try stages.enumerated().flatMap { index, stage in
            var steps = try stage.stored(progress: progress.part(index, of: stages.count))
            if hasCounts, stage.note.state == .done, !steps.isEmpty {
                steps[steps.count - 1].count = stage.count
            }
            guard stage.part + 1 < parts.count,
                stage.entries.upperBound == parts[stage.part].history.notes.count,
                !parts[stage.part].isSaved
            else { return steps }
            // The types that the user has chosen for a reshaped table have no file to be remembered with.
            return try steps
                + parts[stage.part + 1].source.options.types.map {
                    try StepCoder(for: stage.after).encode(
                        ScopedStep(
                            ChooseType(column: stage.after.column(named: $0.column), type: $0.text))
                    )
                }
        }
    }
}

extension Stage {
    /// For edits by hand, it is the number of rows that they touch.
    package var count: StepCount? {
        step == nil && note.stored == nil
            ? StepCount(rows: HandEdits(from: before, to: after, computed: computed).rowCount)
            : note.count
    }
}

extension ScopedStep {
    /// The same step with no particular rows in it. Nil if it is about such rows.
    fileprivate func forOtherTables(from table: EditedTable) throws -> ScopedStep? {
        var general = scope
        if let selection = scope.selection, selection.contains(where: { $0.records != nil }) {
            guard var query = scope.selectedQuery, query.records == nil else { return nil }
            query.columns = nil
            let others = table.nonRecords.numbers
            let found = try Planner(table.whenCounted(progress: WorkProgress())).records(
                shownBy: query)
            let numbers = found.numbers(at: RangeSet(0..<found.count))
            guard selection.allSatisfy({ $0.records?.numbers.subtracting(others) == numbers })
            else { return nil }
            general = Scope(
                query,
                selection: step is DeleteRows
                    ? nil : selection.map { Scope.Area(nil, columns: $0.columns) })
        }
        guard !step.isByPlace, general.query.records == nil, general.query.offset == 0,
            general.query.limit == nil
        else { return nil }
        return ScopedStep(step, in: general)
    }
}
