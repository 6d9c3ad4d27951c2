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
    var onCountRest: () -> Void = {}

    private let browser: RecordBrowser
    private let seeker: RowSeeker
    private let feedback: Feedback
    /// The warnings that the user has been told of, without the counts that a new row may change.
    private var toldWarnings: [String] = []
    private var lastMessage: String?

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
            skippedLines: file.document.format.skippedLines,
            footerLines: file.document.format.footerLines)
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
        switch file.status.phase {
        case .stopped(.cancelled):
            tell(
                tr("Counting was stopped. The rest of the file is not shown."), as: .note,
                steps: [MessageBar.Step(tr("Count the Rest"), perform: onCountRest)])
        case .stopped(let error):
            tell(
                tr("%s. The rest of the file is not shown.", error), as: .error,
                steps: [reload, format])
        default:
            showWarnings(format: format)
        }
    }

    /// What the user has closed does not come back with each reload.
    private func showWarnings(format: MessageBar.Step) {
        let (warnings, isOnShow) = (
            file.status.warnings, lastMessage != nil && feedback.messages.message == lastMessage
        )
        let kinds = warnings.map { $0.message.filter(\.isLetter) }
        defer { toldWarnings = kinds }
        guard !warnings.isEmpty else {
            if isOnShow { feedback.messages.isVisible = false }
            return
        }
        guard isOnShow || kinds != toldWarnings else { return }
        let showRow = warnings.lazy.compactMap(\.row).first.map { row in
            MessageBar.Step(tr("Show Row"), closes: false) { [weak self] in
                self?.browser.table.focus()
                self?.seeker.go(toRow: row)
            }
        }
        tell(
            warnings.map { $0.message + "." }.joined(separator: " "),
            as: warnings.allSatisfy(\.isNote) ? .note : .warning,
            steps: [showRow ?? format])
    }

    private func tell(_ message: String, as severity: MessageBar.Severity, steps: [MessageBar.Step])
    {
        feedback.messages.show(message, as: severity, steps: steps)
        lastMessage = feedback.messages.message
    }

    func cellsDidFail(_ error: any Error) {
        feedback.messages.show("\(error).", as: .error, steps: [reload])
    }

    private var reload: MessageBar.Step {
        MessageBar.Step(tr("Reload")) { [weak self] in self?.onReload() }
    }
}
