import Documents
import RowanCompare
import RowanEdits
import RowanSupport
import RowanTables
import Translation

/// Keeps a tab showing how two tables differ, and follows their edits while it is selected.
@MainActor
package final class ComparisonModel {
    /// Sent when anything here may have changed.
    package let changed: Event<Void> = Event()

    /// The old table and the new. The old is nil until it has been chosen.
    private(set) var sides: [ComparedTable?]
    private(set) var options: Comparison.Options
    private(set) var kinds: Set<Comparison.Kind> = [.added, .removed, .changed]
    /// What the tab's session shows.
    private(set) var result: ComparisonTable?
    private(set) var counts: [Comparison.Kind: Int] = [:]
    unowned let tab: TabModel
    var stepping: Job?
    /// What the next result tells of, and the session that can undo it.
    var lastTaking: (message: String, session: TableSession?)?

    private var comparing: Job?
    /// Whether the result, or the failure to find one, is for the choices as they are.
    private var isAsked = false

    init(old: ComparedTable?, new: ComparedTable, options: Comparison.Options, in tab: TabModel) {
        sides = [old, new]
        self.options = options
        self.tab = tab
        tab.window?.tabsChanged.observe(by: self) { $0.update() }
    }

    var isWaiting: Bool { comparing.isRunning }

    /// What has happened to a row of the result.
    package func kind(of record: RecordID) -> Comparison.Kind? {
        result?.rows.dropFirst(record.number).first?.kind
    }

    /// What a column's title says in place of its type, if something has happened to it.
    package func remark(on column: ColumnID) -> String? {
        guard let comparison = result?.comparison, let pair = pair(for: column) else { return "" }
        if comparison.key.contains(pair) { return tr("Key") }
        if pair.old == nil || pair.new == nil {
            return pair.old == nil ? "+ " + tr("Added") : "− " + tr("Removed")
        }
        if comparison.old.table.schema.hasHeader,
            comparison.oldName(of: pair) != comparison.name(of: pair)
        {
            return tr("Was “%s”", comparison.oldName(of: pair).shortened(to: 30))
        }
        return comparison.compared.contains(pair) ? "" : tr("Ignored")
    }

    func pair(for column: ColumnID) -> ColumnPairing.Pair? {
        column.number > 0
            ? result?.comparison.columns.pairs.dropFirst(column.number - 1).first : nil
    }

    func choose(_ table: ComparedTable, asSide index: Int) {
        if sides[1 - index] === table
            || table.session != nil
                && sides[1 - index]?.session?.openTable === table.session?.openTable
        {
            return swapSides()
        }
        sides[index] = table
        change { $0.key = nil }
    }

    func swapSides() {
        guard sides[0] != nil else { return }
        sides.reverse()
        change { options in
            options.key = options.key?.compactMap { result?.comparison.columns.newPlace(of: $0) }
        }
    }

    func change(_ change: (inout Comparison.Options) -> Void) {
        change(&options)
        isAsked = false
        update()
    }

    func show(_ kind: Comparison.Kind, _ isShown: Bool) {
        if isShown { kinds.insert(kind) } else { kinds.remove(kind) }
        guard let comparison = result?.comparison, !isWaiting else { return change { _ in } }
        start { _ in comparison }
    }

    /// Call it whenever either table may have changed.
    func update() {
        defer { changed.send() }
        tab.derivation = Derivation(
            title: sides[0].map {
                "\($0.title.shortened(to: 30)) ↔ \(sides[1]?.title.shortened(to: 30) ?? "")"
            } ?? tr("Comparison"), table: nil)
        guard let old = sides[0], let new = sides[1], tab.isSelected else {
            return tab.changed.send()
        }
        guard !isAsked || result != nil && !isWaiting && !(old.isCurrent && new.isCurrent) else {
            return
        }
        isAsked = true
        let found = Accumulator<[(source: TableSource?, table: EditedTable)]>([])
        let remember = {
            for (side, table) in zip([old, new], found.value) { side.didCompare(table) }
        }
        start(then: remember) { [snapshots = [old.snapshot(), new.snapshot()], options] progress in
            found.value = try snapshots.map { try $0(progress.part(0, 0.1)) }
            var options = options
            // An edit may have taken a column of the key away.
            if options.key?.allSatisfy(found.value[0].table.columns.indices.contains) == false {
                options.key = nil
            }
            let sources = found.value.map(\.source)
            options.equality = CellEquality(between: sources[0], and: sources[1])
            var comparison = try Comparison(
                old: found.value[0].table, new: found.value[1].table, options: options,
                progress: progress.rest)
            if options.equality == .text, sources.allSatisfy({ $0 != nil }),
                Set(try FileVersions.Tables(sources: sources).surroundings()).count > 1
            {
                comparison.findings.append(
                    Finding(.doubt, tr("The text outside the table differs")))
            }
            return comparison
        }
    }

    func stop() { comparing?.cancel() }

    func close() {
        comparing = nil
        stepping = nil
        tab.window?.tabsChanged.remove(self)
    }

    private func start(
        then: @escaping () -> Void = {},
        _ compare: @escaping @Sendable (WorkProgress) throws -> Comparison
    ) {
        stepping = nil
        comparing = tab.tasks.start(tr("Comparing")) { [kinds] progress in
            let table = ComparisonTable(try compare(progress), kinds: kinds, layout: .sideBySide)
            let counts = Dictionary(
                uniqueKeysWithValues: Comparison.Kind.allCases.map {
                    ($0, table.comparison.count(of: $0))
                })
            return (table, try TableSource(derived: table, title: tr("Comparison")), counts)
        } onEnd: { [weak self] outcome in
            do {
                let (table, source, counts) = try outcome.get()
                then()
                self?.counts = counts
                self?.show(table, in: source)
            } catch { self?.fail(error) }
            self?.changed.send()
        }
        comparing?.waitBriefly(milliseconds: TabModel.openingPatience)
        tab.changed.send()
    }

    private func show(_ table: ComparisonTable, in source: TableSource) {
        var view = tab.session?.rememberedView().fitted(to: table.columns) ?? RememberedView()
        view.types = [:]
        view.state.pinned.insert(ColumnID(place: 0))
        let takesFocus = result == nil
        result = table
        tab.notices.withdraw(.comparing)
        let document = OpenDocument(
            source, in: tab.workspace,
            readOnlyBecause: tr(
                "This is a comparison. Take a change into one of its tables, or edit that"))
        tab.show(document.table(for: source), of: document, in: view, takesFocus: takesFocus)
        offerToUndoTaking()
        let odd = sides.compactMap { $0 }.flatMap { side in
            side.last?.source?.status.readWarnings.filter { !$0.isNote }.map {
                $0.reworded { "\(side.title): \($0)" }
            } ?? []
        }
        if case let findings = table.comparison.findings + odd, !findings.isEmpty {
            tab.notices.post(.comparing, findings.sentences, as: .warning)
        }
    }

    /// An old result must not pass for a new one, so it goes.
    private func fail(_ error: any Error) {
        result = nil
        tab.show(.noResult)
        let retry = Notice.Action(tr("Try Again")) { $0.comparison?.change { $0.key = nil } }
        tab.notices.post(
            .comparing,
            error.isCancellation
                ? tr("Comparing was stopped.") : tr("The tables were not compared. %s.", error),
            as: error.isCancellation ? .note : .error, actions: [retry])
    }
}
