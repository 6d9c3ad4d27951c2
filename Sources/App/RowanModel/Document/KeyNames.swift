import RowanTables

/// The names of the records that a table's foreign keys lead to, looked up as their cells are drawn.
@MainActor
final class KeyNames {
    private static let limit = 20_000

    /// Sent when names that were missing have come, or all have been forgotten.
    let changed = Event<Void>()

    private weak var table: OpenTable?
    /// An empty name stands for none.
    private var names: [ForeignKey: [[Field]: String]] = [:]
    private var wanted: [ForeignKey: Set<[Field]>] = [:]
    private var job: Job?
    private var isScheduled = false

    init(of table: OpenTable) { self.table = table }

    var isWaiting: Bool { isScheduled || job.isRunning }

    func name(by key: ForeignKey, of value: [Field]) -> String? {
        if let known = names[key]?[value] { return known.isEmpty ? nil : known }
        // More than fit in a window are of rows that have scrolled away.
        if wanted[key]?.count ?? 0 > 500 { wanted[key] = nil }
        wanted[key, default: []].insert(value)
        if !isWaiting {
            isScheduled = true
            Task { [weak self] in self?.lookUp() }
        }
        return nil
    }

    func forget() {
        guard !names.isEmpty || job.isRunning else { return }
        names = [:]
        job = nil
        changed.send()
    }

    private func lookUp() {
        isScheduled = false
        guard !wanted.isEmpty,
            let follower = table?.table.stored.capability((any KeyFollowing).self)
        else { return }
        let requests = wanted.mapValues(Array.init)
        wanted = [:]
        job = Job(.interactive) { _ in
            requests.map { key, values in
                (key: key, values: values, names: try? follower.names(by: key, of: values))
            }
        } onEnd: { [weak self] result in
            guard let self else { return }
            for found in (try? result.get()) ?? [] {
                if names[found.key]?.count ?? 0 > Self.limit { names[found.key] = nil }
                for (index, value) in found.values.enumerated() {
                    names[found.key, default: [:]][value] = found.names?[index] ?? ""
                }
            }
            changed.send()
            lookUp()
        }
    }
}
