import RowKit
import RowKitGtk
import RowanModel
import RowanTables

/// Lays an editor over a field of the record, and moves it on to the next.
extension RecordScreen {
    /// Opens an editor on a column's field. The keyboard goes back to `origin` afterwards.
    func edit(_ column: ColumnID, returningTo origin: Widget) {
        let items = (0..<outline.source.itemCount(inSection: 0)).lazy.map { [outline] in
            outline.source.item(at: IndexPath(row: $0))
        }
        guard let item = items.first(where: { $0.target?.column == column }) else { return }
        table.moveCursor(to: item)
        edit(item, returningTo: origin)
    }

    func edit(_ item: RecordItem, returningTo origin: Widget? = nil) {
        guard let target = item.target else { return }
        let value = item.cell.unmarkedValue
        let isWide = value is PieceValue || value is ImageValue || value is BranchValue
        let field = KeyValueRenderer(title: "", text: "")
        session.cells.begin(target.record, column: target.column, path: target.path) {
            [weak self] draft in
            guard let self, !isDestroyed else { return draft.end(.cancel) }
            drafts.show(draft, over: item, in: table) { row in
                isWide ? row.inset(x: 4, y: 2) : field.valueFrame(in: row).inset(x: -10, y: -5)
            }
        } didEnd: { [weak self] in
            self?.leave(item, by: $0, returningTo: origin)
        }
    }

    private func leave(_ item: RecordItem, by exit: FieldDraft.Exit, returningTo origin: Widget?) {
        guard !isDestroyed, exit != .away else { return }
        table.focus()
        guard [.next, .previous, .up, .down].contains(exit) else { return origin?.focus() ?? () }
        let step = exit == .next || exit == .down ? 1 : -1
        let others = sequence(first: item) { [table] in table.item(step, after: $0) }
        guard
            let next = others.first(where: {
                $0.children == nil && $0.target != nil && $0.target != item.target
            })
        else { return }
        table.moveCursor(to: next)
        if exit == .next || exit == .previous { edit(next, returningTo: origin) }
    }
}
