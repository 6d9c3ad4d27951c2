import CGtkBridge
import Records
import RowKitGtk
import Translation

/// Shows how the file was read and the type of a column, and has it read again at each change.
@MainActor
final class FormatButton: PopoverButton {
    private static let formatNames: [FormatSummary.Kind: String] = [
        .csv: tr("Delimited text"), .tsv: tr("Delimited text"), .json: "JSON", .jsonl: "JSON Lines",
        .sqlite: tr("SQLite database"), .photos: tr("Folder of photos"),
    ]

    weak var screen: DocumentScreen? {
        didSet { if gtk_widget_get_mapped(heading.native) != 0 { update() } }
    }
    var onChange: (ReadOptions) -> Void = { _ in }
    private(set) var lines: [FormatSetting.Name: (label: Label, choices: DropDown)] = [:]
    private let heading = Label(fitting: .shortened)
    private var column = 0

    init() {
        let grid = Widget(gtk_grid_new())
        super.init(
            tr("Format and Column Types (Ctrl+I)"), icon: "emblem-system-symbolic", content: grid)
        gtk_grid_set_row_spacing(grid.object.pointer(), 6)
        gtk_grid_set_column_spacing(grid.object.pointer(), 14)
        heading.applyStyle("label { font-weight: bold; }")
        gtk_grid_attach(grid.object.pointer(), heading.native, 0, 0, 2, 1)
        for (name, row) in zip(FormatSetting.Name.allCases, Int32(1)...) {
            let line = (label: Label(name.title), choices: DropDown(name: name.title))
            gtk_widget_set_halign(line.label.native, GTK_ALIGN_END)
            gtk_grid_attach(grid.object.pointer(), line.label.native, 0, row, 1, 1)
            gtk_grid_attach(grid.object.pointer(), line.choices.native, 1, row, 1, 1)
            lines[name] = line
        }
    }

    override func didOpen() {
        // Types are chosen for the columns as they are in the file.
        column = screen?.browser.cursorColumn ?? 0
        update()
    }

    /// The table that had the keyboard may have been replaced.
    override func didClose() {
        screen?.browser.focus()
    }

    private func update() {
        guard let file = screen?.file else { return }
        let (format, columns) = (file.document.format, file.status.columns)
        column = min(column, max(columns.count - 1, 0))
        heading.text =
            format.hasBackslashEscapes
            ? tr("Delimited text, with backslash escapes") : Self.formatNames[format.kind] ?? ""
        for (name, line) in lines {
            let setting =
                name == .type && !columns.isEmpty
                ? .type(of: columns[column], number: column + 1)
                : FormatSetting.named(name, in: format)
            let isShown = setting != nil || name == .column && !columns.isEmpty
            (line.label.isVisible, line.choices.isVisible) = (isShown, isShown)
            guard let setting else { continue }
            line.choices.show(setting.titles, chosen: setting.chosen) {
                [weak self, options = file.document.options] choice in
                var options = options
                setting.apply(choice, &options)
                // Another way of splitting gives other columns.
                if name == .delimiter || name == .skip { options.types = [] }
                self?.onChange(options)
            }
        }
        let listed = Array(columns.placesToList(around: column))
        lines[.column]?.choices.show(
            listed.map { columns.title(at: $0).shortened(to: 40) },
            chosen: listed.firstIndex(of: column)
        ) { [weak self] in
            self?.column = listed[$0]
            self?.update()
        }
    }
}
