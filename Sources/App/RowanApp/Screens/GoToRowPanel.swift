import RowKitGtk
import RowanModel
import Translation

/// A popover that asks for a row's number.
@MainActor
final class GoToRowPanel {
    let button: PopoverButton
    /// Called with the row, counting from 0.
    var onChoose: (Int) -> Void = { _ in }

    private let entry = TextField(placeholder: tr("Row number"))
    private let problem = Label(tr("Type a whole number from 1"))

    init() {
        let row = Box(.horizontal, spacing: 6, [entry])
        button = PopoverButton(
            tr("Go to Row (Ctrl+L)"),
            content: Box(.vertical, spacing: 6, [row, problem]))
        let go = Button(tr("Go")) { [weak self] in self?.submit() }
        go.addStyleClass("suggested-action")
        row.add(go)
        entry.onSubmit = { [weak self] in self?.submit() }
        button.onOpen = { [entry, problem] in
            entry.text = ""
            problem.isVisible = false
            entry.focus()
        }
    }

    private func submit() {
        guard let row = RowSeeker.row(from: entry.text) else {
            problem.isVisible = true
            return
        }
        button.close()
        onChoose(row)
    }
}
