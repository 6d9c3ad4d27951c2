import Documents
import RowanFiles
import RowanFormatKit
import RowanSupport

/// Everything that is open: the windows, and the documents that they show.
@MainActor
package final class Workspace {
    /// What holds for every window of a run.
    package struct Settings: Sendable {
        package var isReadOnly: Bool = false
        /// Whether views are remembered, and lost edits offered back.
        package var usesState: Bool = true
        /// Whether LibreOffice works out the results that edits make stale.
        var recalculates = true
        var stateFolder = FileLocation.stateFolder
        var formats: [Format] = .builtIn

        package init() {}

        var journalFolder: FileLocation { stateFolder.appending("journal") }
    }

    /// Whoever shows the windows gives each new one its host.
    package let windowAdded: Event<WindowModel> = Event()
    package var settings: Settings
    package private(set) var windows: [WindowModel] = []

    /// The journals of all documents are written here, in order.
    let journalQueue = SerialQueue()

    private let viewQueue = SerialQueue()
    /// How many times the derived tabs are still to be updated, with the one under way.
    private var pendingUpdates = 0

    package init(settings: Settings = Settings()) { self.settings = settings }

    /// Lets the formats that the files' names suggest get ready.
    package static func prepare(toOpen files: [FileLocation]) {
        let endings = Set(files.compactMap { $0.name.lowercased().split(separator: ".").last })
        for format in [Format].builtIn
        where format.fileExtensions.contains(where: { endings.contains($0[...]) }) {
            format.prepare()
        }
    }

    package var tabs: [TabModel] { windows.flatMap(\.tabs) }

    /// Nil if views are not remembered.
    var viewStore: ViewStore? {
        settings.usesState
            ? ViewStore(folder: settings.stateFolder.appending("views"), queue: viewQueue) : nil
    }

    /// Opens a window with the recent files and the samples.
    @discardableResult
    package func showWelcome() -> TabModel { addWindow { $0.showWelcome() } }

    /// Opens a file in a new window. If another tab has that file, the two share its edits.
    @discardableResult
    package func open(
        _ file: FileLocation, options: ReadOptions = ReadOptions(),
        start: StartingPoint = StartingPoint()
    ) -> TabModel {
        addWindow { $0.open(file, options: options, start: start) }
    }

    /// Opens a window with a tab for each file, or with none the welcome page.
    package func open(_ launch: Launch, onFailure: @escaping (FileLocation, any Error) -> Void) {
        addWindow { window in
            let tabs = launch.files.map { file in
                window.open(file, options: launch.options, start: launch.start) {
                    onFailure(file, $0)
                }
            }
            window.select(tabs.first ?? window.showWelcome())
        }
    }

    /// Opens a second window on what a session shows.
    @discardableResult
    package func openWindow(like session: TableSession) -> TabModel {
        session.cells.finish()
        return addWindow { window in
            window.addTab {
                if let title = session.tab?.subject.title {
                    $0.subject = .excerpt(title: title, table: session.openTable.name)
                }
                $0.show(
                    session.openTable, of: session.document, in: session.navigator.stateWithCursor,
                    takesFocus: true)
            }
        }
    }

    /// Closes the windows one at a time, since each may have a question.
    package func quit() { windows.first?.close { [weak self] in self?.quit() } }

    /// Blocks until the views and the journals are on disk. Call it before the process ends.
    package func finishWriting() {
        viewQueue.waitUntilDone()
        journalQueue.waitUntilDone()
    }

    /// Call it whenever a table or the selection of tabs may have changed. A new result is such a change, and is taken up in another round.
    func updateDerivedTabs() {
        pendingUpdates = min(pendingUpdates + 1, 2)
        guard pendingUpdates == 1 else { return }
        while pendingUpdates > 0 {
            for tab in tabs {
                tab.subject.model?.update()
                tab.session?.proposal?.otherTablesChanged.send()
            }
            pendingUpdates -= 1
        }
    }

    func tab(showing file: FileLocation) -> TabModel? {
        tabs.first { tab in
            guard let version = tab.session?.document.version else { return false }
            if tab.session?.document.recipe.file?.isSameFile(as: file) == true { return true }
            // Some files of a folder are not the folder.
            return version.stamp != nil && tab.session?.openTable.source.options.files.paths == nil
                && version.location.isSameFile(as: file)
        }
    }

    func remove(_ window: WindowModel) { windows.removeAll { $0 === window } }

    func addWindow<Filled>(_ fill: (WindowModel) -> Filled) -> Filled {
        let window = WindowModel(in: self)
        windows.append(window)
        windowAdded.send(window)
        defer { window.host?.present() }
        return fill(window)
    }
}
