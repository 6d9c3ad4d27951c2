import FoundationEssentials

/// The model. It has the rules, and knows nothing of tables.
@MainActor
final class Logbook {
    struct Entry: Identifiable, Equatable {
        let id = UUID()
        let moment: Date
        var isLocked = false
    }

    struct Unreachable: Error, CustomStringConvertible {
        let description = "The pretend server is busy every third time"
    }

    var onChange: () -> Void = {}
    private var fetchCount = 0
    private(set) var entries: [Entry] = [] {
        didSet { onChange() }
    }

    func addEntry(at index: Int = 0) { entries.insert(Entry(moment: .now), at: index) }

    func remove(_ doomed: [Entry]) { entries.removeAll { doomed.contains($0) && !$0.isLocked } }

    func move(_ entry: Entry, to index: Int) {
        var others = entries.filter { $0.id != entry.id }
        others.insert(entry, at: index)
        entries = others
    }

    func toggleLock(of entry: Entry) {
        if let index = entries.firstIndex(of: entry) { entries[index].isLocked.toggle() }
    }

    /// Stands in for a slow request.
    func fetch() async throws {
        try await Task.sleep(for: .milliseconds(700))
        fetchCount += 1
        guard !fetchCount.isMultiple(of: 3) else { throw Unreachable() }
        entries += (1...3).map { Entry(moment: .now - Double((entries.count + $0) * 4000)) }
    }
}
