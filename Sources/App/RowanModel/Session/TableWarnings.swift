import Documents
import RowanFormatKit
import RowanPlans
import RowanSteps
import RowanTables
import Translation

/// Posts what went wrong in reading a session's table, and what its query could not take into account. What
/// the user has closed does not come back until it changes.
@MainActor
final class TableWarnings {
    private unowned let session: TableSession
    /// The warnings that the user has been told of, without the counts that a new row may change.
    private var toldWarnings: [String] = []
    private var toldLayout: [String] = []
    private var toldColumns: [String] = []
    private var totalsCheck: Job?
    private var toldCaveats: (filters: [Filter], sort: [SortColumn], kinds: [[Int?]])?

    init(session: TableSession) { self.session = session }

    private var notices: NoticeBoard { session.notices }
    private var reload: Notice.Action { Notice.Action(tr("Reload")) { $0.opener.reopen() } }
    private var format: Notice.Action {
        Notice.Action(tr("Format…"), withdraws: false) { $0.host?.showFormatSettings() }
    }

    func showReading() {
        switch session.openTable.status.phase {
        case .loading: break
        case .complete, .onDemand: showWarnings()
        case .stopped(.cancelled):
            let count = Notice.Action(tr("Count the Rest")) { tab in
                tab.session?.document.reloader.reload { [weak tab] isDone in
                    if !isDone { tab?.opener.reopen() }
                }
            }
            notices.post(
                .reading, tr("Counting was stopped. The rest of the file is not shown."), as: .note,
                actions: [count])
        case .stopped(let error):
            notices.post(
                .reading, tr("%s. The rest of the file is not shown.", error), as: .error,
                actions: FileCommands.actions(for: error) + [reload, format])
        }
    }

    func cellsDidFail(_ error: any Error) {
        notices.post(.cells, "\(error).", as: .error, actions: [reload])
    }

    func query(_ query: Query, didFail error: any Error) {
        let retry = Notice.Action(tr("Retry")) { tab in
            tab.session?.change { state in
                state.query = query
                if query.group != nil, state.mode == .list { state.mode = .sections }
            }
        }
        notices.report(
            error, as: .query, tr("The rows were not found or sorted"),
            actions: session.openTable.source.isOnDemand ? [retry] : [])
    }

    func showCaveats() {
        let result = session.shown
        let kinds = result.findings.map { [$0.column?.number, $0.kind.rawValue] }
        let about = (filters: result.query.filters, sort: result.query.sort, kinds: kinds)
        let isNew = toldCaveats.map { $0 != about } ?? true
        toldCaveats = about
        guard let first = result.findings.first else { return notices.withdraw(.caveats) }
        guard isNew || notices[.caveats] != nil else { return }
        let retype = first.offer.map { offer in
            Notice.Action(offer.title, withdraws: false) {
                $0.session?.viewing.choose(offer.choice)
            }
        }
        // The other filters stay, and those on its own column would hide the very rows that it is about.
        let show = first.filter.map { filter in
            Notice.Action(tr("Show Them")) { tab in
                tab.session?.change { state in
                    state.query.filters.removeAll { $0.column == filter.column }
                    state.query.clauses.removeAll {
                        $0.filters.contains { $0.column == filter.column }
                    }
                    state.query.filters.append(filter)
                }
            }
        }
        notices.post(
            .caveats, findings: result.findings,
            actions: [retype, show].compactMap { $0 })
    }

    /// Says so if the edits have made a typed total untrue, and offers to set it right.
    func checkTotals() {
        guard !session.table.nonRecords.typedTotals.isEmpty, !session.table.edits.isEmpty else {
            totalsCheck = nil
            return notices.withdraw(.untrueTotals)
        }
        totalsCheck = Job { [table = session.table] in
            try UntrueTotals(in: table, progress: $0)
        } onEnd: { [weak self] result in
            guard let self else { return }
            let update = Notice.Action(tr("Update")) { tab in
                tab.session?.editor.perform { _ in StepOrder(UpdateTotals()) }
            }
            switch result {
            case .success(let untrue?):
                notices.post(
                    .untrueTotals, findings: [untrue.finding], actions: [update])
            case .success(nil): notices.withdraw(.untrueTotals)
            case .failure(let error):
                notices.report(error, as: .untrueTotals, tr("The totals were not checked"))
            }
        }
    }

