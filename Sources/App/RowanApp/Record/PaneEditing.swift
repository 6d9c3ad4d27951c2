import RowKit
import RowKitGtk
import RowanModel
import TableCore

/// Lays an editor over a field's cell in the record pane, and moves it on to the next.
@MainActor
final class PaneEditing {
    /// The editor that is open, if any.
    private(set) weak var editor: CellEditor?

    private let session: TableSession

    init(session: TableSession) { self.session = session }

    func canEdit(_ item: PresentedCell, in detail: DetailController) -> Bool {
        field(of: item, in: detail) != nil
    }

    func item(for column: ColumnID, in detail: DetailController) -> PresentedCell? {
        let source = detail.table.dataSource
        let items = (0..<source.itemCount(inSection: 0)).map { source.item(at: IndexPath(row: $0)) }
        return items.first { field(of: $0, in: detail)?.column == column }
    }

    func begin(
        _ item: PresentedCell, in detail: DetailController, returningTo origin: Widget? = nil
    ) {
        guard let (record, column) = field(of: item, in: detail) else { return }
        let value = item.cell.unmarkedValue
        let isWide = value is PieceValue || value is ImageValue
        session.cells.begin(record, column: column) { [weak self] draft in
            let editor = CellEditor(draft)
            self?.editor = editor
            detail.table.showEditor(editor, over: item) { row in
                isWide
                    ? row.inset(x: 4, y: 2)
                    : KeyValueRenderer(title: "", text: "").valueFrame(in: row).inset(x: -10, y: -5)
            }
            editor.focus()
        } didEnd: { [weak self, weak detail] exit in
            self?.editor = nil
            guard let self, let detail, !detail.isDestroyed, exit != .away else { return }
            detail.table.focus()
            guard exit != .accept, exit != .cancel else { return origin?.focus() ?? () }
            let step = exit == .next || exit == .down ? 1 : -1
            let others = sequence(first: item) { detail.table.item(step, after: $0) }
            guard
                let next = others.first(where: {
                    self.field(of: $0, in: detail).map { $0.column != column } ?? false
                })
            else { return }
            detail.table.moveCursor(to: next)
            if exit == .next || exit == .previous { begin(next, in: detail, returningTo: origin) }
        }
    }

    private func field(of item: PresentedCell, in detail: DetailController) -> (
        record: RecordID, column: ColumnID
    )? {
        (detail.presenter as? RecordPresenter)?.editableField(ofCell: item.id)
    }
}
