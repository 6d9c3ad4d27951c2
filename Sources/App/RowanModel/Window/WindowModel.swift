import FileSupport
import Translation

/// What one window shows: the welcome page, a file that is being opened, or a table.
@MainActor
package final class WindowModel {
    package enum Content {
        case blank
        case welcome(WelcomeModel)
        case opening(title: String)
        case table(TableSession)
    }

    package let contentChanged: Event<Void> = Event()
    /// Sent when the title, the tables, the notices or the work under way may have changed.
    package let changed: Event<Void> = Event()
    package weak var host: (any WindowHost)?
    package unowned let workspace: Workspace
    package private(set) var content: Content = .blank
    package private(set) lazy var exporter: Exporter = Exporter(window: self)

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
    /// The opening of a file, or of another of its tables.
    var opening: Job?
    /// The table that the user has chosen, until it is shown or that is given up.
    var wantedTable: String? { didSet { changed.send() } }
    /// The tables of the file, as far as any session has found them.
    var knownTables: [String] = []

    private lazy var viewRecorder = ViewRecorder(window: self)
    private var isAsking = false

    init(in workspace: Workspace) {
        self.workspace = workspace
        for event in [notices.changed, tasks.changed] {
            event.observe(by: self) { $0.changed.send() }
        }
    }

    package var session: TableSession? {
        if case .table(let session) = content { session } else { nil }
    }

    /// Whether the table on show is about to be replaced, so that it must take no edits.
    package var isWaiting: Bool { opening.isRunning || session?.document.isBeingReplaced == true }

    /// Shows the file that the user has chosen: in its own window if it has one, here if this is empty, and
    /// otherwise in a new one.
    package func choose(_ file: FileLocation) {
        if let other = workspace.window(showing: file) {
            other.host?.present()
        } else if session == nil, !opening.isRunning {
            open(file)
        } else {
            workspace.open(file)
        }
    }

    package func askToOpen(_ purpose: FileQuestion.Purpose) {
        host?.ask(FileQuestion(purpose: purpose, folder: file?.folder)) { [weak self] files in
            for file in files { self?.choose(file) }
        }
    }

    /// Tells where the manual is, since a desktop may have nothing that shows Markdown. Returns its address.
    package func showManual() -> String {
        let page = Resources.manual.appending("using.md")
        let copy = Notice.Action(tr("Copy Its Path")) {
            $0.host?.copyToClipboard(page.description, isWholeRows: false)
        }
        notices.post(
            .manual, tr("The manual is a set of text files. It starts at “%s”.", page), as: .note,
            actions: [copy])
        return "file://" + page.percentEncoded
    }

    /// A question is dropped while another is open.
    func ask(_ question: Question) {
        guard !isAsking else { return }
        isAsking = true
        host?.ask(question) { [weak self] index in
            self?.isAsking = false
            if let index { question.choices[index].perform() }
        }
    }

    func showWelcome() {
        file = nil
        show(.welcome(WelcomeModel(window: self)))
    }

    /// Shows a table, and returns its session.
    @discardableResult
    func show(
        _ table: OpenTable, of document: OpenDocument, in state: ViewState, atRow row: Int? = nil,
        takesFocus: Bool
    ) -> TableSession {
        let next = TableSession(table, of: document, in: self, state: state, takesFocus: takesFocus)
        file = document.version.location
        wantedTable = nil
        notices.withdraw(.opening)
        next.changed.observe(by: self) { $0.sessionDidChange() }
        next.placeChanged.observe(by: self) { $0.viewRecorder.recordSoon() }
        next.notices.changed.observe(by: self) { $0.changed.send() }
        show(.table(next))
        next.start(atRow: row)
        return next
    }

    func show(_ next: Content) {
        recordView()
        let old = session
        content = next
        // The new session joins first, so that the document stays open.
        session.map { $0.document.add($0) }
        old?.close()
        contentChanged.send()
        changed.send()
    }

    func documentDidChange() {
        // Save As gives the document another file, whose view is then to be remembered.
        file = session?.document.version.location ?? file
        viewRecorder.recordSoon()
        changed.send()
    }

    func viewDidScroll() { viewRecorder.recordSoon() }

    func recordView() { viewRecorder.record() }

    private func sessionDidChange() {
        guard let tables = session?.openTable.status.tables else { return }
        // Some formats find their tables anew each time that one of them is opened.
        if !knownTables.starts(with: tables) || session?.openTable.status.isLoading == false {
            knownTables = tables
        }
        viewRecorder.recordSoon()
        changed.send()
    }
}
