import Foundation
import RowanExecution
import TestSupport
import Testing

@testable import Documents
@testable import RowanFiles
@testable import RowanModel
@testable import RowanPlans
@testable import RowanSupport
@testable import RowanTables

struct StoredViewTests {
    /// Version 1, with every key. It has to stay readable.
    private static let stored = """
        {"version":1,"path":"/a%2ecsv","table":"t","zoom":125,"tables":{"t":{
        "names":["a","b","c"],"delimiter":";","quote":"","encoding":"CP850","stamp":"1 2 3.0|3.0|0 0 0 1","header":true,"skip":2,
        "types":{"0":"date:mdy"},"shown":[2,0],"pinned":[2],"widths":{"0":90},
        "sort":[{"column":2,"descending":true}],"filters":[{"column":0,"test":">=","values":["5"]},
        {"column":1,"test":"outside","values":[],"cells":[[120]]},{"column":1,"test":"filled","values":[]},
        {"column":1,"test":"contains","values":["x"]},{"column":1,"test":"matches","values":["y"]},
        {"column":2,"test":"within","values":["1","2"]}],"view":"sections","pane":false,
        "roles":{"title":1,"picture":-1},"period":"month","row":7,"topRow":5,"column":2}}}
        """

    private func view(_ text: String = stored) throws -> StoredView {
        try #require(JSONDecoder().decode(FileMemory.self, from: Data(text.utf8)).tables["t"])
    }

    @Test func versionOneOpensWhole() throws {
        let remembered = try view().view
        #expect(StoredView(remembered) == (try view()))
        #expect(remembered.reading.delimiter == 0x3B)
        #expect(remembered.reading.quote == .unquoted)
        #expect(remembered.reading.skippedLines == 2)
        #expect(
            remembered.state.query.filters.prefix(2) == [
                Filter(0, .compares(.atLeast, "5")), Filter(1, .isAmong([[120]], isInverted: true)),
            ])
        #expect(remembered.state.query.sort == [SortColumn(2, isDescending: true)])
        #expect(remembered.state.mode == .sections)
        #expect(
            remembered.state.cursor
                == ViewState.Cursor(
                    record: RecordID(row: 7), topRecord: RecordID(row: 5), column: 2))
        #expect(remembered.state.roles == [.title: 1, .picture: nil])
    }

    @Test func settingsFollowTheirColumnsByName() throws {
        let remembered = try view().view.fitted(to: ["new", "c", "b"].map { Column(name: $0) })
        #expect(remembered.state.query.columns == [1, 0])
        #expect(remembered.state.pinned == [1])
        #expect(remembered.types.isEmpty)
        #expect(remembered.state.widths.isEmpty)
        #expect(remembered.state.query.filters.map(\.column) == [2, 2, 2, 2, 1])
    }

    @MainActor @Test func rememberedTypesThatCannotBeAppliedAreReported() async throws {
        let desk = try Desk()
        let (window, _) = try await desk.open(text: "a,b\n1,2\n")
        let path = try desk.folder.write("a,b\n1,2\n", to: "other.csv")
        let source = try TableSource(opening: FileLocation(path))
        truncate(path, 0)
        let opened = OpenedSource(
            source, keeping: RememberedView(names: ["a", "b"], types: [0: "text"]))
        #expect(throws: DataError.fileChanged) { try opened.typedSource() }
        window.current.wording.explainOpening(opened)
        #expect(window.notice(.opening)?.text.contains("could not be applied") == true)
    }

    @Test func nonsenseIsLeftOut() throws {
        let text = Self.stored.replacing("[2,0]", with: "[-4,99,1,1]").replacing(
            "\"row\":7", with: "\"row\":-7"
        ).replacing("\";\"", with: "\"\\n\"").replacing(">=", with: "~")
        let remembered = try view(text).view.fitted(to: ["a", "b", "c"].map { Column(name: $0) })
        #expect(remembered.state.query.columns == [1])
        #expect(remembered.state.cursor?.record.number == 0)
        #expect(remembered.reading.delimiter == nil)
        #expect(remembered.state.query.filters.count == 5)
    }

    @Test func aPinnedColumnStaysInFront() {
        let remembered = RememberedView(names: ["a", "b"], state: ViewState(pinned: [0])).fitted(
            to: ["b", "a"].map { Column(name: $0) })
        #expect(remembered.state.query.columns == [1, 0])
    }

    @Test func versionTwoAlsoHasTheRowsOfTheHeaderAndTheLinesBelow() throws {
        let text = Self.stored.replacing(#""version":1"#, with: #""version":2"#).replacing(
            #""skip":2"#, with: #""skip":2,"headerRows":2,"footer":3"#)
        let remembered = try view(text).view
        #expect(StoredView(remembered) == (try view(text)))
        #expect(remembered.reading.headerRows == 2)
        #expect(remembered.reading.footerLines == 3)
    }

    @Test func versionThreeAlsoHasDisplaysTheGalleryAndTheSidewaysScroll() throws {
        let text = Self.stored.replacing(#""version":1"#, with: #""version":3"#).replacing(
            #""view":"sections""#,
            with:
                #""view":"gallery","leftColumn":1,"leftOffset":12,"displays":{"0":"thousands","2":"milliseconds"},"wrap":true,"tileWidth":240,"gallerySections":false"#
        )
        let state = try view(text).view.state
        #expect(StoredView(try view(text).view) == (try view(text)))
        #expect(state.mode == .gallery)
        #expect(state.tileWidth == 240)
        #expect(!state.groupsGallery)
        #expect(state.wrapsRows)
        #expect(state.displays == [0: .thousands, 2: .milliseconds])
        #expect(state.cursor?.leftColumn == 1)
        #expect(state.cursor?.leftOffset == 12)
    }

    @Test func versionFiveAlsoKeepsTotals() throws {
        let text = Self.stored.replacing(#""version":1"#, with: #""version":5"#).replacing(
            #""pane":false"#, with: #""keepTotals":true"#)
        #expect(try view(text).view.reading.keepsTotals)
    }

    @Test func versionFourAlsoHasChartsPivotsAndTotalsOfSections() throws {
        let result =
            #"{"names":["a","sum(c)"],"types":{},"pinned":[],"widths":{},"sort":[{"column":1,"descending":true}],"filters":[{"column":0,"test":"misfit","values":[]}],"roles":{}}"#
        let text = Self.stored.replacing(#""version":1"#, with: #""version":4"#).replacing(
            #""title":1"#, with: #""total":2"#
        ).replacing(
            #""pane":false"#,
            with:
                #""sectionFunction":"median","chart":{"kind":"line","x":{"column":0,"period":"day"},"y":2,"function":"mean","series":{"column":1}},"#
                + #""pivots":[{"keys":[{"column":0,"period":"year"}],"across":{"column":1},"totals":[{"function":"sum","column":2}],"outline":false,"result":\#(result)}]"#
        )
        let state = try view(text).view.state
        #expect(StoredView(try view(text).view) == (try view(text)))
        #expect(state.sectionFunction == .median)
        #expect(state.roles[.total] == 2)
        #expect(
            state.chart
                == Chart(
                    kind: .line, x: GroupColumn(0, period: .day), y: 2, function: .mean,
                    series: GroupColumn(1)))
        #expect(
            state.pivots.map(\.pivot) == [
                Pivot(
                    keys: [GroupColumn(0, period: .year)], across: GroupColumn(1),
                    totals: [Total(.sum, of: 2)])
            ])
        #expect(state.pivots[0].result.state.query.filters == [Filter(0, .isMisfit)])
    }
}
