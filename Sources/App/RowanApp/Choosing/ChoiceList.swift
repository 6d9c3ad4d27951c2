import RowKit
import RowKitGtk
import RowanModel
import Translation

/// What a long drop-down opens: its titles, which typing narrows down.
@MainActor
final class ChoiceList: SearchList {
    /// The most titles that are better shown as a menu.
    static let menuLimit = 24

    private let count: Int
    private let title: @MainActor (Int) -> String
    private let chosen: Int?
    private let onChoose: (Int) -> Void
    private weak var popover: Popover?
    private lazy var search = NameSearch((0..<count).map { title($0) })
    /// The indices of the titles that are listed.
    private var matches: [Int] = []

    init(
        name: String, count: Int, title: @escaping @MainActor (Int) -> String, chosen: Int?,
        onChoose: @escaping (Int) -> Void
    ) {
        self.count = count
        self.title = title
        self.chosen = chosen
        self.onChoose = onChoose
        super.init(placeholder: tr("Find"), width: 320, height: 200)
        table.setAccessibleName(name)
        find("")
    }

    /// Shows it in a popover, which closes when a title is picked.
    func open(under button: Widget) {
        let opened = Popover(self, under: button.bounds, in: button, fixedTo: button, margin: 8) {}
        popover = opened
    }

    override func find(_ text: String) {
        matches = text.isEmpty ? Array(0..<count) : search.indices(matching: text)
        status.text = tr("%s of %s", matches.count.grouped, count.grouped)
        show(count: matches.count, selected: text.isEmpty ? chosen : 0)
    }

    override func renderer(at index: Int) -> (any RowRenderer)? {
        matches.dropFirst(index).first.map {
            CellPart.text(title($0)).noting($0 == chosen ? "✓" : "")
        }
    }

    override func choose(_ index: Int) {
        popover?.close()
        onChoose(matches[index])
    }
}
