import Records
import RowKit
import RowKitGtk

/// Editing in the record pane: opens an editor over a field's cell, and moves on to the next.
@MainActor
struct PaneEditing {
    let file: OpenDocument
    let cells: CellEditing

    func canEdit(_ item: PresentedCell, in detail: DetailController) -> Bool {
        field(of: item, in: detail) != nil
    }

    func item(forColumn column: Int, in detail: DetailController) -> PresentedCell? {
        let source = detail.table.dataSource
        return (0..<source.itemCount(inSection: 0)).lazy.map {
            source.item(at: IndexPath(row: $0, section: 0))
        }.first { field(of: $0, in: detail)?.column == column }
    }

    func begin(
        _ item: PresentedCell, in detail: DetailController, returningTo origin: Widget? = nil
    ) {
        guard let (record, column) = field(of: item, in: detail) else { return }
        let value = item.cell.unmarkedValue
        let isWide = value is PieceValue || value is ImageValue
        cells.begin(record, column: column) { editor in
            detail.table.showEditor(editor, over: item) { row in
                isWide
                    ? row.inset(x: 4, y: 2)
                    : KeyValueRenderer(title: "", text: "").valueFrame(in: row).inset(x: -10, y: -5)
            }
        } didEnd: { [weak detail] exit in
            guard let detail, exit != .away else { return }
            detail.table.focus()
            guard exit != .accept, exit != .cancel else { return origin?.focus() ?? () }
            let step = [.next, .down].contains(exit) ? 1 : -1
            let others = sequence(first: item) { detail.table.item(step, after: $0) }
            guard
                let next = others.first(where: {
                    field(of: $0, in: detail).map { $0.column != column } ?? false
                })
            else { return }
            detail.table.moveCursor(to: next)
            if exit == .next || exit == .previous { begin(next, in: detail, returningTo: origin) }
        }
    }

    private func field(of item: PresentedCell, in detail: DetailController) -> (
        record: RecordID, column: Int
    )? {
        guard let presenter = detail.presenter as? RecordPresenter, let origin = presenter.origin,
            let index = presenter.field(ofCell: item.id),
            file.isEditable(column: origin.columns[index])
        else { return nil }
        return (origin.record, origin.columns[index])
    }
}
