import RowanEdits
import RowanFiles

/// What one tab shows: the welcome page, a file that is being opened, or a table.
@MainActor
package final class TabModel {
    package enum Content {
        case blank
        case welcome(WelcomeModel)
        case opening(title: String)
        /// A query or a comparison that has not been made, or has failed.
        case noResult
        case table(TableSession)
    }

    /// Opening that takes no longer than this shows no page of its own. With building the page, the wait stays below a tenth of a second.
    static let openingPatience = 40

    package let contentChanged: Event<Void> = Event()
    /// Sent when the title, the tables, the notices or the work under way may have changed.
    package let changed: Event<Void> = Event()
    package private(set) weak var window: WindowModel?
    package unowned let workspace: Workspace
    package private(set) var content: Content = .blank
    package private(set) lazy var exporter: Exporter = Exporter(tab: self)
    package private(set) lazy var reporter: Reporter = Reporter(tab: self)
    package private(set) lazy var opener: TabOpener = TabOpener(tab: self)
    package private(set) lazy var connector: ServerConnector = ServerConnector(tab: self)
    package private(set) lazy var chart: ChartModel = ChartModel(tab: self)

    package private(set) lazy var steps: StepsModel = StepsModel(tab: self)
    package var zoom: TextZoom = TextZoom() {
        didSet {
            viewRecorder.recordSoon()
            changed.send()
        }
    }

    let notices = NoticeBoard()
    let tasks = TaskList()
    /// The file that is shown, or is being opened.
    var file: FileLocation? { didSet { if file != oldValue { folderTitle = file?.folderTitle } } }
    /// It is kept because finding it reads the disk.
    private(set) var folderTitle: String?
    /// The tables of the file, as far as any session has found them.
    var knownTables: [String] = []

    var subject = TabSubject.file
    var hidesChoices = false
    var lastPane: SidePane?
    /// Whether it is in the second half of a window that is split.
    package internal(set) var isBeside: Bool = false

    private lazy var viewRecorder = ViewRecorder(tab: self)
    private(set) var isAsking = false

    init(in window: WindowModel) {
        self.window = window
        workspace = window.workspace
        for event in [notices.changed, tasks.changed] {
            event.observe(by: self) { $0.changed.send() }
        }
    }

    package var details: TabDetails { TabDetails(tab: self) }

    package var offshoots: TabOffshoots { TabOffshoots(tab: self) }

    package var panes: TabPanes { TabPanes(tab: self) }
    package var files: FileCommands { FileCommands(tab: self) }
    package var recipes: RecipeCommands { RecipeCommands(tab: self) }
    package var closer: TabCloser { TabCloser(tab: self) }

    package var isSelected: Bool { window?.selected === self }

    /// Whether it is selected, or is at the front of the window's other half.
    package var isOnShow: Bool { isSelected || window?.companion === self }

    package var host: (any WindowHost)? { window?.host }

    package var session: TableSession? {
        if case .table(let session) = content { session } else { nil }
    }

    package var pivot: PivotModel? { subject.model as? PivotModel }
    package var sql: SQLModel? { subject.model as? SQLModel }
    package var comparison: ComparisonModel? { subject.model as? ComparisonModel }

    package var title: String {
        (session?.document.hasUnsavedChanges == true ? "*" : "")
            + (subject.title ?? session?.document.recipe.title ?? fileTitle ?? Product.name)
    }

    /// Tabs on different tables of one file go by those.
    private var fileTitle: String? {
        guard let session, let name = session.openTable.name,
            window?.tabs.contains(where: {
                $0.subject.title == nil && $0.session?.document === session.document
                    && $0.session?.openTable.name != name
            }) == true
        else { return file?.title }
        return name + "  ·  " + (file?.title ?? "")
    }

    /// Whether the table can be read again, which a copy that was made for this tab cannot.
    package var canReload: Bool { subject.title == nil || session?.document.version.stamp != nil }

    /// Whether the table on show is about to be replaced, so that it must take no edits.
    package var isWaiting: Bool {
        opener.opening.isRunning || session?.document.isBeingReplaced == true
            || subject.model?.isWaiting == true
    }

    /// Whether there is a table to act on, which has the ability if one is named.
    package func takesCommands(needing ability: EditAbilities.Action? = nil) -> Bool {
        guard let session, !isWaiting else { return false }
        return ability.map(session.openTable.abilities.allows) ?? true
    }

    /// Shows the file that the user has chosen: in its own tab if it has one, here if this is empty, and
    /// otherwise in a new one.
    package func choose(_ file: FileLocation) {
        if let other = workspace.tab(showing: file) {
            other.present()
        } else if session == nil, subject.model == nil, !opener.opening.isRunning {
            opener.open(file)
        } else {
            window?.open(file)
        }
    }

    package func askToOpen(_ purpose: FileQuestion.Purpose) {
        host?.ask(FileQuestion(purpose: purpose, folder: file?.folder)) { [weak self] files in
            self?.offshoots.choose(together: files)
        }
    }

    /// Brings the tab to the front, and its window.
    func present() {
        window?.select(self)
        host?.present()
    }

    /// A question is dropped while another is open.
    func ask(_ question: Question) {
        guard !isAsking else { return }
        isAsking = true
        window?.select(self)
        host?.ask(question) { [weak self] index in
            self?.isAsking = false
            if let index { question.choices[index].perform() }
        }
    }

    func showWelcome() {
        file = nil
        show(.welcome(WelcomeModel(tab: self)))
    }

    /// Shows a table, and returns its session.
    @discardableResult
    func show(
        _ table: OpenTable, of document: OpenDocument, in state: ViewState, atRow row: Int? = nil,
        takesFocus: Bool
    ) -> TableSession {
        let next = TableSession(table, of: document, in: self, state: state, takesFocus: takesFocus)
        file = document.version.location
        opener.wantedTable = nil
        notices.withdraw(.opening)
        next.changed.observe(by: self) { $0.sessionDidChange() }
        next.placeChanged.observe(by: self) { $0.viewRecorder.recordSoon() }
        next.notices.changed.observe(by: self) { $0.changed.send() }
        show(.table(next))
        next.start(atRow: row)
        opener.goToWantedColumn()
        return next
    }

    /// Shows a table in a view that was remembered for it.
    @discardableResult
    func show(
        _ table: OpenTable, of document: OpenDocument, in view: RememberedView,
        atRow row: Int? = nil,
        takesFocus: Bool = false
    ) -> TableSession {
        if table.table.columns.isEmpty { table.dormantView = view }
        return show(
            table, of: document, in: view.state(in: table.savedTable), atRow: row,
            takesFocus: takesFocus)
    }

    func show(_ next: Content) {
        recordView()
        let old = session
        if case .file = subject { old?.openTable.lastViewState = old?.navigator.stateWithCursor }
        content = next
        if case .excerpt(_, let table) = subject, session?.openTable.name != table {
            subject = .file
        }
        // The new session joins first, so that the document stays open.
        session.map { $0.document.add($0) }
        old?.close()
        if session == nil {
            chart.update()
            steps.update()
        }
        contentChanged.send()
        if session == nil { workspace.updateDerivedTabs() }
        changed.send()
    }

    func documentDidChange() {
        // Save As gives the document another file, whose view is then to be remembered.
        file = session?.document.version.location ?? file
        session?.document.catalog.update(knownTables)
        viewRecorder.recordSoon()
        changed.send()
    }

    func viewDidScroll() { viewRecorder.recordSoon() }

    func recordView() { viewRecorder.record() }

    private func sessionDidChange() {
        guard var tables = session?.openTable.status.tables else { return }
        // A sheet's further tables are known only while it is read, and should not leave the list when another is.
        if session?.openTable.source.summary.isFreeForm == true,
            Set(tables).isSubset(of: knownTables), tables.count > 1
        {
            tables = knownTables
        }
        // Some formats find their tables anew each time that one of them is opened.
        if !knownTables.starts(with: tables) || session?.openTable.status.isLoading == false {
            knownTables = tables
        }
        session?.document.catalog.update(knownTables)
        pivot?.sessionDidChange()
        chart.update()
        steps.update()
        offshoots.updatePivotTabs()
        workspace.updateDerivedTabs()
        viewRecorder.recordSoon()
        changed.send()
    }
}
