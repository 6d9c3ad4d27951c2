import RowanFiles

/// The queries that were run last, as they are stored.
struct QueryHistory: Codable, Equatable {
    private static let currentVersion = 1
    private static let limit = 100

    private var version = currentVersion
    /// The latest is first.
    private(set) var queries: [String] = []

    /// It is empty if nothing is stored, or that is damaged. This reads the disk.
    static func read(from file: StateFile) -> QueryHistory {
        file.read(QueryHistory.self) ?? QueryHistory()
    }

    /// What a later version has stored is left as it is.
    static func add(_ query: String, to file: StateFile) {
        var history = read(from: file)
        guard history.version <= currentVersion else { return }
        history.add(query)
        // A history that cannot be stored is not worth interrupting the user for.
        try? file.write(history)
    }

    mutating func add(_ query: String) {
        queries = [query] + queries.filter { $0 != query }.prefix(Self.limit - 1)
    }
}
