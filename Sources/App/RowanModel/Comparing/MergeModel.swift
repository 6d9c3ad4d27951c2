import Documents
import RowanFiles
import RowanSupport
import RowanTables
import Translation

/// A merge's conflicts, and which side the user has chosen for each. It can be finished once all are settled.
@MainActor
package final class MergeModel {
    package enum Side {
        case ours, theirs
    }

    /// Is given the conflicts that are settled for theirs, and returns what the user should be told.
    typealias Finish = @Sendable (_ theirs: [Int], WorkProgress) throws -> [Finding]

    package let changed: Event<Void> = Event()
    /// Sent when it has been finished or given up.
    package let ended: Event<Void> = Event()
    package let title: String
    /// What the base, ours and theirs are called.
    package let sideTitles: [String]
    package let button: String
    package let conflicts: [Merge.Conflict]
    package private(set) var choices: [Int: Side] = [:]
    /// Why the last attempt to finish failed.
    package private(set) var problem: String?
    package private(set) var warnings: [Finding] = []
    package private(set) var isDone: Bool = false

    private let work: Finish
    private var job: Job?

    init(
        _ merge: Merge, title: String, sideTitles: [String], button: String,
        finish: @escaping Finish
    ) {
        self.title = title
        self.sideTitles = sideTitles
        self.button = button
        conflicts = merge.conflicts
        work = finish
    }

    package convenience init(_ file: FileMerge, savingTo destination: FileLocation) {
        self.init(
            file.merge,
            title: destination.isStandardInput ? tr("Merge") : tr("Merge “%s”", destination.title),
            sideTitles: [tr("Base"), tr("Ours"), tr("Theirs")], button: tr("Save")
        ) {
            try file.save(taking: $0, to: destination, progress: $1)
        }
    }

    package var canFinish: Bool { choices.count == conflicts.count && !job.isRunning }

    package var summary: String {
        let left = conflicts.count - choices.count
        return job.isRunning
            ? tr("Working…")
            : left == 0
                ? tr("All conflicts are settled")
                : trn("%s conflict is left", "%s conflicts are left", count: left, left.grouped)
    }

    /// The first that is not settled after one, going round at the end.
    package func nextOpen(after index: Int) -> Int? {
        (conflicts.indices.dropFirst(index + 1).first { choices[$0] == nil })
            ?? conflicts.indices.first { choices[$0] == nil }
    }

    package func choose(_ side: Side, for indices: some Sequence<Int>) {
        guard !job.isRunning else { return }
        problem = nil
        for index in indices {
            if side == .ours || conflicts[index].canTakeTheirs {
                choices[index] = side
            } else {
                problem = tr(
                    "Rowan cannot make this change of theirs, so it has to be made by hand.")
            }
        }
        changed.send()
    }

    package func finish() {
        guard canFinish else { return }
        job = Job { [work, theirs = choices.filter { $1 == .theirs }.keys.sorted()] in
            try work(theirs, $0)
        } onEnd: { [weak self] result in
            guard let self else { return }
            do {
                warnings = try result.get()
                isDone = true
                ended.send()
            } catch {
                problem = error.isCancellation ? nil : tr("Nothing was changed. %s.", error)
                changed.send()
            }
        }
        changed.send()
    }

    /// Work that is under way is stopped first, since it may be past the point where it can be.
    package func cancel() {
        if job.isRunning { job?.cancel() } else { ended.send() }
    }
}
