import Records
import RowKit
import RowKitGtk
import Translation

/// Goes to a row, once it has been counted and any query has ended.
@MainActor
final class RowSeeker {
    /// Enough to fill a window below its top row.
    private static let pageRows = 200

    /// Called with what the user should know of where that led, if anything.
    var onSeek: (String?) -> Void = { _ in }
    private(set) var awaitedRow: Int?
    private(set) var awaitedCursor: ViewState.Cursor?

    private let browser: RecordBrowser

    private var file: OpenDocument { browser.file }

    init(browser: RecordBrowser) {
        self.browser = browser
    }

    /// It selects the last row if there are not so many.
    func go(toRow row: Int) {
        let count = file.table.rowCount
        awaitedCursor = nil
        awaitedRow = row >= count && file.status.isLoading || browser.queries.isBusy ? row : nil
        guard awaitedRow == nil, count > 0 else { return onSeek(nil) }
        let record = file.table.record(at: min(row, count - 1))
        guard browser.shown.position(of: record) != nil else {
            return onSeek(
                tr("Row %s is hidden by the search or a filter", (min(row, count - 1) + 1).grouped))
        }
        browser.select(record, at: .middle)
        onSeek(row >= count ? tr("There is no row after %s", count.grouped) : nil)
    }

    /// Takes up where an earlier screen of the file stood.
    func go(to cursor: ViewState.Cursor) {
        let count = file.table.rowCount
        let isCounted =
            !file.status.isLoading || cursor.row < count && cursor.topRow < count - Self.pageRows
        awaitedCursor = isCounted && !browser.queries.isBusy ? nil : cursor
        guard awaitedCursor == nil, count > 0 else { return }
        let record = file.table.record(at: min(cursor.row, count - 1))
        if browser.shown.position(of: record) != nil { browser.select(record, at: .middle) }
        browser.table.cursorItem.map {
            browser.table.moveCursor(
                to: $0, column: cursor.column.flatMap(browser.layout.viewIndex))
        }
        browser.table.scroll(to: file.table.record(at: min(cursor.topRow, count - 1)), at: .top)
    }

    /// Call it when more rows have been counted, or a query has ended.
    func retry() {
        awaitedCursor.map(go)
        awaitedRow.map(go)
    }

    func userDidSelect() {
        awaitedCursor = nil
    }
}
