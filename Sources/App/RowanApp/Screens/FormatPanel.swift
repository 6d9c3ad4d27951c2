import GtkToolkit
import RowKitGtk
import RowanFormatKit
import RowanModel
import RowanTables
import Translation

/// A popover that shows how the file was read and the type of a column, and applies each change at once.
@MainActor
final class FormatPanel {
    enum Line: Hashable {
        case setting(Format.Setting)
        case column, type
    }

    let button: PopoverButton
    private(set) var lines: [Line: (label: Label, choices: DropDown)] = [:]

    weak var session: TableSession? {
        didSet {
            session?.columnsChanged.observe(by: self) { if $0.heading.isOnScreen { $0.update() } }
        }
    }

    private let heading = Label(fitting: .shortened)
    /// Types are chosen for the columns as they are in the file, so this is a place among those.
    private var place = 0

    init() {
        let grid = Grid(rowSpacing: 6, columnSpacing: 14)
        button = PopoverButton(
            tr("Format and Column Types (Ctrl+I)"), content: grid)
        heading.applyStyle("label { font-weight: bold; }")
        grid.add(heading, row: 0, columns: 0...1)
        let titles =
            Format.Setting.allCases.map { (Line.setting($0), $0.title) } + [
                (.column, tr("Column")), (.type, tr("Type")),
            ]
        for ((line, title), row) in zip(titles, 1...) {
            let widgets = (label: Label(title), choices: DropDown(name: title))
            // What is shown may be a guess, which the user confirms by choosing it.
            widgets.choices.reportsSameChoice = true
            widgets.label.align(horizontally: .end)
            grid.add(widgets.label, row: row, columns: 0...0)
            grid.add(widgets.choices, row: row, columns: 1...1)
            lines[line] = widgets
        }
        button.onOpen = { [weak self] in
            guard let self else { return }
            place = session?.cursorColumn?.storedPlace ?? 0
            update()

        }
    }

    private func update() {
        guard let table = session?.openTable else { return }
        let columns = table.status.columns
        place = min(place, max(columns.count - 1, 0))
        heading.text = table.source.summary.title
        for setting in Format.Setting.allCases {
            show(.named(setting, of: table.source), on: .setting(setting))
        }
        show(
            columns.isEmpty ? nil : .type(of: columns[place], id: ColumnID(place: place)), on: .type
        )
        setShown(!columns.isEmpty, line: .column)
        lines[.column]?.choices.show(
            count: columns.count, title: { columns.title(at: $0) }, chosen: place,
            onChoose: { [weak self] in
                self?.place = $0
                self?.update()
            })
    }

    private func show(_ setting: FormatSetting?, on line: Line) {
        setShown(setting != nil, line: line)
        guard let setting else { return }
        lines[line]?.choices.show(setting.titles, chosen: setting.chosen) { [weak self] index in
            if let session = self?.session { setting.choose(index, in: session) }
        }
    }

    private func setShown(_ isShown: Bool, line: Line) {
        lines[line]?.label.isVisible = isShown
        lines[line]?.choices.isVisible = isShown
    }
}
