import Records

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

    /// `positions` are places in `grouping`, or with none, in the file.
    func copy(_ positions: RangeSet<Int>, in grouping: Grouping?) {
        guard !positions.isEmpty else { return }
        if feedback.messages.message?.hasPrefix(Self.failure) == true {
            feedback.messages.isVisible = false
        }
        let count = positions.ranges.reduce(0) { $0 + $1.count }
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
