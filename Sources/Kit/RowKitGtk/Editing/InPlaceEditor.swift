import RowKit
import Translation

/// Opens the editor that a cell asks for, one at a time, and gives the rows the keyboard back afterwards.
@MainActor
final class InPlaceEditor {
    /// Tab looks for an editable cell among so many, at most.
    private static let tabReach = 1000

    private(set) var session: CellEditSession?
    private(set) weak var field: TextCellEditor?

    private let scene: TableScene
    private let overlay: CellOverlay
    private unowned let rows: Widget
    private var state: TableState { scene.state }

    init(scene: TableScene, overlay: CellOverlay, rows: Widget) {
        self.scene = scene
        self.overlay = overlay
        self.rows = rows
    }

    /// Returns whether the cell can be edited. An editor that is open is committed first, and stays if it is refused.
    @discardableResult
    func begin(at position: Int, column: Int) -> Bool {
        guard let item = scene.editing?.track(position), commit() else {
            field?.focus()
            return false
        }
        guard let position = item.position,
            let opened = scene.editing?.beginEditing(at: position, column: column)
        else { return false }
        state.reveal(position: position, column: column)
        session = opened
        opened.onEnd = { [weak self] in self?.close() }
        switch opened.edit.kind {
        case .text(let text, _): showField(with: text, for: opened)
        case .choice(let titles, let chosen, let commit):
            showMenu(of: titles, chosen: chosen, for: opened, commit: commit)
        case .toggle(let isOn, let commit): finish(opened, isChanged: true) { try commit(!isOn) }
        }
        return true
    }

    /// Returns false if the text was refused, so that its editor is still open.
    @discardableResult
    func commit() -> Bool {
        guard let session, let field, case .text(let old, var store) = session.edit.kind else {
            cancel()
            return true
        }
        if case .text(_, let current)? = currentEdit(of: session) { store = current }
        let text = field.text
        guard
            let problem = session.commit(
                isChanged: !text.utf8.elementsEqual(old.utf8), { try store(text) })
        else { return true }
        field.problem = problem
        return false
    }

    func cancel() { session?.cancel() }

    /// For when the editor cannot stay: what is refused is dropped.
    func end() {
        if !commit() { cancel() }
    }

    func cancelIfOrphaned() {
        if session?.item.position == nil { cancel() }
    }

    private func showField(with text: String, for session: CellEditSession) {
        let editor = TextCellEditor(text, name: scene.title(ofColumn: session.column))
        field = editor
        overlay.show(editor, over: session.item, column: session.column) {
            [weak self, isMultiline = editor.isMultiline, column = session.column] position in
            guard let self, let frame = editorFrame(at: position, column: column) else {
                return nil
            }
            return isMultiline
                ? frame
                : frame.centred(height: scene.typesetter.lineHeight() + 2 * Spacing.vertical)
        }
        editor.onExit = { [weak self] in self?.leave(by: $0) }
        editor.onDestroy { [weak session] in session?.cancel() }
        editor.focus()
    }

    private func showMenu(
        of titles: [String], chosen: Int?, for session: CellEditSession,
        commit: @escaping @MainActor (Int) throws -> Void
    ) {
        guard
            let frame = session.item.position.flatMap({
                editorFrame(at: $0, column: session.column)
            })
        else { return cancel() }
        let actions = titles.enumerated().map { index, title in
            var action = RowAction(title) { [weak self] in
                var store = commit
                if case .choice(titles, _, let current)? = self?.currentEdit(of: session) {
                    store = current
                }
                self?.finish(session, isChanged: index != chosen) { try store(index) }
            }
            action.isChosen = index == chosen
            return action
        }
        Menu.show([actions], in: rows, under: scene.mirrored(frame), onClose: session.cancel)
    }

    /// The edit that began may hold a copy of the item, and would write that back over any change since.
    private func currentEdit(of session: CellEditSession) -> CellEdit.Kind? {
        session.item.position.flatMap {
            scene.editing?.cellEdit(at: $0, column: session.column)?.kind
        }
    }

    /// For an edit that has no editor to stay open.
    private func finish(_ session: CellEditSession, isChanged: Bool, _ store: () throws -> Void) {
        guard let problem = session.commit(isChanged: isChanged, store) else { return }
        session.cancel()
        Alert.show(tr("The Value Was Not Changed"), detail: problem, over: rows)
    }

    private func leave(by exit: TextCellEditor.Exit) {
        guard let session, session.isOpen else { return }
        guard exit != .cancel else { return cancel() }
        guard commit(), exit == .next || exit == .previous, let position = session.item.position
        else { return }
        let width = state.rowMap.isGrid ? 1 : scene.headings.count
        let cells = (1...Self.tabReach).lazy.map {
            position * width + session.column + (exit == .next ? $0 : -$0)
        }
        .prefix { [count = state.rowMap.itemCount] in (0..<count * width).contains($0) }
        let next = cells.first { cell in
            if case .text? = scene.editing?.cellEdit(at: cell / width, column: cell % width)?.kind {
                true
            } else {
                false
            }
        }
        guard let next, let item = scene.editing?.track(next / width) else { return }
        state.moveCursor(toPosition: next / width, column: next % width)
        if let position = item.position { begin(at: position, column: next % width) }
    }

    private func close() {
        let editor = field
        session = nil
        field = nil
        guard let editor, !editor.isDestroyed else { return }
        editor.onExit = { _ in }
        if editor.containsFocus, !rows.isDestroyed { rows.focus() }
        // GTK may still be delivering a key to it, or moving the keyboard away from it.
        MainLoop.later(editor.destroy)
    }

    private func editorFrame(at position: Int, column: Int) -> Rect? {
        guard let frame = state.frame(ofPosition: position, column: column),
            let row = state.rowMap.row(ofPosition: position)
        else { return nil }
        return scene.renderer(row: row, column: state.rowMap.tile(ofPosition: position) ?? column)?
            .editorFrame(in: frame)
    }
}
