import FoundationEssentials
import RowanFiles
import RowanSupport
import RowanTables
import Translation

/// A file that comes with Rowan, to show one thing that it does.
package struct Sample: Hashable, Sendable {
    /// What is done once it is open.
    enum Lead: Hashable, Sendable {
        /// Bars of the amounts by category, coloured by the period of their dates.
        case chart(DatePeriod)
        case pane(SidePane)
        /// It is opened with the second of its files, to be compared.
        case comparison
    }

    package let title: String
    package let detail: String

    /// The file, and then whatever it refers to.
    let names: [String]
    var lead: Lead?

    static var userFolder: FileLocation { FileLocation.dataFolder.appending("samples") }

    static var installed: [Sample] {
        [
            Sample(
                title: tr("Total and Chart"),
                detail: tr("Two years of sales by category, ready to print."), names: ["sales.csv"],
                lead: .chart(.year)),
            Sample(
                title: tr("Clean a Messy List"),
                detail: tr(
                    "Stray spaces, misspelled towns and a repeated shop. Click what is pointed out."
                ), names: ["stockists.csv", "stockist-rules.json", "towns.csv", "rainfall.csv"],
                lead: .pane(.columns)),
            Sample(
                title: tr("Compare Two Exports"),
                detail: tr("What was added, removed and changed in a price list."),
                names: ["prices-may.csv", "prices-june.csv"], lead: .comparison),
            Sample(
                title: tr("Do a Monthly Job Once"),
                detail: tr("A folder of files as one table. Each change is a step to run again."),
                names: ["monthly"], lead: .pane(.steps)),
            Sample(
                title: tr("Finish a Workbook"),
                detail: tr("Change a price or add a row, and the formulas follow."),
                names: ["order.xlsx"]),
            Sample(
                title: tr("Reconcile a Bank Export"),
                detail: tr("Where the money went each month. Its decimal commas stay as they are."),
                names: ["bank-export.csv"], lead: .chart(.month)),
            Sample(
                title: tr("Browse a Collection"),
                detail: tr(
                    "Pictures, ratings and colours. Try the list and the gallery, under View."),
                names: ["seed-library.csv", "pictures"]),
            Sample(
                title: tr("Explore a Database"),
                detail: tr("SQLite tables. Press F9, and follow an order to its customer."),
                names: ["shop.sqlite"]),
            Sample(
                title: tr("Edit Nested JSON"), detail: tr("Press F9 for a record as an outline."),
                names: ["walks.json"]),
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
