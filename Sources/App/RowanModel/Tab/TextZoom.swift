/// The size of a tab's text.
package struct TextZoom: Equatable, Sendable {
    private static let levels = [70, 80, 90, 100, 110, 125, 150, 175, 200, 250, 300]

    package private(set) var percent: Int

    /// A size that is not one of the levels counts as normal.
    package init(percent: Int = 100) {
        self.percent = Self.levels.contains(percent) ? percent : 100
    }

    package mutating func step(_ direction: Int) {
        let next =
            direction > 0 ? Self.levels.first { $0 > percent } : Self.levels.last { $0 < percent }
        percent = next ?? percent
    }
}

extension TabModel {
    /// It changes the size of a gallery's tiles, and elsewhere that of the text.
    package func zoom(by steps: Int) {
        if let session, session.mode == .gallery {
            session.gallery.resizeTiles(by: steps)
        } else {
            zoom.step(steps)
        }
    }

    package func resetZoom() {
        zoom = TextZoom()
        if session?.mode == .gallery { session?.change { $0.tileWidth = ViewState().tileWidth } }
    }
}
