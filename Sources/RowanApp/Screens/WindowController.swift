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
    private var chooser: FileChooser?
    private var file: FileLocation?
    private var isOpening = false

    init(application: Application) {
        window = Window(application: application, title: Product.name, width: 1200, height: 800)
        let open = Button("Open…") { [weak self] in self?.chooseFile() }
        open.setTooltip("Open a File (Ctrl+O)")
        window.headerBar.addToStart(open)
        controls.install(in: window)
        window.addAction("open", keys: ["<Control>o"]) { [weak self] in self?.chooseFile() }
        window.addAction("close", keys: ["<Control>w"]) { [weak self] in self?.window.close() }
    }

    func showWelcome() {
        showPage(
            "No File Open", detail: "Open a CSV file of any size.",
            icon: "x-office-spreadsheet-symbolic")
    }

    var isEmpty: Bool { screen == nil && !isOpening }

    /// Calls `action` after the first frame that has nothing left to wait for.
    package func whenPainted(_ action: @escaping () -> Void) {
        window.afterPaint(
            when: { [weak self] in
                self.map { !$0.isOpening && $0.screen?.isSettled != false } ?? false
            }, action)
    }

    func open(
        _ file: FileLocation, start: StartingPoint = StartingPoint(),
        onFailure: @escaping (any Error) -> Void = { _ in }
    ) {
        self.file = file
        window.title = file.name
        window.headerBar.setSubtitle(Self.shortened(file.folder))
        isOpening = true
        let finish: @MainActor (Result<Document, any Error>) -> Void = { [weak self] result in
            guard let self, !window.isDestroyed else { return }
            isOpening = false
            do {
                show(try DocumentScreen(OpenDocument(result.get()), start: start))
            } catch {
                showPage(
                    "Cannot Open “\(file.name)”", detail: "\(error).", icon: "dialog-error-symbolic"
                )
                onFailure(error)
            }
        }
        if let result = BriefWait.run(
            milliseconds: 80, { try Document(opening: file) }, late: finish)
        {
            finish(result)
        } else {
            showPage("Opening “\(file.name)”", icon: nil)
        }
    }

    private func show(_ screen: DocumentScreen) {
        (self.screen, page) = (screen, nil)
        window.setContent(screen.view)
        controls.screen = screen
        screen.table.focus()
    }

    private func showPage(_ title: String, detail: String? = nil, icon: String?) {
        let button = isOpening ? nil : Button("Open a File…") { [weak self] in self?.chooseFile() }
        page = StatusPage(title, detail: detail, icon: icon, button: button)
        window.setContent(page)
        controls.screen = nil
    }

    private func chooseFile() {
        guard chooser == nil else { return }
        chooser = FileChooser(parent: window, folder: file?.folder) { [weak self] files in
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
