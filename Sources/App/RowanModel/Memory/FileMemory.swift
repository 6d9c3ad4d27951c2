/// What is remembered of one file.
///
/// This is a stored format: see the manual. A change needs a new version, and a way to read the old.
struct FileMemory: Codable, Equatable, Sendable {
    static let currentVersion = 5

    var version = currentVersion
    let path: String
    /// The name of the table that was shown last.
    var table: String?
    /// The size of the text, in percent.
    var zoom: Int?
    /// Each table's view, by the table's name. A file's only table has an empty name.
    var tables: [String: StoredView] = [:]
}
