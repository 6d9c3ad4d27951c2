import RowKitGtk
import RowanModel
import Translation

/// The totals of the selected cells, each a button that copies it.
@MainActor
final class TotalsBar: Box {
    private(set) var buttons: [Button] = []

    weak var model: SelectionTotals? {
        didSet {
            model?.changed.observe(by: self) { $0.update() }
            update()
        }
    }

    init() { super.init(.horizontal) }

    /// Returns whether there is a total to give the keyboard to.
    func takeFocus() -> Bool { buttons.first(where: \.isVisible)?.focus() != nil }

    private func update() {
        guard !isDestroyed else { return }
        let figures = model?.figures ?? []
        while buttons.count < figures.count { addButton() }
        for (index, button) in buttons.enumerated() {
            button.isVisible = index < figures.count
            guard index < figures.count else { continue }
            button.setTitle(figures[index].name + " " + figures[index].text)
            button.setTooltip(tr("Copy %s", button.title))
        }
    }

    private func addButton() {
        let button = Button(" ") { [weak self, index = buttons.count] in
            guard let model = self?.model, index < model.figures.count else { return }
            model.copy(model.figures[index])
        }
        button.makeCompact()
        button.allowShortening()
        buttons.append(button)
        add(button)
    }
}
