import RowanFormatKit
import RowanSupport

/// Runs a save's batches inside its transaction, in an order that the constraints allow.
///
/// A batch that breaks a constraint, or changes other rows, is undone and tried again after the others. Those may give its
/// rows their parents, free their keys or take their children away. When none passes, rows that hand unique values on are
/// put in order. A batch that still cannot pass is halved until the row at fault is found.
struct WriteSchedule {
    private typealias Blocked = (batch: WriteBatch, error: any Error)

    /// The violations of a foreign key and of a unique one.
    private static let passingStates = ["23503", "23505"]
    /// The classes of errors that are no row's fault: of the transaction, of resources and of locks.
    private static let generalClasses = ["25", "40", "53", "55"]

    private let connection: Connection
    private let mayChangeOthers: Bool
    private let report: (_ doneCount: Int) throws -> Void
    /// False once other rows may change, which is put off for as long as another order could spare them.
    private var watchesOthers: Bool
    /// Nil if they have to be asked for again.
    private var counts: ChangeCounts?
    private var done: [WriteBatch] = []
    private var doneCount = 0

    /// Returns the batches with their rows as the server has stored them.
    static func run(_ batches: [WriteBatch], of job: SaveJob, on connection: Connection) throws
        -> [WriteBatch]
    {
        let total = batches.reduce(0) { $0 + $1.writes.count }
        let mayChangeOthers = job.request.consents.contains(.changesOtherRows)
        var locked = 0
        var tables = Set<Int>()
        for batch in batches {
            try job.progress.report(locked, of: 3 * total)
            try batch.lock(on: connection)
            locked += batch.writes.count
            if !mayChangeOthers, tables.insert(batch.tableIndex).inserted,
                let doubt = try ChangeCounts.doubt(about: batch.relation, on: connection)
            {
                throw doubt
            }
        }
        var schedule = WriteSchedule(
            connection: connection, mayChangeOthers: mayChangeOthers,
            report: { try job.progress.report(total + 2 * $0, of: 3 * total) },
            watchesOthers: !mayChangeOthers || batches.count > 1)
        try schedule.write(batches)
        try schedule.finish()
        return schedule.done
    }

    private mutating func write(_ batches: [WriteBatch]) throws {
        try connection.run("SAVEPOINT step")
        var waiting = batches
        var isBackwards = false
        var hasSoughtHandovers = false
        while !waiting.isEmpty {
            let before = doneCount
            var blocked: [Blocked] = []
            for batch in isBackwards ? waiting.reversed() : waiting {
                try attempt(batch, blocked: &blocked)
            }
            // The batches keep their order, so that a chain of rows passes in one round, whichever way it runs.
            if isBackwards { blocked.reverse() }
            isBackwards.toggle()
            waiting = blocked.map(\.batch)
            guard doneCount == before else { continue }
            if !exchange(&hasSoughtHandovers, with: true),
                let ordered = try Handovers(among: waiting, on: connection).orderedBatches
            {
                waiting = ordered
                isBackwards = false
            } else {
                waiting = try unblocking(blocked)
            }
        }
    }

    /// What to try after a round in which nothing has passed.
    private mutating func unblocking(_ blocked: [Blocked]) throws -> [WriteBatch] {
        func isDivisible(_ entry: Blocked) -> Bool {
            entry.batch.writes.count > 1 && !(entry.error is OtherChanges)
        }
        let cascading = blocked.filter { $0.error is OtherChanges }
        if mayChangeOthers, !cascading.isEmpty {
            watchesOthers = false
            return blocked.map(\.batch)
        }
        if blocked.contains(where: isDivisible) {
            return blocked.flatMap { isDivisible($0) ? $0.batch.halves : [$0.batch] }
        }
        guard let first = cascading.first?.batch else { throw blocked[0].error }
        var all = OtherChanges(counts: [:])
        for case (_, let changes as OtherChanges) in cascading {
            all.counts.merge(changes.counts, uniquingKeysWith: +)
        }
        throw cascading.count == 1 ? all.question.located(in: first.title) : all.question
    }

    private mutating func attempt(_ batch: WriteBatch, blocked: inout [Blocked]) throws {
        try report(doneCount)
        do {
            var written = [batch]
            let earlier = try currentCounts()
            let own = try written[0].run(on: connection)
            try requireNoOtherChanges(
                since: earlier, own: [batch.relation.rootOID: own], than: &written)
            try connection.run("RELEASE step; SAVEPOINT step")
            done += written
            doneCount += batch.writes.count
        } catch let changes as OtherChanges {
            try undoStep()
            blocked.append((batch, changes))
        } catch let error as DataError {
            let state: String
            switch error {
            case .rejected: state = connection.lastState
            case .refused: state = ""
            default: throw error
            }
            try undoStep()
            if Self.passingStates.contains(state) {
                blocked.append((batch, error.located(in: batch.title)))
            } else if batch.writes.count > 1, !Self.generalClasses.contains(where: state.hasPrefix)
            {
                for half in batch.halves { try attempt(half, blocked: &blocked) }
            } else {
                throw error.located(in: batch.title)
            }
        }
    }

    private mutating func undoStep() throws {
        try connection.run("ROLLBACK TO step")
        counts = nil
    }

    /// Deferred triggers run now, and any trigger may have changed a row since its statement returned it.
    private mutating func finish() throws {
        if mayChangeOthers { watchesOthers = false }
        let earlier = try currentCounts()
        try connection.run("SET CONSTRAINTS ALL IMMEDIATE")
        var written = exchange(&done, with: [])
        do {
            try requireNoOtherChanges(since: earlier, own: [:], than: &written)
        } catch let changes as OtherChanges {
            throw changes.question
        }
        if !mayChangeOthers { try ChangeCounts.requireNothingUncounted(on: connection) }
        for index in written.indices {
            try written[index].readBack(on: connection)
            try written[index].requireConsentForAlterations(on: connection)
        }
        done = written
    }

    /// Nil if other rows are not watched.
    private func currentCounts() throws -> ChangeCounts? {
        try watchesOthers ? counts ?? ChangeCounts(on: connection) : nil
    }

    /// A trigger that updates an edited row once more has changed no other.
    private mutating func requireNoOtherChanges(
        since earlier: ChangeCounts?, own: [String: Int], than batches: inout [WriteBatch]
    ) throws {
        guard let earlier else { return }
        let now = try ChangeCounts(on: connection)
        counts = now
        guard now.excess(since: earlier, own: own) != nil else { return }
        var own = own
        for index in batches.indices {
            own[batches[index].relation.rootOID, default: 0] += try batches[index].readBack(
                on: connection)
        }
        if let excess = now.excess(since: earlier, own: own) { throw excess }
    }
}
