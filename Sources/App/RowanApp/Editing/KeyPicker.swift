import RowKitGtk
import RowanModel
import Translation

/// Shows the draft of a foreign key: the records that it could refer to, found by name.
@MainActor
final class KeyPicker: SearchList {
    let choices: KeyChoices
    private let draft: FieldDraft

    init(_ draft: FieldDraft, choices: KeyChoices) {
        self.draft = draft
        self.choices = choices
        super.init(
            placeholder: tr("Find in %s", choices.table.shortened(to: 40)), width: 320, height: 230)
        choices.changed.observe(by: self) { picker in
            guard !picker.isDestroyed else { return }
            picker.show(count: picker.choices.entries.count, selected: picker.choices.suggested)
            picker.status.text = picker.choices.status
        }
        find("")
    }

    override func find(_ text: String) { choices.find(text) }

    override func renderer(at index: Int) -> (any RowRenderer)? {
        choices.entries.dropFirst(index).first.map {
            CellPart.text($0.title).noting($0.detail)
        }
    }

    override func choose(_ index: Int) { draft.choose(choices.entries[index].key) }

    override func accept() {
        choices.whenFound { [weak self] in
            if let index = self?.table.selection.first { self?.choose(index) }
        }
    }
}
