import FoundationEssentials
import RowKit
import RowanExecution
import TestSupport
import Testing

@testable import Documents
@testable import RowanFiles
@testable import RowanModel
@testable import RowanTables

@MainActor
struct RecordViewTests {
    private func sample() throws -> OpenTable {
        let source = try TableSource(
            opening: FileLocation(Program.projectFolder + "/data/samples/seed-library.csv"))
        return OpenDocument(source, in: Workspace()).table(for: source)
    }

    private func presenter(of values: [String], columns: [Column]) throws -> RecordPresenter {
        RecordPresenter(
            title: "",
            details: RecordDetails(
                Record(columns: columns, fields: values.map { Field($0) }), follower: nil),
            table: try sample(), tab: nil)
    }

    @Test func rolesAreGuessed() throws {
        let table = try sample().table
        let roles = ColumnRoles(guessingFrom: table.schema)
        #expect(
            ColumnRole.allCases.map { roles[$0].map(table.shortTitle) } == [
                "Name", "Variety", "Price", "Picture", "Kind", "Kind", nil,
            ])
    }

    @Test func aTableOfNumbersStillHasATitleAndSections() {
        let roles = ColumnRoles(
            guessingFrom: Schema([
                Column(name: "x", type: .integer), Column(name: "y", type: .integer),
            ]))
        #expect(roles[.title] == 0)
        #expect(roles[.subtitle] == 1)
        #expect(roles[.group] != nil)
    }

    @Test func categoriesGetDifferentColoursAndColoursTheirOwn() throws {
        let columns = try sample().status.columns
        #expect(
            Set(columns[3].profile.categories.compactMap(CategoryColours(for: columns[3]).colour))
                .count == 6)
        #expect(CategoryColours(for: columns[9]).colour(of: "#102030") == Colour(0x102030))
    }

    @Test func everyFieldIsATypedCellWithItsOwnText() throws {
        let file = try sample()
        let values = [
            "00420", "Dill", "", "Herb", "someday", "3", "1.50", "YES", "4", "#fff", "up\ndown",
            "a.svg", "https://example.org",
        ]
        let cells = try presenter(of: values, columns: file.status.columns).cells
        let kinds: [any CellValue.Type] = [
            KeyValue.self, KeyValue.self, PlaceholderValue.self, KeyValue.self, KeyValue.self,
            KeyValue.self, KeyValue.self,
            ToggleValue.self, RatingValue.self, ColourValue.self, PieceValue.self, ImageValue.self,
            LinkValue.self,
        ]
        #expect(cells.map(\.kind) == kinds.map(CellKind.init))
        #expect(cells.map(\.value.text) == values.map { $0.isEmpty ? "Empty" : $0 })
    }

    @Test func aHugeRecordComesInPagesThatAddUpToAllOfIt() throws {
        let values = ["a" + String(repeating: "語", count: 30_000)] + (0..<700).map(String.init)
        var page: (any Presenter)? = try presenter(
            of: values, columns: values.map { _ in Column(name: "c") })
        #expect(page?.cells[1].value(as: PieceValue.self)?.whole == values[0])
        var text = ""
        var pages = 0
        while let cells = page?.cells {
            text += cells.filter { $0.destination == nil }.map(\.value.text).joined()
            #expect(cells.allSatisfy { $0.value.text.utf8.count <= 1500 })
            page = cells.last?.destination?()
            pages += 1
        }
        #expect(text == values.joined())
        #expect(pages > 4)
    }

    @Test func picturesAreLocalAndLinksAreWebOrMail() throws {
        let file = try sample()
        #expect(file.picture(in: Field("pictures/dill.svg"))?.load()?.isEmpty == false)
        #expect(file.picture(in: Field("https://example.org/a.png")) == nil)
        let links = [
            "http://a.example", "https://a.example", "mailto:a@a.example", "file:///tmp",
            "smb://a.example", "javascript:x",
        ]
        #expect(
            links.compactMap { URL(string: $0) }.map(RecordPaneModel.linkPolicy.isAllowed) == [
                true, true, true, false, false, false,
            ])
    }
}
