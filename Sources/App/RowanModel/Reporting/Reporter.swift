import Documents
import RowanCharts
import RowanExport
import RowanFiles
import RowanPlans
import RowanReports
import RowanSupport
import RowanTables
import Translation

/// Prints what a tab shows, or saves it as a PDF or a formatted workbook.
@MainActor
package final class Reporter {
    /// Draws a report's pages without holding up the main thread, and returns a PDF's bytes.
    package typealias Painter = @MainActor (PrintedReport, WorkProgress) async throws -> [UInt8]

    private unowned let tab: TabModel
    private var job: Job?

    init(tab: TabModel) { self.tab = tab }

    package var isWaiting: Bool { job.isRunning }

    /// Asks for a title and a file.
    package func save(as format: ReportFormat, with paint: @escaping Painter) {
        guard let origin = (tab.pivot?.source ?? tab).session?.openTable.origin.location else {
            return
        }
        let folder = (tab.pivot?.source ?? tab).file.flatMap { $0.address == nil ? $0.folder : nil }
        ask(
            format == .pdf ? tr("Save as a PDF") : tr("Save as a Formatted Workbook"),
            isPrinted: format == .pdf
        ) { [weak self] title in
            let name = title.shortened(to: 60).replacing("/", with: "-") + ".\(format)"
            self?.tab.host?.ask(
                FileQuestion(
                    purpose: .save(name: name, title: tr("Save the Report")), folder: folder)
            ) { files in
                guard let file = files.first else { return }
                self?.write(
                    titled: title, as: ReportFormat(of: file) ?? format, to: file, sparing: origin,
                    with: paint)
            }
        }
    }

    /// Asks for a title, and hands the report to the desktop's dialog.
    package func print(with start: @escaping (PrintedReport) -> Void) {
        ask(tr("Print"), isPrinted: true) { [weak self] title in
            self?.make(
                titled: title, failure: tr("Nothing was printed"), work: PrintedReport.init,
                then: start)
        }
    }

    package func printingDidFail(because reason: String) {
        tab.notices.report(DataError.refused(reason), as: .exporting, tr("Nothing was printed"))
    }

    private var usualTitle: String {
        tab.pivot?.title ?? tab.session.map { session in
            tab.knownTables.count > 1
                ? session.openTable.name ?? ""
                : FileLocation(session.document.version.location.title).stem
        }?.asWords.asHeading ?? ""
    }

    private func ask(_ heading: String, isPrinted: Bool, then: @escaping (_ title: String) -> Void)
    {
        guard let session = tab.session else { return }
        let usual = session.state.chart?.look?.title ?? usualTitle
        let askForTitle = { [weak tab, weak session] in
            let question = TextQuestion(
                title: heading, label: tr("Title"), text: session?.state.report?.title ?? usual,
                button: tr("_Continue"))
            tab?.host?.ask(question) { title in
                session?.change {
                    $0.report = ReportChoice(title: title == usual ? nil : title.nonEmpty)
                }
                then(title.nonEmpty ?? usual)
            }
        }
        let isLong = session.shown.count > Report.longRowCount || !session.navigator.showsAllRows
        guard isPrinted, isLong else { return askForTitle() }
        let count = session.shown.count
        tab.ask(
            Question(
                title: tr("Make So Long a Report?"),
                detail: tr(
                    "It has at least %s pages. A filter or a pivot makes a shorter one.",
                    (count / 45 + 1).grouped),
                choices: [Question.Choice(tr("_Continue"), perform: askForTitle)]))
    }

    private func write(
        titled title: String, as format: ReportFormat, to file: FileLocation,
        sparing origin: FileLocation, with paint: @escaping Painter
    ) {
        make(titled: title, failure: tr("The report was not saved")) { report, progress in
            guard format == .pdf else {
                return try Export.save(to: file, sparing: origin) {
                    try report.writeWorkbook(progress: progress, to: $0)
                }
            }
            let printed = try PrintedReport(report, progress: progress.part(0, 0.1))
            try Export.save(
                Job.wait { try await paint(printed, progress.part(0.1, 1)) }, to: file,
                sparing: origin)
            return []
        } then: { [weak tab] findings in
            tab?.session?.remark = tr("Saved the report as “%s”", file.name)
            tab?.notices.post(.exporting, findings: findings)
        }
    }

    private func make<Value: Sendable>(
        titled title: String, failure: String,
        work: @escaping @Sendable (Report, WorkProgress) throws -> Value,
        then: @escaping (Value) -> Void
    ) {
        guard let session = tab.session else { return }
        guard !tab.isWaiting, !session.document.recalculator.isWaiting else {
            return tab.notices.post(
                .exporting, tr("%s. The figures are still being worked out.", failure), as: .note)
        }
        let query = session.state.query
        let conditions = (tab.pivot?.conditions ?? []) + query.conditionTexts(in: session.table)
        let draw = tab.chart.chart.map { tab.chart.work(for: $0, in: session).draw }
        tab.notices.withdraw(.exporting)
        job = tab.tasks.start(tr("Making the report")) {
            [
                table = session.table, pivot = tab.pivot?.result,
                isOutlined = tab.pivot?.isOutlined == true
            ] progress in
            let report = try Report(
                titled: title, of: table, pivot: pivot, hasSubtotals: isOutlined, shownBy: query,
                conditions: conditions,
                chart: draw?(progress.part(0, 0.1)),
                progress: progress.part(0.1, 0.2))
            return try work(report, progress.part(0.2, 1))
        } onEnd: { [weak tab] outcome in
            do { then(try outcome.get()) } catch {
                tab?.notices.report(error, as: .exporting, failure)
            }
        }
    }
}
