import RowKitGtk
import Translation

/// Asks for a row's number.
@MainActor
final class GoToRowButton: PopoverButton {
    /// Called with the row, counting from 0.
    var onChoose: (Int) -> Void = { _ in }
    private let entry = Entry(placeholder: tr("Row number"))
    private let problem = Label(tr("Type a whole number from 1"))

    init() {
        let row = Box(.horizontal, spacing: 6, [entry])
        super.init(
            tr("Go to Row (Ctrl+L)"), icon: "go-jump-symbolic",
            content: Box(.vertical, spacing: 6, [row, problem]))
        let go = Button(tr("Go")) { [unowned self] in submit() }
        go.addStyleClass("suggested-action")
        row.add(go)
        entry.onEnter { [unowned self] in submit() }
    }

    /// Reads a number as people type or paste it, with or without marks between the thousands.
    nonisolated static func row(from text: String) -> Int? {
        let groups = text.split { ",.'_".contains($0) || $0.isWhitespace }
        let digits = groups.joined()
        guard groups.dropFirst().allSatisfy({ $0.count == 3 }),
            digits.contains(where: { $0 != "0" }),
            digits.allSatisfy({ ("0"..."9").contains($0) })
        else { return nil }
        return (Int(digits) ?? .max) - 1
    }

    override func didOpen() {
        entry.text = ""
        problem.isVisible = false
        entry.focus()
    }

    private func submit() {
        guard let row = Self.row(from: entry.text) else {
            problem.isVisible = true
            return
        }
        close()
        onChoose(row)
    }
}
