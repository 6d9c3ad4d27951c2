import Glibc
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
    let controls = DocumentControls()
    let sidebar = TableSidebar()
    private let stage = Box(.vertical)
    private var chooser: FileChooser?
    private var file: FileLocation?
    /// Stands for the opening that is under way. The result of an earlier one is dropped.
    private var opening: Int?
    private var openingCount = 0

    init(application: Application) {
        window = Window(
            application: application, title: Product.name, width: 1200, height: 800,
            content: SplitView(start: sidebar, end: stage, sidebar: .start, sidebarWidth: 180))
        let open = Button("Open…") { [weak self] in self?.choose(folders: false) }
        open.setTooltip("Open a File (Ctrl+O)")
        let openFolder = Button(
            "Open a Folder of Photos (Ctrl+Shift+O)", icon: "folder-pictures-symbolic"
        ) { [weak self] in self?.choose(folders: true) }
        let openers = Box(.horizontal, [open, openFolder])
        openers.addStyleClass("linked")
        window.headerBar.addToStart(openers)
        controls.install(in: window)
        window.addAction("open", keys: ["<Control>o"]) { [weak self] in self?.choose(folders: false)
        }
        window.addAction("open-folder", keys: ["<Control><Shift>o"]) { [weak self] in
            self?.choose(folders: true)
        }
        window.addAction("reload", keys: ["F5"]) { [weak self] in
            if let options = self?.screen?.file.document.options { self?.reopen(with: options) }
        }
        window.addAction("close", keys: ["<Control>w"]) { [weak self] in self?.window.close() }
        controls.format.onChange = { [weak self] in self?.reopen(with: $0) }
        sidebar.onChoose = { [weak self] in self?.showTable($0) }
    }

    var isEmpty: Bool { screen == nil && opening == nil }
    var isSettled: Bool { opening == nil && screen?.isSettled != false }

    /// Calls `action` after the first frame that has nothing left to wait for.
    package func whenPainted(_ action: @escaping () -> Void) {
        window.afterPaint(when: { [weak self] in self?.isSettled == true }, action)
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
        let name = file.isStandardInput ? "Standard Input" : file.name
        window.title = name
        window.headerBar.setSubtitle(file.isStandardInput ? nil : Self.shortened(file.folder))
        var hurried = options
        hurried.isHurried = true
        load(start: start, takesFocus: true) { [hurried] in
            try Document(opening: file, options: hurried)
        } onFailure: { [weak self] error in
            self?.showPage(
                "Cannot Open “\(name)”", detail: "\(error).", icon: "dialog-error-symbolic")
            onFailure(error)
        }
        if opening != nil { showPage("Opening “\(name)”", icon: nil) }
    }

    private func showTable(_ name: String) {
        guard var options = screen?.file.document.options else { return }
        (options.table, options.types) = (name, [])
        reopen(with: options)
    }

    /// Reads the file another way. If that fails, it stays as it was.
    private func reopen(with options: ReadOptions) {
        guard let screen else { return }
        let document = screen.file.document
        let row = options.table == document.options.table ? screen.table.cursorItem?.row : nil
        load(start: StartingPoint(mode: screen.browser.mode), takesFocus: screen.view.holdsFocus) {
            try document.reopened(with: options)
        } onFailure: { [weak self] error in
            self?.screen?.messages.show("The file could not be read again. \(error).", as: .error)
            self?.showDetails()
        } onSuccess: { [wantsPane = screen.wantsPane] next in
            wantsPane.map(next.setPaneShown)
            if let row, row > 0 { next.go(toRow: row, takesFocus: false) }
        }
        if opening != nil { screen.statusBar.position.text = "Opening…" }
    }

    private func load(
        start: StartingPoint, takesFocus: Bool, _ open: @escaping @Sendable () throws -> Document,
        onFailure: @escaping (any Error) -> Void,
        onSuccess: @escaping (DocumentScreen) -> Void = { _ in }
    ) {
        openingCount += 1
        opening = openingCount
        let finish: @MainActor (Result<Document, any Error>) -> Void = {
            [weak self, opening] result in
            guard let self, !window.isDestroyed, self.opening == opening else { return }
            self.opening = nil
            do {
                let screen = try DocumentScreen(OpenDocument(result.get()), start: start)
                show(screen)
                if takesFocus { screen.table.focus() }
                onSuccess(screen)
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
        showDetails()
    }

    private func showDetails() {
        controls.screen = screen
        showTables()
    }

    private func showTables() {
        sidebar.show(screen?.file.status.tables ?? [], format: screen?.file.document.format)
    }

    private func showPage(_ title: String, detail: String? = nil, icon: String?) {
        clearStage()
        let button =
            opening != nil
            ? nil : Button("Open a File…") { [weak self] in self?.choose(folders: false) }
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

    private func choose(folders: Bool) {
        guard chooser == nil else { return }
        chooser = FileChooser(parent: window, folder: file?.folder, choosesFolders: folders) {
            [weak self] files in
            self?.chooser = nil
            for file in files { self?.onChooseFile(file) }
        }
    }

    private static func shortened(_ folder: FileLocation) -> String {
        let path = (folder.resolved ?? folder).description
        guard let home = getenv("HOME").map({ String(cString: $0) }), home.count > 1,
            (path + "/").hasPrefix(home + "/")
        else { return path }
        return "~" + path.dropFirst(home.count)
    }
}
