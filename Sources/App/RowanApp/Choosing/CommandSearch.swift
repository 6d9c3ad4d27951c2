import GtkToolkit
import RowKit
import RowKitGtk
import RowanModel
import Translation

/// Finds a command by the words of its title, and performs it.
@MainActor
final class CommandSearch: SearchList {
    private(set) var matches: [RowAction] = []
    private let commands: [RowAction]
    private let search: NameSearch
    private let onChoose: (RowAction) -> Void

    init(_ commands: [RowAction], onChoose: @escaping (RowAction) -> Void) {
        self.commands = commands
        self.onChoose = onChoose
        search = NameSearch(commands.map(\.title))
        super.init(placeholder: tr("Find a command"), width: 460, height: 300)
        find("")
    }

    override func find(_ text: String) {
        let found = search.indices(matching: text).map { commands[$0] }
        matches = found.filter(\.isEnabled) + found.filter { !$0.isEnabled }
        status.text = matches.isEmpty ? tr("No command with this name can be used here") : ""
        show(count: matches.count, selected: 0)
    }

    override func renderer(at index: Int) -> (any RowRenderer)? {
        matches.dropFirst(index).first.map {
            CellPart.text(
                $0.title + ($0.isChecked == true ? "  ✓" : ""), isSecondary: !$0.isEnabled
            ).noting($0.obstacle?.shortened(to: 40) ?? $0.key.map(Accelerator.label) ?? "")
        }
    }

    override func choose(_ index: Int) {
        if let obstacle = matches[index].obstacle {
            status.text = obstacle
        } else {
            onChoose(matches[index])
        }
    }
}
