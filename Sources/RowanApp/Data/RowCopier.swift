import Records
import RowKit

/// Puts rows on the clipboard, reading them in the background.
@MainActor
final class RowCopier {
    private static let failure = "Nothing was copied"

    private let file: OpenDocument
    private let feedback: Feedback
    private var job: Job?

    init(file: OpenDocument, feedback: Feedback) {
        self.file = file
        self.feedback = feedback
    }

    func copy(_ selection: Selection<RecordID>, among shown: ShownRows) {
        guard !selection.isEmpty else { return }
        feedback.withdraw(Self.failure)
        let (positions, count) = (selection.positions, selection.count)
        job = feedback.start("Copying") { [table = file.table] progress in
            let rows = positions.ranges.joined().lazy.compactMap {
                table.row(of: shown.record(at: $0))
            }
            return try ClipboardText.make(rows: rows, count: count, of: table, progress: progress)
        } onEnd: { [weak self, feedback, file] result in
            self?.job = nil
            do {
                Clipboard.set(try result.get(), isWholeRows: file.table.columns.count > 1)
                feedback.statusBar.position.text = "Copied \(count.counting("row"))"
            } catch {
                feedback.report(error, as: Self.failure)
            }
        }
    }
}
