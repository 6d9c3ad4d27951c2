import GtkToolkit
import RowKit
import RowKitGtk
import RowanModel

/// A choice among any number of titles. A few open as a menu, and many as a list with a search field.
///
/// It is no GtkComboBox, because that makes a widget for each title, whether or not it is ever opened.
@MainActor
final class DropDown: Box {
    private struct Choices {
        var count = 0
        var title: @MainActor (Int) -> String = { _ in "" }
        var choose: @MainActor (Int) -> Void = { _ in }
    }

    /// The most room that it asks for, in characters.
    private static let widest = 30

    /// Whether it may be narrower than its longest title. The menu still shows all of each.
    var allowsShortening = false
    /// Whether picking the title that is chosen already counts as a choice, as it does where that confirms a guess.
    var reportsSameChoice = false
    /// Whether the choice that is being reported comes from an arrow key, after which more may follow.
    private(set) var isStepping = false
    private(set) weak var list: ChoiceList?

    private let name: String
    private let button: ChoiceButton
    private var choices = Choices()
    private var chosen: Int?

    init(name: String) {
        self.name = name
        button = ChoiceButton(name: name)
        super.init(.horizontal)
        add(button, expands: true)
        button.onClick = { [weak self] in self?.open() }
        button.addShortcut("<Alt>Down") { [weak self] in self?.open() }
        let steps = ["Up": -1, "Down": 1, "Home": -Int(Int32.max), "End": Int(Int32.max)]
        for (key, distance) in steps {
            button.addShortcut(key) { [weak self] in self?.step(by: distance) }
        }
    }

    var title: String? { chosen.map { choices.title($0) } }

    override func focus() { button.focus() }

    override func didDestroy() { choices = Choices() }

    func show(_ titles: [String], chosen: Int?, onChoose: @escaping (Int) -> Void) {
        show(count: titles.count, title: { titles[$0] }, chosen: chosen, onChoose: { onChoose($0) })
    }

    /// Of many titles, it asks only for those that come into view, until the user searches them.
    func show(
        count: Int, title: @escaping @MainActor (Int) -> String, chosen: Int?,
        onChoose: @escaping @MainActor (Int) -> Void
    ) {
        guard !isDestroyed else { return }
        choices = Choices(count: count, title: title, choose: onChoose)
        let longest = (0..<min(count, ChoiceList.menuLimit)).map {
            title($0).prefix(Self.widest).count
        }
        button.label.setWidth(
            minimumCharacters: allowsShortening ? 6 : longest.max() ?? 0,
            maximumCharacters: Self.widest)
        showAsChosen(chosen)
    }

    private func showAsChosen(_ index: Int?) {
        chosen = index
        button.label.text = Self.line(title ?? "")
        button.setAccessibleDescription(button.label.text)
    }

    private static func line(_ title: String) -> String {
        title.shortened(to: 80).split(whereSeparator: \.isNewline).joined(separator: " ")
    }

    private func step(by distance: Int) {
        guard choices.count > 0 else { return }
        let index = (0..<choices.count).clamp((chosen ?? -1) + distance)
        isStepping = true
        defer { isStepping = false }
        if index != chosen { choose(index, among: choices) }
    }

    /// Other titles may come while it is open, so a pick goes to the choices that the user saw.
    private func open() {
        let pick = { [weak self, choices, chosen] (index: Int) in
            guard let self, index != chosen || reportsSameChoice else { return }
            choose(index, among: choices)
        }
        if choices.count <= ChoiceList.menuLimit { openMenu(pick) } else { openList(pick) }
    }

    private func openMenu(_ pick: @escaping (Int) -> Void) {
        let entries = (0..<choices.count).map { index in
            var entry = RowAction(Self.line(choices.title(index))) { pick(index) }
            entry.isChosen = index == chosen
            return entry
        }
        Menu.show([entries], under: button)
    }

    private func openList(_ pick: @escaping (Int) -> Void) {
        let opened = ChoiceList(
            name: name, count: choices.count, title: choices.title, chosen: chosen, onChoose: pick)
        list = opened
        opened.open(under: button)
    }

    private func choose(_ index: Int, among shown: Choices) {
        guard !isDestroyed else { return }
        if index < choices.count { showAsChosen(index) }
        shown.choose(index)
    }
}
