import Documents
import RowanCompare
import RowanExecution
import RowanSupport
import RowanTables
import Translation

/// Keeps a tab showing how two tables differ, whatever changes them.
@MainActor
package final class ComparisonModel: DerivedModel {
    /// Sent when anything here may have changed.
    package let changed: Event<Void> = Event()

    /// The old table and the new. The old is nil until it has been chosen.
    private(set) var sides: [TableInput?]
    private(set) var options: Comparison.Options
    private(set) var kinds: Set<Comparison.Kind> = [.added, .removed, .changed]
    /// What the tab's session shows.
    private(set) var result: ComparisonTable?
    private(set) var counts: [Comparison.Kind: Int] = [:]
    unowned let tab: TabModel
    var stepping: Job?
    /// What the next result tells of, and the session that can undo it.
    var lastTaking: (message: String, session: TableSession?)?

    /// The old table and the new as the result has them.
    private(set) var compared: [TableRef?] = []
    private let comparing: LiveResult<Found>
    /// The names of the columns among which `options` has the places of its key.
    private var keyColumnNames: [String]?

    private struct Found: Sendable {
        let table: ComparisonTable
        let source: TableSource
        let counts: [Comparison.Kind: Int]
        let findings: [Finding]
        /// The chosen key, by its places in the old table as that is now.
        let key: [Int]?
    }

    init(old: TableInput?, new: TableInput, options: Comparison.Options, in tab: TabModel) {
        sides = [old, new]
        self.options = options
        self.tab = tab
        comparing = LiveResult(tr("Comparing"), in: tab.tasks)
    }

    var isWaiting: Bool { comparing.isWaiting }
    var inputTabs: [TabModel] { sides.compactMap { $0?.tab } }

    var title: String {
        sides[0].map {
            "\($0.title.shortened(to: 30)) ↔ \(sides[1]?.title.shortened(to: 30) ?? "")"
        } ?? tr("Comparison")
    }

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

    func choose(_ table: TableInput, asSide index: Int) {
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
        keyColumnNames = result?.comparison.new.table.columns.map(\.name)
        change { options in
            options.key = options.key?.compactMap { result?.comparison.columns.newPlace(of: $0) }
        }
    }

    func change(_ change: (inout Comparison.Options) -> Void) {
        change(&options)
        comparing.forget()
        update()
    }

    func show(_ kind: Comparison.Kind, _ isShown: Bool) {
        if isShown { kinds.insert(kind) } else { kinds.remove(kind) }
        update()
    }

    func update() {
        defer { changed.send() }
        guard let old = sides[0], let new = sides[1] else { return }
        tab.watch([old, new])
        let refs = [old.ref, new.ref]
        // Showing other kinds of rows needs no new comparison.
        let known = refs == compared ? comparing.value : nil
        let hasChanged = comparing.follow(
            [refs, kinds], wanted: tab.isWanted, patience: TabModel.openingPatience
        ) { [options, kinds, keyColumnNames] progress in
            let (comparison, findings, key) =
                try known.map { ($0.table.comparison, $0.findings, $0.key) }
                ?? Self.compare(
                    refs, options: options, keyAmong: keyColumnNames, progress: progress)
            let table = ComparisonTable(comparison, kinds: kinds, layout: .sideBySide)
            let counts = Dictionary(
                uniqueKeysWithValues: Comparison.Kind.allCases.map {
                    ($0, comparison.count(of: $0))
                })
            return Found(
                table: table, source: try TableSource(derived: table, title: tr("Comparison")),
                counts: counts, findings: findings, key: key)
        } onEnd: { [weak self] outcome in
            self?.compared = refs
            do { try self?.show(outcome.get()) } catch { self?.fail(error) }
            self?.changed.send()
        }
        guard hasChanged else { return }
        stepping = nil
        tab.changed.send()
    }

    func stop() { comparing.cancel() }

    func close() {
        comparing.forget()
        stepping = nil
        sides = [nil, nil]
    }

    private nonisolated static func compare(
        _ refs: [TableRef?], options: Comparison.Options, keyAmong names: [String]?,
        progress: WorkProgress
    ) throws -> (Comparison, [Finding], key: [Int]?) {
        let opened = try refs.map { try $0?.open(progress: progress.part(0, 0.1)) }
        let sources = opened.map { $0?.source }
        let tables = opened.map { $0?.table ?? .nothing }
        var options = options
        let now = tables[0].columns.map(\.name)
        options.key = options.key.flatMap { places(of: $0, among: names ?? now, in: now) }
        options.equality = CellEquality(between: sources[0], and: sources[1])
        let comparison = try Comparison(
            old: tables[0], new: tables[1], options: options, progress: progress.rest)
        var findings = comparison.findings
        if options.equality == .text, sources.allSatisfy({ $0 != nil }),
            Set(try FileVersions.Tables(sources: sources).surroundings()).count > 1
        {
            findings.append(Finding(.doubt, tr("The text outside the table differs")))
        }
        for case (let ref?, let source?) in zip(refs, sources) {
            findings += source.status.readWarnings.filter { !$0.isNote }.map {
                $0.reworded { "\(ref.title): \($0)" }
            }
        }
        return (comparison, findings, options.key)
    }

    /// Where some columns have moved to. One that is missing has been renamed if no other has moved. Otherwise the result is nil.
    private nonisolated static func places(of key: [Int], among old: [String], in new: [String])
        -> [Int]?
    {
        let isOnlyRenamed =
            old.count == new.count && zip(old, new).allSatisfy { $0 == $1 || !old.contains($1) }
        let found = key.filter(old.indices.contains).compactMap {
            isOnlyRenamed ? $0 : new.firstIndex(of: old[$0])
        }
        return found.count == key.count ? found : nil
    }

    private func show(_ found: Found) {
        var view = tab.session?.rememberedView().fitted(to: found.table.columns) ?? RememberedView()
        view.types = [:]
        view.state.pinned.insert(ColumnID(place: 0))
        let takesFocus = result == nil
        result = found.table
        options.key = found.key
        keyColumnNames = found.table.comparison.old.table.columns.map(\.name)
        counts = found.counts
        tab.notices.withdraw(.comparing)
        tab.show(
            derived: found.source,
            readOnlyBecause: tr(
                "This is a comparison. Take a change into one of its tables, or edit that"),
            in: view, takesFocus: takesFocus)
        offerToUndoTaking()
        tab.notices.post(.comparing, findings: found.findings)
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
