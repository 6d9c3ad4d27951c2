import Records
import RowKit
import RowKitGtk

extension DocumentScreen {
    /// How it stands, in terms of the file as that was last saved.
    var viewState: ViewState { viewState(readWith: file.document.options) }

    /// The options name columns as the document has them.
    func viewState(readWith options: ReadOptions) -> ViewState {
        let saved = file.savedTable
        var state = saved.columns.isEmpty ? dormantState : layoutState(in: saved)
        state.reading = ReadOptions().completed(by: options)
        if file.version.isConvertedToUTF8, options.encoding == file.document.options.encoding {
            state.reading.encoding = nil
        }
        state.stamp = file.version.stamp
        for choice in options.types {
            (try? file.status.columns.index(of: choice.column)).flatMap(saved.index).map {
                state.types[$0] = choice.text
            }
        }
        return state
    }

    /// Call it once. The state must have been fitted to the document's columns.
    func start(in state: ViewState, atRow row: Int? = nil) {
        guard !file.table.columns.isEmpty else {
            dormantState = state
            return
        }
        state.showsPane.map(setPaneShown)
        browser.start(in: state)
        querying.showSearch()
        if let row {
            go(toRow: row, takesFocus: false)
        } else {
            file.pauseLoading(untilPainted: table)
            state.cursor.map(seeker.go)
        }
    }

    private func layoutState(in saved: EditedTable) -> ViewState {
        let layout = browser.layout
        var state = ViewState(
            query: queries.query, showsNewColumns: layout.showsNewColumns, mode: browser.mode,
            showsPane: wantsPane, period: browser.period, widths: layout.widths,
            pinned: Set(layout.shown.prefix(layout.pinnedCount)))
        // A column whose deletion was never saved is not a hidden one.
        state.query.columns? += saved.columnNumbers.filter { file.table.index(ofColumn: $0) == nil }
        state.roles = browser.roles.chosen.mapValues { $0.map { file.table.columnNumbers[$0] } }
        state.cursor =
            seeker.awaitedCursor
            ?? table.cursorItem.flatMap(saved.row).map {
                ViewState.Cursor(
                    row: $0, topRow: table.visibleItems.first.flatMap(saved.row) ?? $0,
                    column: browser.cursorColumn)
            }
        state = state.mappingColumns(saved.index)
        state.names = saved.columns.map(\.name)
        return state
    }
}

extension OpenDocument {
    fileprivate var savedTable: EditedTable {
        EditedTable(document, edits: history.saved, status: status)
    }
}
