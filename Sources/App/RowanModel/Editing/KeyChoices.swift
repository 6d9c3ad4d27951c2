import RowanEdits
import RowanTables
import Translation

/// The records that a foreign key could be set to, searched by name.
@MainActor
package final class KeyChoices {
    package struct Entry: Equatable, Sendable {
        package let title: String
        package let detail: String
        /// What the cell gets.
        package let key: String
    }

    private nonisolated static let limit = 500

    package let changed: Event<Void> = Event()
    /// The table that they are in.
    package let table: String
    package private(set) var entries: [Entry] = []
    package private(set) var status: String = ""
    /// The index of the entry that Enter takes, until the user moves to another.
    package private(set) var suggested: Int?

    private let key: ForeignKey
    private let current: String
    private let follower: any KeyFollowing
    private var job: Job?
    private var waitingAction: (() -> Void)?

    /// Nil unless the column is a whole foreign key.
    init?(for column: Column, current: Field, in table: EditedTable) {
        guard let key = column.foreignKey, key.columns.count == 1, current.kind != .blob,
            let follower = table.stored.capability((any KeyFollowing).self)
        else { return nil }
        self.key = key
        self.current = current.text
        self.follower = follower
        self.table = key.table
    }

    package func find(_ text: String) {
        let wanted = String(text.trimmed)
        waitingAction = nil
        job = Job(.interactive) { [follower, key] _ in
            try follower.choices(for: key, containing: wanted, limit: Self.limit)
        } onEnd: { [weak self] in
            self?.show($0, for: wanted)
        }
        job?.waitBriefly(milliseconds: 30)
        guard job.isRunning else { return }
        entries = []
        status = tr("Searching…")
        changed.send()
    }

    /// Calls `action` once the entries are those for the latest text.
    package func whenFound(_ action: @escaping () -> Void) {
        if job.isRunning { waitingAction = action } else { action() }
    }

    private func show(_ result: Result<[KeyChoice], any Error>, for wanted: String) {
        let found = (try? result.get()) ?? []
        entries = found.map {
            Entry(title: $0.name ?? $0.key, detail: $0.name == nil ? "" : $0.key, key: $0.key)
        }
        // The record may be one that has not been saved yet.
        if !wanted.isEmpty, !found.contains(where: { $0.key == wanted }),
            found.isEmpty || Int(wanted) != nil
        {
            entries.append(
                Entry(
                    title: tr("Use “%s” as the Key", wanted.shortened(to: 30)), detail: "",
                    key: wanted))
        }
        suggested =
            found.isEmpty && Int(wanted) == nil
            ? nil : wanted.isEmpty ? found.firstIndex { $0.key == current } : 0
        status =
            if case .failure(let error) = result { "\(error)" } else {
                found.count == Self.limit
                    ? tr("Only %s are listed. Type to find others", Self.limit)
                    : found.isEmpty ? tr("No matches") : ""
            }
        changed.send()
        waitingAction?()
        waitingAction = nil
    }
}