    func stop() { totalsCheck = nil }

    private func showLayout() {
        let findings = session.openTable.status.warnings.filter(\.isAboutLayout).sorted {
            $0.headline != nil && $1.headline == nil
        }
        let kinds = findings.map { ($0.headline ?? $0.message).filter(\.isLetter) }
        defer { toldLayout = kinds }
        guard !findings.isEmpty else { return notices.withdraw(.layout) }
        guard notices[.layout] != nil || kinds != toldLayout else { return }
        let keep = Notice.Action(tr("Count Totals as Records"), withdraws: false) {
            $0.session?.viewing.keepTotals()
        }
        let show = Notice.Action(tr("Show Layout…"), withdraws: false) {
            $0.session?.viewing.showLayout()
        }
        notices.post(
            .layout, findings: findings,
            actions: (session.table.nonRecords[.total].isEmpty ? [] : [keep])
                + (session.viewing.hasLayout ? [show] : []))
    }

    private func showPartialColumns() {
        let source = session.openTable.origin
        let findings = source.status.warnings.filter { $0.kind == .partialColumns }
        defer { toldColumns = findings.map(\.message) }
        guard !findings.isEmpty else { return notices.withdraw(.files) }
        guard toldColumns != findings.map(\.message) else { return }
        let renames = source.reader.capability((any FileCombining).self)?.likelyRenames ?? []
        let join = renames.nonEmpty.map { renames in
            Notice.Action(
                renames.count == 1
                    ? tr(
                        "Join “%s” to “%s”", renames[0].other.shortened(to: 24),
                        renames[0].name.shortened(to: 24)) : tr("Join These Columns")
            ) { $0.files.join(renames) }
        }
        notices.post(
            .files, findings: findings,
            actions: (join.map { [$0] } ?? []) + [
                Notice.Action(tr("Choose…"), withdraws: false) { $0.files.askToJoinColumns() }
            ])
    }

    private func showWarnings() {
        showLayout()
        showPartialColumns()
        let warnings = session.openTable.status.warnings.filter {
            !$0.isAboutLayout && $0.kind != .otherTables && $0.kind != .partialColumns
        }
        let kinds = warnings.map { $0.message.filter(\.isLetter) }
        defer { toldWarnings = kinds }
        guard !warnings.isEmpty else { return notices.withdraw(.reading) }
        guard notices[.reading] != nil || kinds != toldWarnings else { return }
        let showRow = warnings.lazy.compactMap(\.row).first.map { row in
            Notice.Action(tr("Show Row"), withdraws: false) { $0.session?.navigator.go(toRow: row) }
        }
        // No setting gives a formula its result, but the file can be read again once a spreadsheet has saved it.
        let takesReload =
            session.openTable.source.isOnDemand || warnings.allSatisfy { $0.kind == .unavailable }
        var actions = [showRow ?? (takesReload ? reload : format)]
        if session.openTable.source.encodingGuess != nil {
            let others = Notice.Action(tr("Other Encodings…"), withdraws: false) {
                $0.session?.viewing.askForEncoding()
            }
            actions.insert(others, at: 0)
        }
        notices.post(
            .reading, findings: warnings,
            actions: actions)
    }
}

extension Finding {
    /// The choice of type that would take the cells into account. Nil for a column that the file lacks.
    package var offer: (title: String, choice: TypeChoice)? {
        guard let suggestedType, let column else { return nil }
        let title =
            switch suggestedType {
            case .text: tr("Compare as Text")
            case .date, .datetime: tr("Read as Dates")
            case .time: tr("Read as Times")
            case .duration: tr("Read as Durations")
            default: tr("Read as Numbers")
            }
        return TypeChoice(for: column, text: suggestedType.rawValue).map { (title, $0) }
    }
}
