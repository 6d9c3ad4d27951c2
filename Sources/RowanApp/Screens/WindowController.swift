import Records
import RowKitGtk

/// One window: empty, opening a file, saying why it could not, or showing it.
@MainActor
package final class WindowController {
    package let window: Window
    package private(set) var screen: DocumentScreen?
    /// What is shown in place of a document.
    package private(set) var page: StatusPage?
    var onChooseFile: (FileLocation) -> Void = { _ in }
    var onQuit: () -> Void = {}
    let controls = DocumentControls()
    let sidebar = TableSidebar()
    let recovery = Recovery()

    private let actions = ScreenActions()
    private let stage = Box(.vertical)
    private let isReadOnly: Bool
    private let offersRecovery: Bool
    private var chooser: FileChooser?
    private var file: FileLocation?
    /// Stands for the opening that is under way. The result of an earlier one is dropped.
    private var opening: Int?
    private var openingCount = 0

    init(application: Application, isReadOnly: Bool, offersRecovery: Bool) {
        (self.isReadOnly, self.offersRecovery) = (isReadOnly, offersRecovery && !isReadOnly)
        window = Window(
            application: application, title: Product.name, width: 1200, height: 800,
            content: SplitView(start: sidebar, end: stage, sidebar: .start, sidebarWidth: 180))
        stage.add(recovery.bar)
        installControls(for: application)
        controls.format.onChange = { [weak self] options in
            self?.leaveEdits { self?.reopen(with: options) }
        }
        sidebar.onChoose = { [weak self] in self?.showTable($0) }
        recovery.onRestore = { [weak self] journal, entry in
            self?.screen?.keeping.confirmReplacing { self?.restore(entry, from: journal) }
        }
        window.shouldClose = { [weak self] in
            self?.close()
            return self == nil
        }
    }

    var isEmpty: Bool { screen == nil && opening == nil }
    var isSettled: Bool { opening == nil && screen?.isSettled != false }

    /// Calls `action` after the first frame that has nothing left to wait for.
    package func whenPainted(_ action: @escaping () -> Void) {
        window.afterPaint(when: { [weak self] in self?.isSettled == true }, action)
    }

    /// Closes the window once its edits are saved or let go of, and then calls `action`.
    func close(then action: @escaping () -> Void = {}) {
        if screen?.file.history.hasUnsavedChanges == true { window.present() }
        leaveEdits { [weak self] in
            self?.screen?.keeping.journal.discard(waits: true)
            // The request to close may still be on its way through GTK.
            Task { [window = self?.window] in
                window?.destroy()
                action()
            }
        }
    }

    func showWelcome() {
        showPage(
            "No File Open",
            detail: "Open a CSV, JSON or SQLite file of any size, or a folder of photos.",
            icon: "x-office-spreadsheet-symbolic")
    }

    func open(
        _ file: FileLocation, options: ReadOptions = ReadOptions(),
        start: StartingPoint = StartingPoint(),
        onFailure: @escaping (any Error) -> Void = { _ in }
    ) {
        self.file = file
        showTitle()
        var hurried = options
        hurried.isHurried = true
        load(mode: start.mode, takesFocus: true) { [hurried] in
            let document =
                try file == .untitled
                ? Document.untitled() : Document(opening: file, options: hurried)
            return (document, try start.query.query(for: document))
        } onFailure: { [weak self] error in
            self?.showPage(
                "Cannot Open “\(file.title)”", detail: "\(error).", icon: "dialog-error-symbolic")
            onFailure(error)
        } onSuccess: { [weak self] screen, query in
            screen.start(with: query, row: start.row)
            if self?.offersRecovery == true {
                self?.recovery.look(forEditsTo: screen.file.document)
            }
        }
        if opening != nil { showPage("Opening “\(file.title)”", icon: nil) }
    }

    private func installControls(for application: Application) {
        func action(
            _ name: String, _ title: String, key: String,
            _ perform: @escaping (WindowController) -> Void
        ) -> MenuButton.Entry {
            window.addAction(name, keys: [key]) { [weak self] in self.map(perform) }
            return .action(name, title: title)
        }
        let open = Button("Open…") { [weak self] in self?.choose(.open) }
        open.setTooltip("Open a File (Ctrl+O)")
        window.headerBar.addToStart(open)
        let menuPlace = Box(.horizontal)
        window.headerBar.addToEnd(menuPlace)
        let opening = [
            action("new", "_New Table", key: "<Control>n") { $0.onChooseFile(.untitled) },
            action("open", "_Open…", key: "<Control>o") { $0.choose(.open) },
            action("open-folder", "Open a Folder of _Photos…", key: "<Control><Shift>o") {
                $0.choose(.openFolder)
            },
            action("reload", "Re_load", key: "F5") { controller in
                controller.leaveEdits { controller.reopen() }
            },
        ]
        let closing = [
            action("close", "Clos_e", key: "<Control>w") { $0.window.close() },
            action("quit", "_Quit", key: "<Control>q") { $0.onQuit() },
        ]
        let editing = actions.install(in: window, of: application)
        controls.install(in: window)
        let menu = MenuButton(
            "Menu (F10)", icon: "open-menu-symbolic", groups: [opening] + editing + [closing])
        menuPlace.add(menu)
        window.addAction("menu", keys: ["F10"], menu.open)
    }

    /// Calls `action` once no edits stand in its way.
    private func leaveEdits(then action: @escaping () -> Void) {
        guard let screen else { return action() }
        screen.keeping.confirmLeaving(name: screen.file.version.location.title, then: action) {
            [weak self] in self?.showDetails()
        }
    }

    private func showTable(_ name: String) {
        guard var options = screen?.file.document.options else { return }
        (options.table, options.types) = (name, [])
        leaveEdits { [weak self] in self?.reopen(with: options) }
    }

    /// Reads the file again, or another way. If that fails, all stays as it was.
    private func reopen(with chosen: ReadOptions? = nil) {
        guard let screen, !window.isDestroyed else { return }
        let (document, version) = (screen.file.document, screen.file.version)
        var options = chosen ?? document.options
        if version.isConvertedToUTF8 { options.encoding = nil }
        replace(screen, keepsPlace: options.table == document.options.table) { [options] in
            (
                try version.stamp == nil
                    ? document.reopened(with: options)
                    : Document(opening: version.location, options: options), ()
            )
        }
    }

    private func restore(_ entry: JournalEntry, from journal: Journal) {
        guard let screen else { return }
        recovery.withdraw()
        replace(screen, keepsPlace: false) { [document = screen.file.document] in
            try entry.restore(
                over: document.location == .untitled
                    ? document : document.reopened(with: document.options))
        } then: { next, command in
            next.keeping.journal.adopt(journal)
            next.editing.queue.perform(at: next.browser.place()) { _ in command }
        }
    }

    private func replace<Extra: Sendable>(
        _ old: DocumentScreen, keepsPlace: Bool,
        _ open: @escaping @Sendable () throws -> (Document, Extra),
        then: @escaping (DocumentScreen, Extra) -> Void = { _, _ in }
    ) {
        let (place, hadFocus) = (keepsPlace ? old.browser.viewPlace : nil, old.view.holdsFocus)
        // An edit made now would go with the old screen.
        old.view.isEnabled = false
        actions.screen = nil
        load(mode: old.browser.mode, takesFocus: hadFocus, open) {
            [weak self] error in
            old.view.isEnabled = true
            if hadFocus { old.table.focus() }
            old.messages.show("The file could not be read again. \(error).", as: .error)
            self?.showDetails()
        } onSuccess: { next, extra in
            old.keeping.journal.discard()
            old.wantsPane.map(next.setPaneShown)
            if let place { next.start(at: place) } else { next.start(with: Query()) }
            then(next, extra)
        }
        if opening != nil { old.statusBar.position.text = "Opening…" }
    }

    private func load<Extra: Sendable>(
        mode: ViewMode?, takesFocus: Bool,
        _ open: @escaping @Sendable () throws -> (Document, Extra),
        onFailure: @escaping (any Error) -> Void,
        onSuccess: @escaping (DocumentScreen, Extra) -> Void
    ) {
        openingCount += 1
        opening = openingCount
        let finish: @MainActor (Result<(Document, Extra), any Error>) -> Void = {
            [weak self, opening] result in
            guard let self, !window.isDestroyed, self.opening == opening else { return }
            self.opening = nil
            do {
                let (document, extra) = try result.get()
                let screen = DocumentScreen(
                    OpenDocument(document, isReadOnly: isReadOnly), mode: mode)
                show(screen)
                if takesFocus { screen.table.focus() }
                onSuccess(screen, extra)
            } catch {
                onFailure(error)
            }
        }
        BriefWait.run(milliseconds: 80, open, late: finish).map(finish)
    }

    private func show(_ next: DocumentScreen) {
        clearStage()
        screen = next
        stage.add(next.view, expands: true)
        next.onTablesChange = { [weak self] in self?.showTables() }
        next.keeping.onReload = { [weak self] in if self?.opening == nil { self?.reopen() } }
        next.keeping.onChange = { [weak self] in self?.showTitle() }
        next.keeping.saver.confirm = { [recovery] in recovery.confirmSaving(then: $0) }
        showDetails()
    }

    private func showDetails() {
        (controls.screen, actions.screen) = (screen, screen)
        showTables()
        showTitle()
    }

    private func showTitle() {
        actions.update()
        guard let file = screen?.file.version.location ?? file, !window.isDestroyed else { return }
        window.title = (screen?.file.history.hasUnsavedChanges == true ? "*" : "") + file.title
        let parts = [file.folderTitle, isReadOnly ? "Read-Only" : nil].compactMap { $0 }
        window.headerBar.setSubtitle(parts.isEmpty ? nil : parts.joined(separator: "  ·  "))
    }

    private func showTables() {
        sidebar.show(screen?.file.status.tables ?? [], format: screen?.file.document.format)
    }

    private func showPage(_ title: String, detail: String? = nil, icon: String?) {
        clearStage()
        let button =
            opening != nil ? nil : Button("Open a File…") { [weak self] in self?.choose(.open) }
        let page = StatusPage(title, detail: detail, icon: icon, button: button)
        self.page = page
        stage.add(page, expands: true)
        showDetails()
    }

    private func clearStage() {
        page?.destroy()
        screen?.view.destroy()
        (screen, page) = (nil, nil)
    }

    private func choose(_ purpose: FileChooser.Purpose) {
        guard chooser == nil else { return }
        chooser = FileChooser(purpose, over: window, folder: file?.folder) { [weak self] files in
            self?.chooser = nil
            for file in files { self?.onChooseFile(file) }
        }
    }
}
