import RowKit
import RowKitGtk
import RowanModel

/// Shows a draft at its cell in a table: in a picker if it is a foreign key, and otherwise in a text editor.
@MainActor
final class DraftDisplay {
    private(set) weak var editor: CellEditor?
    private(set) weak var picker: KeyPicker?
    private weak var draft: FieldDraft?

    /// Where typing goes, while a draft is shown.
    var input: Widget? { draft == nil ? nil : picker?.entry ?? editor?.input.view }

    /// `part` gives the part of the cell that an editor covers.
    func show<Item>(
        _ draft: FieldDraft, over item: Item, column: Int = 0, in table: TableView<Item>,
        part: @escaping (Rect) -> Rect
    ) {
        self.draft = draft
        draft.ended.observe(by: self) { [weak draft] in if $0.draft === draft { $0.draft = nil } }
        picker = nil
        guard let choices = draft.keyChoices else {
            let opened = CellEditor(draft)
            editor = opened
            table.showEditor(opened, over: item, column: column, part: part)
            return opened.focus()
        }
        let opened = KeyPicker(draft, choices: choices)
        picker = opened
        table.scroll(to: item)
        let popover = Popover(
            opened, under: table.frame(of: item, column: column).map(part), in: table,
            fixedTo: table, margin: 8
        ) {
            draft.end(.cancel)
        }
        draft.ended.observe(by: popover) { $0.close() }
    }
}
