import Records
import RowKit
import RowKitGtk

/// Has renderers mark what a search has found in their text.
@MainActor
final class MatchMarks {
    private var search: Search?
    private var marker: MatchMarker?

    func show(_ next: Search?) {
        guard next != search else { return }
        (search, marker) = (next, next.flatMap { try? MatchMarker($0.pattern) })
    }

    /// `column` is nil for a renderer that shows several.
    func applied(to content: any RowRenderer, column: Int?) -> any RowRenderer {
        guard let marker, column == nil || search?.column == nil || search?.column == column else {
            return content
        }
        return Marked(content: content, marker: marker)
    }

    private struct Marked: WrappingRenderer {
        let content: any RowRenderer
        let marker: MatchMarker

        func draw(in context: DrawingContext) { content.draw(in: context.marking(marker.ranges)) }
    }
}
