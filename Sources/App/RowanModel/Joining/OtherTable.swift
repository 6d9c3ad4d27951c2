import Documents
import RowanEdits
import RowanFiles
import RowanFormatKit
import RowanSupport
import RowanTables
import Translation

/// The choice of a second table: that of another tab with its unsaved edits, another in the same file, or a file.
/// Where the command can use them, several files are one choice.
@MainActor
final class OtherTable {
    private struct Offer: Sendable {
        let title: String
        let open: @Sendable (WorkProgress) throws -> [Opened]
    }

    private struct Opened: Sendable {
        let name: String
        let source: TableSource
        let table: EditedTable
        /// Nil for the table of a tab, which offers other encodings itself, and whose edits go by the one that it has.
        var guess: EncodingGuess?

        /// The same file in another encoding, if its own is a guess.
        func reread(as encoding: String, progress: WorkProgress) throws -> Opened {
            guard guess != nil else { return self }
            var options = source.options
            options.encoding = encoding
            let source = try source.reopened(with: options)
            let table = try source.table().whenCounted(progress: progress)
            return Opened(name: name, source: source, table: table)
        }
    }

    private unowned let model: ProposalModel
    private let takesSeveralFiles: Bool
    private let didOpen: (any Table) -> Void
    private var offers: [Offer] = []
    private var chosen: Int?
    private var opened: Result<[Opened], any Error>?
    /// The chosen tables as they were first read, and the other encodings for those whose own is a guess.
    private var detected: [Opened] = []
    private var encodings: [EncodingChoice] = []
    private var encoding: String?
    private var job: Job?

    /// `didOpen` hears of each table that is chosen, before the model does.
    init(
        model: ProposalModel, takesSeveralFiles: Bool = false,
        didOpen: @escaping (any Table) -> Void
    ) {
        self.model = model
        self.takesSeveralFiles = takesSeveralFiles
        self.didOpen = didOpen
        let own = model.session
        var seen: Set = [ObjectIdentifier(own.openTable)]
        for tab in own.tab?.workspace.tabs ?? [] {
            guard let open = tab.session?.openTable, tab.pivot?.isCurrent != false,
                seen.insert(ObjectIdentifier(open)).inserted
            else { continue }
            let name =
                tab.canReload
                ? [tab.file?.title, open.name].compactMap { $0 }.joined(separator: ": ") : tab.title
            offers.append(Self.offer(name, of: open))
        }
        let hasTab = !offers.isEmpty
        for name in own.tab?.knownTables ?? [] {
            if let open = own.document.table(named: name) {
                if seen.insert(ObjectIdentifier(open)).inserted {
                    offers.append(Self.offer(name, of: open))
                }
            } else {
                offers.append(Self.offer(name, table: name, of: own.openTable.source))
            }
        }
        if hasTab { open(at: 0) }
    }

    /// Those that have been chosen, once they are open.
    var tables: [any Table] { (try? opened?.get())?.map(\.table) ?? [] }
    var table: (any Table)? { tables.first }

    var lines: [FormLine] { [tableLine] + (encodings.isEmpty ? [] : [encodingLine]) }

    private var encodingLine: FormLine {
        let choice = FormControl.choice(
            name: tr("Encoding"), titles: encodings.map { "\($0.words) (\($0.title))" },
            chosen: encodings.firstIndex { $0.name == encoding }
        ) { [weak self, encodings] in
            self?.reread(as: encodings[$0].name)
            self?.model.refresh()
        }
        return FormLine(tr("Encoding"), [choice])
    }

    private var tableLine: FormLine {
        let choice = FormControl.choice(
            name: tr("Other Table"), titles: offers.map(\.title),
            chosen: chosen
        ) { [weak self] in
            self?.open(at: $0)
            self?.model.refresh()
        }
        return FormLine(
            tr("Other table"),
            [
                offers.isEmpty ? nil : choice,
                .button(name: tr("Choose a File…")) { [weak self] in self?.askForFile() },
            ])
    }

    /// With what its reader found odd. It throws until there is one.
    func require() throws -> (table: any Table, warnings: [Finding]) {
        let (tables, warnings) = try requireAll()
        return (tables[0].table, warnings)
    }

