import Records

/// What the app is asked to show when it starts.
package struct Launch: Sendable {
    package var files: [FileLocation]
    /// The row to start at, counting from 0.
    package var row: Int?
    /// Where to write a picture of the window, after which the app ends.
    package var screenshot: FileLocation?

    package init(files: [FileLocation], row: Int? = nil, screenshot: FileLocation? = nil) {
        self.files = files
        self.row = row
        self.screenshot = screenshot
    }
}
