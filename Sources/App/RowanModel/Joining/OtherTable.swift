import Documents
import FileSupport
import FormatSupport
import TableCore
import TableEditing
import Translation

/// The choice of a second table: that of another tab with its unsaved edits, another in the same file, or a file.
@MainActor
final class OtherTable {
    private struct Offer {
        let title: String
        let open: @Sendable (WorkProgress) throws -> Opened
    }

    private struct Opened: Sendable {
        let source: TableSource
        let table: EditedTable
    }

    private unowned let model: ProposalModel
    private let didOpen: (any Table) -> Void
    private var offers: [Offer] = []
    private var chosen: Int?
    private var opened: Result<Opened, any Error>?
    private var job: Job?

    /// `didOpen` hears of each table that is chosen, before the model does.
    init(model: ProposalModel, didOpen: @escaping (any Table) -> Void) {
        self.model = model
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

    var table: (any Table)? { try? opened?.get().table }

    var line: FormLine {
        let choice = FormControl.choice(
            name: tr("Other Table"), titles: offers.map { $0.title.shortened(to: 30) },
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
    func require() throws -> (table: any Table, warnings: [String]) {
        guard let found = try opened?.get() else {
            throw DataError.refused(chosen == nil ? tr("Choose the other table") : tr("Opening…"))
        }
        return (
            found.table, found.source.status.warnings.map { tr("The other table: %s", $0.message) }
        )
    }

    private static func offer(_ title: String, of open: OpenTable) -> Offer {
        Offer(title: title) { [source = open.source, table = open.table] in
            Opened(source: source, table: try table.whenCounted(progress: $0))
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
            return Opened(source: source, table: try source.table().whenCounted(progress: progress))
        }
    }

    private func askForFile() {
        guard let tab = model.session.tab else { return }
        tab.host?.ask(FileQuestion(purpose: .open, folder: tab.file?.folder)) {
            [weak self, workspace = tab.workspace] files in
            guard let self, let file = files.first else { return }
            let fromDisk = Self.offer(file.title) {
                [formats = workspace.settings.formats, store = workspace.viewStore] in
                try OpenedSource(file, options: ReadOptions(), formats: formats, store: store)
                    .typedSource()
            }
            offers.append(
                workspace.tab(showing: file)?.session.map {
                    Self.offer(file.title, of: $0.openTable)
                } ?? fromDisk)
            open(at: offers.count - 1, listsTables: true)
            model.refresh()
        }
    }

    private func open(at index: Int, listsTables: Bool = false) {
        chosen = index
        opened = nil
        job = model.tasks.start("", work: offers[index].open) { [weak self] result in
            guard let self else { return }
            opened = result
            if listsTables, let source = try? result.get().source, source.status.tables.count > 1,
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
