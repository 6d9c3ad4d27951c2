import FoundationEssentials
import RowanFiles
import RowanSupport
import Translation

/// A file that comes with Rowan.
package struct Sample: Hashable, Sendable {
    package let title: String
    package let detail: String
    /// The file, and then whatever it refers to.
    let names: [String]

    static var userFolder: FileLocation { FileLocation.dataFolder.appending("samples") }

    static var installed: [Sample] {
        [
            Sample(
                title: tr("Seed Library"),
                detail: tr(
                    "A collection with pictures, ratings and colours. Try List and Sections."),
                names: ["seed-library.csv", "pictures"]),
            Sample(
                title: tr("Bank Export"),
                detail: tr("Semicolons and decimal commas. Try sorting, and a sum with F8."),
                names: ["bank-export.csv"]),
            Sample(
                title: tr("Shop Database"),
                detail: tr("SQLite tables. Press F9, and follow an order to its customer."),
                names: ["shop.sqlite"]),
            Sample(
                title: tr("Walks"), detail: tr("JSON with nested objects."), names: ["walks.json"]),
        ].filter { Resources.samples.appending($0.names[0]).exists }
    }

    /// The installed one cannot be saved. An earlier copy is kept, with whatever the user did to it.
    func copyForUser() throws -> FileLocation {
        try Self.userFolder.makePrivateFolder()
        for name in names where !Self.userFolder.appending(name).exists {
            do {
                try FileManager.default.copyItem(
                    atPath: Resources.samples.appending(name).description,
                    toPath: Self.userFolder.appending(name).description)
            } catch {
                // Half a copy would be taken for the user's own next time.
                try? FileManager.default.removeItem(
                    atPath: Self.userFolder.appending(name).description)
                throw ((error as? CocoaError)?.underlying as? POSIXError).map {
                    DataError.system(code: $0.code.rawValue)
                } ?? error
            }
        }
        return Self.userFolder.appending(names[0])
    }
}
