import Foundation
import Testing

@testable import Records
@testable import RowanApp

struct ViewStateTests {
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
        let state = try view().state
        #expect(StoredView(state) == (try view()))
        #expect(
            state.reading.delimiter == 0x3B && state.reading.quote == .unquoted
                && state.reading.skippedLines == 2)
        #expect(
            state.query.filters.prefix(2) == [
                Filter(0, .compares(.atLeast, "5")), Filter(1, .isAmong([[120]], isInverted: true)),
            ])
        #expect(state.query.sort == [SortColumn(2, isDescending: true)] && state.mode == .sections)
        #expect(
            state.cursor == ViewState.Cursor(row: 7, topRow: 5, column: 2)
                && state.roles == [.title: 1, .picture: nil])
    }

    @Test func settingsFollowTheirColumnsByName() throws {
        let state = try view().state.fitted(to: ["new", "c", "b"].map { Column(name: $0) })
        #expect(state.query.columns == [1, 0] && state.pinned == [1])
        #expect(
            state.types.isEmpty && state.widths.isEmpty
                && state.query.filters.map(\.column) == [2, 2, 2, 2, 1])
    }

    @Test func nonsenseIsLeftOut() throws {
        let text = Self.stored.replacing("[2,0]", with: "[-4,99,1,1]").replacing(
            "\"row\":7", with: "\"row\":-7"
        ).replacing("\";\"", with: "\"\\n\"").replacing(">=", with: "~")
        let state = try view(text).state.fitted(to: ["a", "b", "c"].map { Column(name: $0) })
        #expect(
            state.query.columns == [1] && state.cursor?.row == 0 && state.reading.delimiter == nil
                && state.query.filters.count == 5)
    }

    @Test func aPinnedColumnStaysInFront() {
        let state = ViewState(names: ["a", "b"], pinned: [0]).fitted(
            to: ["b", "a"].map { Column(name: $0) })
        #expect(state.query.columns == [1, 0])
    }

    @Test func versionTwoAlsoHasTheRowsOfTheHeaderAndTheLinesBelow() throws {
        let text = Self.stored.replacing(#""version":1"#, with: #""version":2"#).replacing(
            #""skip":2"#, with: #""skip":2,"headerRows":2,"footer":3"#)
        let state = try view(text).state
        #expect(StoredView(state) == (try view(text)))
        #expect(state.reading.headerRows == 2 && state.reading.footerLines == 3)
    }
}
