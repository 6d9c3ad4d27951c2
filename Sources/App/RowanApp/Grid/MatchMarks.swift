import RowKitGtk
import RowanExecution

/// Another renderer, with what a search has found marked in its text.
private struct MatchMarks: WrappingRenderer {
    let content: any RowRenderer
    let marker: MatchMarker

    func draw(in context: DrawingContext) { content.draw(in: context.marking(marker.ranges)) }
}

extension RowRenderer {
    func markingMatches(with marker: MatchMarker?) -> any RowRenderer {
        marker.map { MatchMarks(content: self, marker: $0) } ?? self
    }
}
