import Testing

@testable import RowKit

@MainActor
struct HighlightTests {
    private let table = TableModel.showing(LazyDataSource(count: 100))

    @Test func theDelegateHearsEachChangeOnce() {
        var heard: [String] = []
        table.highlightDelegate = HighlightHandler(onChange: { heard.append("\($0) \($1)") })
        for (row, isPressed) in [(1, false), (1, false), (1, true), (2, false), (nil, false)] {
            table.state.setHighlight(row: row, isPressed: isPressed)
        }
        #expect(heard == ["1 hovered", "1 pressed", "1 none", "2 hovered", "2 none"])
    }

    @Test func highlightSelectionAndFocusAreIndependent() {
        table.state.hasFocus = true
        table.state.apply(.replace, atRow: 1)
        table.state.apply(.moveCursor, atRow: 3)
        table.state.setHighlight(row: 2, isPressed: true)
        #expect(
            (1...3).map { table.state.state(ofRow: $0) } == [
                RowState(isSelected: true), RowState(isHighlighted: true, isPressed: true),
                RowState(isFocused: true),
            ])
    }

    @Test func aRowCanRefuseTheHighlight() {
        table.highlightDelegate = HighlightHandler(allows: { $0 != 2 })
        table.state.setHighlight(row: 1, isPressed: false)
        table.state.setHighlight(row: 2, isPressed: false)
        #expect(table.state.highlight == nil)
    }
}
