import Observation
import RowKit

@MainActor @Observable
final class Folder: Identifiable {
    var name: String
    var messages: [Message]
    let children: [Folder]

    init(_ name: String, _ messages: [Message] = [], children: [Folder] = []) {
        self.name = name
        self.messages = messages
        self.children = children
    }
}

struct Message: Identifiable {
    private static let topics = [
        "Seed swap", "Hedge laying", "Apple day", "Rota", "Water butts", "Compost", "Keys",
    ]
    private static let sentences = [
        "Can you come on Saturday?", "Bring gloves, and something to share for lunch.",
        "The gate will be open from nine, and the shed from a little after that.",
        "Thank you for last week.",
    ]

    let id: Int
    var subject: String { "\(Self.topics[id % 7]) \(id)" }
    var body: String { Self.sentences.prefix(1 + id % 4).joined(separator: " ") }
    var attachments: [String] { (0..<id % 9).map { "plot-\($0 + 1).png" } }
}

struct MailError: Error, CustomStringConvertible {
    let description: String
}

/// Stands in for a server that is slow, and sometimes out of reach. It knows nothing of tables.
@MainActor
final class MailServer {
    let folders = [
        Folder("Inbox", (1...5000).map(Message.init)),
        Folder(
            "Allotment",
            children: [
                Folder("Committee"), Folder("Plots", children: [Folder("North"), Folder("South")]),
            ]),
        Folder("Archive"),
    ]
    var isOnline = true
    var delay = Duration.milliseconds(300)

    func page(_ positions: Range<Int>, of folder: Folder, matching search: String) async throws
        -> Page<Message>
    {
        try await Task.sleep(for: delay)
        guard isOnline else { throw MailError(description: "The server cannot be reached") }
        let found = messages(of: folder, matching: search)
        return Page(Array(found[positions.clamped(to: found.indices)]), totalCount: found.count)
    }

    /// Takes messages out of a folder, and puts them in another or nowhere.
    func move(
        _ positions: RangeSet<Int>, of folder: Folder, matching search: String,
        to destination: Folder?
    ) {
        let found = messages(of: folder, matching: search)
        let moved = found[positions.intersection(RangeSet(found.indices))]
        let ids = Set(moved.map(\.id))
        folder.messages.removeAll { ids.contains($0.id) }
        destination?.messages += moved
    }

    func rename(_ folder: Folder, to name: String) throws {
        guard !name.allSatisfy(\.isWhitespace) else {
            throw MailError(description: "A folder needs a name")
        }
        folder.name = name
    }

    private func messages(of folder: Folder, matching search: String) -> [Message] {
        search.isEmpty
            ? folder.messages
            : folder.messages.filter { $0.subject.lowercased().contains(search.lowercased()) }
    }
}
