import RowanExecution
import RowanFiles
import RowanFormatKit

/// What the app is asked to show when it starts.
package struct Launch: Sendable {
    package var files: [FileLocation]
    package var options: ReadOptions
    package var start: StartingPoint
    /// Where to write a picture of the window, after which the app ends.
    package var screenshot: FileLocation?
    package var isReadOnly: Bool = false

    package init(
        files: [FileLocation], options: ReadOptions, start: StartingPoint = StartingPoint(),
        screenshot: FileLocation? = nil
    ) {
        self.files = files
        self.options = options
        self.start = start
        self.screenshot = screenshot
    }
}

/// How a file is first shown.
package struct StartingPoint: Sendable {
    /// Without one, photos start as a gallery and all else as a table.
    package var mode: ViewMode?
    /// The row to start at, counted from 0.
    package var row: Int?
    package var query: PlanRequest

    package init(mode: ViewMode? = nil, row: Int? = nil, query: PlanRequest = PlanRequest()) {
        self.mode = mode
        self.row = row
        self.query = query
    }
}

package enum ViewMode: String, CaseIterable, Sendable {
    case table, list, sections, gallery
}
