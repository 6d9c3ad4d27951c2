import RowKit
import RowKitGtk
import RowanModel
import RowanTables
import Translation

/// An outline of a file's tables, with their numbers of rows, their columns and their keys. Those with unsaved
/// changes are marked.
@MainActor
final class TableSidebar: Box {
    /// A server's schema, a table, or one of its columns.
    struct Line: Hashable, Identifiable {
        let table: String
        var column: Int?
        var isSchema = false

        var id: Line { self }
    }

    private(set) lazy var list = TableView<Line>(
        source: source,
        columns: [
            TableColumn(tr("Tables"), width: .flexible) { [weak self] in
                self?.renderer(for: $0) ?? TextRenderer("")
            }
        ])

    private lazy var source = OutlineDataSource<Line>(
        hasChildren: { [weak self] in
            $0.isSchema
                || $0.column == nil && self?.entriesByName[$0.table]?.columns.isEmpty == false
        },
        children: { [weak self] in self?.children(of: $0) ?? [] })

    private let model: TabModel
    private(set) var entries: [TableEntry] = []
    private var entriesByName: [String: TableEntry] = [:]
    private var isUpdating = false

    init(model: TabModel) {
        self.model = model
        super.init(.vertical)
        add(list, expands: true)
        isVisible = false
        list.rowHeight = .uniform
        list.setAccessibleName(tr("Tables"))
        list.selectionDelegate = SelectionHandler(
            allows: { !$0.isEmpty },
            onChange: { [weak self] in
                if self?.isUpdating == false, let line = $0.first { self?.show(line) }
            })
    }

    override func focus() { list.focus() }

    func update() {
        isUpdating = true
        defer { isUpdating = false }
        let next = model.details.tableEntries
        if next != entries {
            source.reload {
                entries = next
                entriesByName = Dictionary(next.map { ($0.id, $0) }) { first, _ in first }
            }
            source.changes.contentDidChange()
        }
        if list.selection.first?.table != model.details.selectedTable,
            list.selection.first?.isSchema != true
        {
            model.details.selectedTable.flatMap { entriesByName[$0]?.schema }.map {
                source.expand(Line(table: $0, isSchema: true))
            }
            list.select(
                entries.filter { $0.id == model.details.selectedTable }.map { Line(table: $0.id) })
        }
        isVisible = entries.count > 1
    }

    private func children(of parent: Line?) -> [Line] {
        guard let parent else {
            var seen = Set<Line>()
            return entries.map { Line(table: $0.schema ?? $0.id, isSchema: $0.schema != nil) }
                .filter { seen.insert($0).inserted }
        }
        guard !parent.isSchema else {
            return entries.filter { $0.schema == parent.table }.map { Line(table: $0.id) }
        }
        return parent.column != nil
            ? []
            : entriesByName[parent.table]?.columns.indices.map {
                Line(table: parent.table, column: $0)
            } ?? []
    }

    private func column(at line: Line) -> ListedColumn? {
        line.column.flatMap { entriesByName[line.table]?.columns.dropFirst($0).first }
    }

    private func show(_ line: Line) {
        if line.isSchema {
            Task { [source] in source.expand(line) }
        } else if let column = column(at: line) {
            model.opener.showColumn(named: column.name, ofTable: line.table)
        } else {
            model.opener.showTable(named: line.table)
        }
    }

    private func renderer(for line: Line) -> (any RowRenderer)? {
        if line.isSchema { return TextRenderer(line.table, font: .bold) }
        if let column = column(at: line) {
            let keys = [column.isPrimaryKey ? tr("key") : nil, column.parent.map { "→ " + $0 }]
                .compactMap { $0 }
            return CellPart.text(
                column.name, font: Font(scale: Font.caption.scale, isBold: column.isPrimaryKey)
            ).noting(
                keys.isEmpty
                    ? column.declaredType.prefix { $0 != "(" }.lowercased()
                    : keys.joined(separator: " "))
        }
        return entriesByName[line.table].map {
            CellPart.text($0.title, isSecondary: $0.isSecondary).noting($0.rowCount?.grouped ?? "")
                .marked(if: $0.hasUnsavedChanges)
        }
    }
}