    /// The same, where several files may have been chosen.
    func requireAll() throws -> (tables: [(name: String, table: any Table)], warnings: [Finding]) {
        guard let all = try opened?.get() else {
            throw DataError.refused(chosen == nil ? tr("Choose the other table") : tr("Opening…"))
        }
        let warnings = all.flatMap { found in
            let findings = found.source.status.warnings
            guard all.count > 1 else {
                return findings.map { $0.reworded { tr("The other table: %s", $0) } }
            }
            // Only of a single file can the user choose the table.
            let table = found.source.status.tables.count > 1 ? found.source.summary.table : nil
            let omission =
                table.map { [Finding(.doubt, tr("Of its tables, only “%s” is taken", $0))] } ?? []
            return (findings + omission).map { $0.reworded { "\(found.name): \($0)" } }
        }
        return (all.map { ($0.name, $0.table) }, warnings)
    }

    private static func offer(joining parts: [Offer]) -> Offer {
        Offer(title: trn("%s file", "%s files", count: parts.count, parts.count.grouped)) {
            progress in
            let share = 1 / Double(parts.count)
            return try parts.enumerated().flatMap { index, part in
                do {
                    return try part.open(
                        progress.part(Double(index) * share, Double(index + 1) * share))
                } catch {
                    throw error.isCancellation
                        ? error : DataError.refused("\(part.title): \(error)")
                }
            }
        }
    }

    /// A file that is open is taken with its unsaved edits.
    private static func offer(of file: FileLocation, in workspace: Workspace) -> Offer {
        if let session = workspace.tab(showing: file)?.session {
            return offer(file.title, of: session.openTable)
        }
        return offer(file.title) {
            [formats = workspace.settings.formats, store = workspace.viewStore] in
            try OpenedSource(file, options: ReadOptions(), formats: formats, store: store)
                .typedSource()
        }
    }

    private static func offer(_ title: String, of open: OpenTable) -> Offer {
        Offer(title: title) { [source = open.source, table = open.table] in
            [Opened(name: title, source: source, table: try source.whole(table, progress: $0))]
        }
    }

    private static func offer(_ title: String, table: String, of source: TableSource) -> Offer {
        offer(title) { try source.opening(table: table) }
    }

    private static func offer(
        _ title: String, opening: @escaping @Sendable () throws -> TableSource
    ) -> Offer {
        Offer(title: title) { progress in
            let source = try opening()
            let table = try source.table().whenCounted(progress: progress)
            return [Opened(name: title, source: source, table: table, guess: source.encodingGuess)]
        }
    }

    private func askForFile() {
        guard let tab = model.session.tab else { return }
        let question = FileQuestion(
            purpose: takesSeveralFiles ? .open : .openOne, folder: tab.file?.folder)
        tab.host?.ask(question) { [weak self, workspace = tab.workspace] files in
            guard let self, !files.isEmpty else { return }
            let parts = files.map { Self.offer(of: $0, in: workspace) }
            offers.append(parts.count == 1 ? parts[0] : Self.offer(joining: parts))
            open(at: offers.count - 1, listsTables: parts.count == 1)
            model.refresh()
        }
    }

    /// The choices of columns stay, unless the encoding has changed how many there are.
    private func reread(as name: String) {
        encoding = name
        opened = nil
        job = model.tasks.start("") { [detected] progress in
            try detected.map { try $0.reread(as: name, progress: progress) }
        } onEnd: { [weak self] result in
            guard let self else { return }
            opened = result
            if let table, table.columns.count != detected.first?.table.columns.count {
                didOpen(table)
            }
            model.refresh()
        }
    }

    private func offerEncodings(for tables: [Opened]) {
        let guesses = tables.compactMap(\.guess)
        detected = tables
        encodings = EncodingChoice.all(for: guesses)
        encoding = Set(guesses.map(\.name)).count == 1 ? guesses[0].name : nil
    }

    private func open(at index: Int, listsTables: Bool = false) {
        chosen = index
        opened = nil
        offerEncodings(for: [])
        job = model.tasks.start("", work: offers[index].open) { [weak self] result in
            guard let self else { return }
            opened = result
            offerEncodings(for: (try? result.get()) ?? [])
            if listsTables, let source = try? result.get().first?.source,
                source.status.tables.count > 1,
                let name = source.summary.table
            {
                let file = offers[index].title
                offers[index] = Offer(title: "\(file): \(name)", open: offers[index].open)
                offers += source.status.tables.filter { $0 != name }.map {
                    Self.offer("\(file): \($0)", table: $0, of: source)
                }
            }
            table.map(didOpen)
            model.refresh()
        }
    }
}
