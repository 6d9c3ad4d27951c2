import Records
import RowKitGtk
import Translation

/// Writes what is shown or selected to the clipboard or to a file, in the background.
@MainActor
final class Exporter {
    private static let formatNames: [ExportFormat: String] = [
        .csv: "CSV", .tsv: tr("Tab-separated"), .json: "JSON", .jsonl: "JSON Lines",
        .markdown: tr("Markdown"),
    ]

    /// Called when the writing of a file starts or ends.
    var onChange: () -> Void = {}

    private let browser: RecordBrowser
    private let feedback: Feedback
    private var style = ExportStyle(.csv, protectsFormulas: true)
    private var copying: Job?
    private var writing: Job? { didSet { onChange() } }
    private var whenWritten: [() -> Void] = []
    private weak var question: Widget?
    private var chooser: FileChooser?

    init(browser: RecordBrowser, feedback: Feedback) {
        (self.browser, self.feedback) = (browser, feedback)
    }

    var isWriting: Bool { writing != nil }
    var isBusy: Bool { isWriting || copying != nil || chooser != nil }

    /// Calls `action` once no file is being written. If one is, the user chooses between waiting and stopping.
    func confirmLeaving(then action: @escaping () -> Void, onCancel: @escaping () -> Void = {}) {
        guard isWriting else { return action() }
        guard question?.isDestroyed != false else { return }
        let stop = Question.Answer(tr("_Stop the Export"), style: "destructive-action") {
            [weak self] in
            self?.writing?.cancel()
            self?.afterWriting(action)
        }
        let wait = Question.Answer(tr("_Wait for It"), style: "suggested-action") { [weak self] in
            onCancel()
            self?.afterWriting(action)
        }
        question = Question.ask(
            tr("An Export Is Under Way"), detail: tr("If it is stopped, no file is written."),
            over: browser.table,
            answers: [stop, wait], onCancel: onCancel)
    }

    /// As tab-separated text, for a spreadsheet.
    func copySelection(withHeader: Bool) {
        guard !browser.table.selection.isEmpty else { return }
        var style = ExportStyle(.tsv)
        style.hasHeader = withHeader
        copy(onlySelected: true, style: style)
    }

    func ask() {
        let (formats, rows, protection) = (
            DropDown(name: tr("Format")), DropDown(name: tr("Rows")),
            ToggleButton(checkBox: tr("Protect Formulas"))
        )
        let selected = browser.unfinishedSelection == nil ? browser.table.selection.count : 0
        var onlySelected = selected > 1
        protection.setTooltip(
            tr(
                "Cells that start with = + - or @ get an apostrophe, so that a spreadsheet keeps them as text"
            )
        )
        (protection.isOn, protection.isEnabled) = (style.protectsFormulas, !style.format.isTyped)
        protection.onClick = { [weak self, unowned protection] in
            self?.style.protectsFormulas = protection.isOn
        }
        formats.show(
            ExportFormat.allCases.compactMap { Self.formatNames[$0] },
            chosen: ExportFormat.allCases.firstIndex(of: style.format)
        ) { [weak self] in
            self?.style.format = ExportFormat.allCases[$0]
            protection.isEnabled = !ExportFormat.allCases[$0].isTyped
        }
        let shown =
            browser.queries.isBusy || browser.file.status.isLoading
            ? tr("The rows that are shown") : tr("%s shown", browser.shown.count.counting(.rows))
        rows.show(
            [shown] + (selected > 0 ? [tr("%s selected", selected.counting(.rows))] : []),
            chosen: onlySelected ? 1 : 0
        ) { onlySelected = $0 == 1 }
        Question.ask(
            tr("Export"), content: Box(.vertical, spacing: 8, [formats, rows, protection]),
            over: browser.table,
            answers: [
                Question.Answer(tr("Cop_y"), style: "text-button") { [weak self] in
                    guard let self else { return }
                    copy(onlySelected: onlySelected, style: style)
                },
                Question.Answer(tr("_Export…"), style: "suggested-action") { [weak self] in
                    self?.chooseFile(onlySelected: onlySelected)
                },
            ])
    }

