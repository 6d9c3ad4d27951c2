import Records
import RowKitGtk
import Translation

/// Tells in the status bar what a file holds and where the cursor is, and above the rows what went
/// wrong in reading it.
@MainActor
final class StatusReporter {
    private static let activity = tr("Reading")

    var onChooseFormat: () -> Void = {}
    var onReload: () -> Void = {}

    private let browser: RecordBrowser
    private let seeker: RowSeeker
    private let feedback: Feedback

    private var file: OpenDocument { browser.file }

    init(browser: RecordBrowser, seeker: RowSeeker, feedback: Feedback) {
        (self.browser, self.seeker, self.feedback) = (browser, seeker, feedback)
    }

    func showPosition(remark: String? = nil) {
        let table = browser.table
        feedback.statusBar.position.text =
            remark ?? seeker.awaitedRow.map { tr("Looking for row %s…", ($0 + 1).grouped) }
            ?? StatusLine.position(
                row: table.cursorItem.flatMap(file.table.row),
                columnTitle: table.cursorColumn.map { table.columns[$0].title },
                selectedCount: table.selection.count)
    }

    func showSummary() {
        feedback.statusBar.summary.text = StatusLine.summary(
            shown: browser.shown.query.isPlain ? nil : browser.shown.count,
            rows: file.table.rowCount, columns: file.table.columns.count, phase: file.status.phase,
            skippedLines: file.document.format.skippedLines)
    }

    func showReading() {
        if case .loading(let fraction) = file.status.phase {
            return feedback.statusBar.showProgress(
                Self.activity, fraction: fraction, yieldsToEscape: false
            ) { [document = file.document] in document.stopLoading() }
        }
        feedback.statusBar.hideProgress(Self.activity)
        let format = MessageBar.Step(tr("Format…"), closes: false) { [weak self] in
            self?.onChooseFormat()
        }
        if case .stopped(let error) = file.status.phase, error != .cancelled {
            feedback.messages.show(
                tr("%s. The rest of the file is not shown.", error), as: .error,
                steps: [reload, format])
        } else if !file.status.warnings.isEmpty {
            let showRow = file.status.warnings.lazy.compactMap(\.row).first.map { row in
                MessageBar.Step(tr("Show Row"), closes: false) { [weak self] in
                    self?.browser.table.focus()
                    self?.seeker.go(toRow: row)
                }
            }
            feedback.messages.show(
                file.status.warnings.map { $0.message + "." }.joined(separator: " "), as: .warning,
                steps: [showRow ?? format])
        }
    }

    func cellsDidFail(_ error: any Error) {
        feedback.messages.show("\(error).", as: .error, steps: [reload])
    }

    private var reload: MessageBar.Step {
        MessageBar.Step(tr("Reload")) { [weak self] in self?.onReload() }
    }
}
