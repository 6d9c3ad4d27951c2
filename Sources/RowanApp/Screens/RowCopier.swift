import Records
import RowKit

/// Puts rows on the clipboard, reading them in the background.
@MainActor
final class RowCopier {
    private static let failure = "Nothing was copied"

    private let document: Document
    private let feedback: Feedback
    private var job: Job?

    init(document: Document, feedback: Feedback) {
        self.document = document
        self.feedback = feedback
    }

    /// The selection's positions are places in `grouping`, or with none, in the file.
    func copy(_ selection: Selection<RecordID>, in grouping: Grouping?) {
        guard !selection.isEmpty else { return }
        if feedback.messages.message?.hasPrefix(Self.failure) == true {
            feedback.messages.isVisible = false
        }
        let (positions, count) = (selection.positions, selection.count)
        job = feedback.start("Copying") { [document] progress in
            let rows = positions.ranges.joined().lazy.map { grouping?.row(at: $0) ?? $0 }
            return try ClipboardText.make(
                rows: rows, count: count, of: document, progress: progress)
        } onEnd: { [weak self, feedback] result in
            self?.job = nil
            do {
                Clipboard.set(try result.get())
                feedback.statusBar.position.text = "Copied \(count.counting("row"))"
            } catch {
                feedback.report(error, as: Self.failure)
            }
        }
    }
}
