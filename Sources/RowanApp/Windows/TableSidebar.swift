import Records
import RowKit
import RowKitGtk
import Translation

/// The tables of a database, or the arrays of a JSON object.
@MainActor
final class TableSidebar: Box {
    var onChoose: (String) -> Void = { _ in }
    let list: TableView<String>
    private let source = ListDataSource<String> { $0 }
    private var current: String?

    init() {
        list = TableView(
            source: source,
            columns: [
                TableColumn(tr("Tables"), width: .flexible) {
                    $0 == ReadOptions.wholeObject
                        ? TextRenderer(tr("The whole object"), isSecondary: true) : TextRenderer($0)
                }
            ])
        super.init(.vertical)
        add(list, expands: true)
        isVisible = false
        list.rowHeight = .uniform
        list.setAccessibleName(tr("Tables"))
        list.selectionDelegate = SelectionHandler(
            allows: { !$0.isEmpty },
            onChange: { [weak self] selection in
                guard let self, let name = selection.first, name != current else { return }
                current = name
                onChoose(name)
            })
    }

    func show(_ found: [String], format: FormatSummary?) {
        current = format?.table
        let tables =
            (format?.kind == .json && current != nil ? [ReadOptions.wholeObject] : []) + found
        // A JSON file's later arrays are found again each time one of them is opened.
        if !source.items.starts(with: tables) || tables.isEmpty { source.items = tables }
        list.select(current.map { [$0] } ?? [])
        isVisible = source.items.count > 1
    }

    func step(_ distance: Int) {
        current.flatMap { list.item(distance, after: $0) }.map { list.select([$0]) }
    }
}
