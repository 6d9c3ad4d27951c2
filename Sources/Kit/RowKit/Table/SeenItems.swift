/// What a table has read of its source while the two still agreed.
///
/// A program may change its array first and call `reload` afterwards, as it would with UIKit's `reloadData()`. The old
/// items are gone by then, so the ones that mark the user's place are noted whenever that place changes.
@MainActor
struct SeenItems<Item> {
    /// The most selected items that are read before they are needed. More are lost if the source's length changes unannounced.
    private static func limit(in view: SourceView<Item>) -> Int {
        view.source.isLazy ? 256 : 100_000
    }

    let sections: [SectionName]
    /// The selected items, or those of each band of selected cells.
    private var selected: [(positions: RangeSet<Int>, items: RememberedItems<Item>)] = []
    /// By position, the items under the cursor, at the anchor and at the top of the view.
    private var marks: [Int: Item] = [:]

    init(in view: SourceView<Item>) { sections = view.sections }

    /// Reads what it does not have yet, and forgets what is no longer needed.
    mutating func note(_ state: TableState, in view: SourceView<Item>) {
        let map = view.map
        let selection = state.selection
        selected = selection.positionSets.filter {
            $0.valueCount <= Self.limit(in: view)
        }
        .map { ($0, items(at: $0) ?? RememberedItems($0, in: view)) }
        let top =
            state.viewport.y > 0
            ? state.viewport.visibleRows.lazy.compactMap(map.position).first : nil
        let cursorRowStart = selection.cursorRow.flatMap(map.position)
        let wanted = Set(
            [state.markedCursorPosition, state.anchorPosition, cursorRowStart, top].compactMap(
                \.self))
        marks = Dictionary(
            uniqueKeysWithValues: wanted.map { ($0, marks[$0] ?? view.item(at: $0)) })
    }

    func item(at position: Int) -> Item? { marks[position] }

    func items(at positions: RangeSet<Int>) -> RememberedItems<Item>? {
        selected.first { $0.positions == positions }?.items
    }
}

/// A source that has its own copy of its items, so that they cannot change before it says so.
package protocol SelfContainedSource {}

extension SelectionState {
    /// The selected positions, or those of each band of selected cells.
    var positionSets: [RangeSet<Int>] { cells.isEmpty ? [positions] : cells.bands.map(\.positions) }
}

extension TableState {
    /// The cursor's item, or for a cursor on a header or a footer, the first item of its section.
    var markedCursorPosition: Int? {
        cursorPosition
            ?? selection.cursorRow.flatMap {
                rowMap.positions(inSection: rowMap.section(ofRow: $0)).first
            }
    }

    var anchorPosition: Int? {
        selection.anchorRow.flatMap {
            rowMap.position(ofRow: $0, nearColumn: selection.anchorColumn)
        }
    }
}
