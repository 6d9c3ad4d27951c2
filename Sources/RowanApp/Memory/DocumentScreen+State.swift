import Records
import RowKit
import RowKitGtk

extension DocumentScreen {
    /// How it stands, in terms of the file as that was last saved.
    var viewState: ViewState {
        let saved = file.savedTable
        var state = ViewState(
            query: queries.query, mode: browser.mode, showsPane: wantsPane, period: browser.period,
            widths: browser.layout.widths, pinned: browser.layout.pinned)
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
        state.reading = file.optionsAsSaved(file.document.options)
        for choice in state.reading.types { choice.place.map { state.types[$0] = choice.text } }
        (state.reading.types, state.reading.table, state.reading.isHurried) = ([], nil, false)
        return state
    }

    /// Call it once. The state must have been fitted to the document's columns.
    func start(in state: ViewState, atRow row: Int? = nil) {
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
}

extension OpenDocument {
    var savedTable: EditedTable { EditedTable(document, edits: history.saved, status: status) }

    /// Options for the file as it was opened, made to suit it after the saves since.
    func optionsAsSaved(_ options: ReadOptions) -> ReadOptions {
        var (result, saved) = (options, savedTable)
        if version.isConvertedToUTF8, options.encoding == document.options.encoding {
            result.encoding = nil
        }
        result.types = options.types.compactMap { choice in
            (try? status.columns.index(of: choice.column)).flatMap(saved.index).flatMap {
                TypeChoice(place: $0, text: choice.text)
            }
        }
        return result
    }
}

extension TypeChoice {
    init?(place: Int, text: String) {
        self.init(column: "#\(place + 1)", text: text)
    }

    fileprivate var place: Int? { Int(column.dropFirst()).map { $0 - 1 } }
}