    /// One export waits for another.
    func write(to destination: FileLocation, onlySelected: Bool) {
        let make = export(onlySelected: onlySelected, style: style)
        afterWriting { [weak self] in self?.write(to: destination, make) }
    }

    private func afterWriting(_ action: @escaping () -> Void) {
        if isWriting { whenWritten.append(action) } else { action() }
    }

    private func write(
        to destination: FileLocation, _ make: @escaping @Sendable (WorkProgress) throws -> Export
    ) {
        let failure = tr("Nothing was exported")
        feedback.withdraw(failure)
        writing = feedback.start(tr("Exporting")) {
            [source = browser.file.version.location] progress in
            let export = try make(progress)
            return (
                export.rowCount,
                try Export.save(to: destination, sparing: source) {
                    try export.run(progress: progress, write: $0)
                }
            )
        } onEnd: { [weak self, feedback] result in
            guard let self else { return }
            var waiting = whenWritten
            (writing, whenWritten) = (nil, [])
            do {
                let (count, warnings) = try result.get()
                feedback.statusBar.position.text =
                    tr("Exported %s to “%s”", count.counting(.rows), destination.name)
                if !warnings.isEmpty {
                    feedback.messages.show(
                        warnings.map { $0.message + "." }.joined(separator: " "), as: .warning)
                }
            } catch {
                // The window must stay, to say so.
                if error as? RecordsError != .cancelled { waiting = [] }
                feedback.report(
                    error, as: failure,
                    steps: [MessageBar.Step(tr("Export…")) { [weak self] in self?.ask() }])
            }
            for action in waiting { afterWriting(action) }
        }
    }

    private func chooseFile(onlySelected: Bool) {
        let (location, hasFile) = (browser.file.version.location, browser.file.version.stamp != nil)
        let stem = location.title.replacing(/\.\w+(\.gz)?$/, with: "")
        let name =
            tr("%s-export", stem) + "." + (style.format == .markdown ? "md" : style.format.rawValue)
        chooser = FileChooser(
            .save(name: name, title: tr("Export")), over: browser.table,
            folder: hasFile ? location.folder : nil
        ) { [weak self] files in
            self?.chooser = nil
            if let file = files.first { self?.write(to: file, onlySelected: onlySelected) }
        }
    }

    private func copy(onlySelected: Bool, style: ExportStyle) {
        let (failure, make) = (
            tr("Nothing was copied"), export(onlySelected: onlySelected, style: style)
        )
        let isWholeRows = style.format == .tsv && browser.layout.shown.count > 1
        feedback.withdraw(failure)
        copying = feedback.start(tr("Copying")) { progress in
            let export = try make(progress)
            return (export.rowCount, try ClipboardText.make(export, progress: progress))
        } onEnd: { [weak self, feedback] result in
            self?.copying = nil
            do {
                let (count, text) = try result.get()
                Clipboard.set(text, isWholeRows: isWholeRows)
                feedback.statusBar.position.text = tr("Copied %s", count.counting(.rows))
            } catch {
                feedback.report(
                    error, as: failure,
                    steps: [MessageBar.Step(tr("Export…")) { [weak self] in self?.ask() }])
            }
        }
    }

    /// While the file is still being read or searched, what is shown is not yet all that should go out.
    private func export(onlySelected: Bool, style: ExportStyle)
        -> @Sendable (WorkProgress) throws -> Export
    {
        let (shown, table, query) = (browser.shown, browser.file.table, browser.queries.query)
        let onlySelected = onlySelected && browser.unfinishedSelection == nil
        let (positions, isComplete) = (
            onlySelected ? browser.table.selection.positions : nil,
            !browser.queries.isBusy && browser.file.status.phase == .complete
        )
        return { progress in
            guard !onlySelected, !isComplete else {
                return Export(shown, of: table, at: positions, style: style)
            }
            let whole = try table.whenCounted(progress: progress)
            return Export(
                try Arrangement(exporting: whole, query: query, progress: progress), of: whole,
                style: style)
        }
    }
}
