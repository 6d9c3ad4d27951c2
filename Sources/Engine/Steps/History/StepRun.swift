import RowanEdits
import RowanExecution
import RowanSupport
import Translation

/// A table with all the steps that have led to it from a source. The window, the command line and a recipe all work through one.
package struct StepRun: Sendable {
    /// The steps on one source. In all but the last part, the last of them gives the next part's source.
    package struct Part: Sendable {
        package let source: TableSource
        package var history: EditHistory
        /// Whether its steps were saved into the file that the next part has read, so that they cannot be taken back.
        package var isSaved: Bool

        package init(
            _ source: TableSource, history: EditHistory = EditHistory(), isSaved: Bool = false
        ) {
            self.source = source
            self.history = history
            self.isSaved = isSaved
        }

        var table: EditedTable { source.table(with: history.current) }
    }

    /// There is at least one.
    package private(set) var parts: [Part]
    /// The error of the step that no longer fits, if one has been met.
    package private(set) var failure: (any Error)?

    package init(_ parts: [Part]) { self.parts = parts }

    package init(of source: TableSource) { parts = [Part(source)] }

    package var origin: TableSource { parts[0].source.root }
    package var last: Part { parts[parts.count - 1] }
    package var table: EditedTable { last.table }
    package var notes: [StepNote] { parts.flatMap(\.history.notes) }

    /// The same steps on a copy that takes every edit, and is never saved into the source.
    package func onWorkingCopy() throws -> StepRun {
        StepRun(
            try parts.map { part in
                guard !part.source.isWorkingCopy else { return part }
                var history = part.history
                history.didSave(Edits(), corrections: [:])
                return Part(
                    try TableSource(workingCopyOf: part.source), history: history,
                    isSaved: part.isSaved)
            })
    }

    /// Takes the last part's edits for saved ones, so that none is marked as pending.
    package mutating func settle() {
        parts[parts.count - 1].history.didSave(last.history.current, corrections: [:])
    }

    /// Works a step out, and takes it.
    @discardableResult
    package mutating func perform(
        _ step: ScopedStep, from stored: StoredStep? = nil, progress: WorkProgress
    ) throws -> Proposal {
        let (proposal, base) = try step.propose(in: table, progress: progress)
        try base.abilities.check(base.after(proposal))
        try take(proposal, madeBy: step, from: stored)
        return proposal
    }

    /// Takes a step that has been worked out on the present table.
    package mutating func take(
        _ proposal: Proposal, madeBy step: ScopedStep, from stored: StoredStep? = nil
    ) throws {
        var note = StepNote(
            proposal.command,
            madeBy: proposal.settledStep.map { ScopedStep($0, in: step.scope) } ?? step)
        note.title = proposal.outcome
        note.stored = stored
        note.findings = proposal.findings
        if let count = proposal.reshaped?.rowCount ?? proposal.count {
            note.count = StepCount(rows: count)
        }
        note.liveColumn = LiveColumn(madeBy: step, as: proposal.command, in: table)
        let following = try last.history.edits(
            following: proposal.command, in: table, progress: WorkProgress.current ?? WorkProgress()
        )
        parts[parts.count - 1].history.keep(note, making: proposal.command.edits + following)
        guard let reshaped = proposal.reshaped else { return }
        self = try onWorkingCopy()
        parts.append(Part(try TableSource(workingCopyOf: last.source, holding: reshaped)))
    }

    /// Runs stored steps in order. One that no longer fits is kept as failed, and those after it as waiting. It throws only if it is
    /// cancelled.
    package mutating func replay(_ steps: [StoredStep], progress: WorkProgress) throws {
        for (index, stored) in steps.enumerated() {
            var state = stored.isOff ? StepNote.State.off : .waiting
            if failure == nil, !stored.isOff {
                do {
                    try perform(
                        StepCoder(for: table).decode(stored), from: stored,
                        progress: progress.part(index, of: steps.count))
                    continue
                } catch let error where error as? DataError != .cancelled {
                    failure = error
                    state = .failed("\(error)")
                }
            }
            parts[parts.count - 1].history.keep(StepNote(stored, state: state), making: [])
        }
    }

    /// Lists stored steps without running any, because the one at `index` does not fit.
    package mutating func hold(_ steps: [StoredStep], failingAt index: Int, with error: any Error) {
        failure = error
        for (own, stored) in steps.enumerated() {
            parts[parts.count - 1].history.keep(
                StepNote(
                    stored,
                    state: own == index ? .failed("\(error)") : stored.isOff ? .off : .waiting),
                making: [])
        }
    }

    /// The run as it stood before one of its stages.
    package func rewound(toBefore stage: Stage) throws -> StepRun {
        guard !parts[stage.part...].contains(where: \.isSaved) else {
            throw DataError.refused(
                tr("This step has been saved into the file, and cannot be taken back"))
        }
        var earlier = Array(parts[...stage.part])
        earlier[stage.part].history.rewind(to: stage.entries.lowerBound)
        return StepRun(earlier)
    }
}
