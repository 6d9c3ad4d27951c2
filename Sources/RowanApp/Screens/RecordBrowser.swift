import Records
import RowKit
import RowKitGtk

/// One table view of a document's records, which is a table, a list or sections according to the
/// source and the columns that it is given.
@MainActor
final class RecordBrowser {
    let table: TableView<RecordID>
    private(set) var mode: ViewMode
    private(set) var roles: ColumnRoles
    var onModeChange: () -> Void = {}

    /// Where to go once the sections have been made again.
    var awaitedPlace: EditPlace?
    let file: OpenDocument
    private let source: RecordsSource
    private let feedback: Feedback
    private var grouped: GroupedRecordsSource?
    private var groupingJob: (column: Int, job: Job)?

    init(_ file: OpenDocument, start: StartingPoint, feedback: Feedback) throws {
        let format = file.document.format.kind
        (self.file, self.feedback, mode) = (
            file, feedback, start.mode ?? (format == .photos ? .list : .table)
        )
        roles = ColumnRoles(for: file.status.columns, format: format)
        if let group = start.group { roles[.group] = try file.status.columns.index(of: group) }
        source = RecordsSource(file.table)
        table = TableView(source: source, columns: [])
        table.selectionMode = .multiple
        table.hidesScrollbars = false
        table.images = file.images
        table.sectionHeader = { SectionHeaderRenderer($0, detail: $0.itemCount.grouped) }
        show()
    }

    var editor: (any ItemEditor<RecordID>)? {
        get { source.editor }
        set { source.editor = newValue }
    }

    var columns: [Column] { file.table.columns }
    var isGrouping: Bool { mode == .sections && (groupingJob != nil || file.status.isLoading) }

    var shown: ShownRows { (table.dataSource as? GroupedRecordsSource)?.rows ?? source.rows }
    var showsFileOrder: Bool { table.dataSource === source }

    func setMode(_ newMode: ViewMode) {
        guard newMode != mode else { return }
        mode = newMode
        show()
        onModeChange()
    }

    /// Also switches to a view in which the choice shows.
    func choose(_ column: Int?, for role: ColumnRole) {
        roles[role] = column
        mode = role == .group ? .sections : mode == .table ? .list : mode
        show()
        onModeChange()
    }

    func statusDidChange(from old: DocumentStatus) {
        let status = file.status
        source.show(file.table)
        if status.columns != old.columns || !status.isLoading {
            roles.guess(from: columns)
            show()
        }
        if !status.isLoading || String(status.rowCount).count != String(old.rowCount).count {
            table.refitColumns()
        }
    }

    func didEdit(from old: EditedTable) {
        let new = file.table
        let hasNewColumns = new.columnNumbers != old.columnNumbers || new.columns != old.columns
        if hasNewColumns {
            roles.follow { new.index(ofColumn: old.columnNumbers[$0]) }
            roles.guess(from: columns)
        }
        source.show(new)
        let groupColumn = roles[.group].map { new.columnNumbers[$0] }
        let changesGroups =
            hasNewColumns || new.edits.rows != old.edits.rows
            || groupColumn.map { new.edits.hasSameValues(inColumn: $0, as: old.edits) } == false
        if changesGroups { (grouped, groupingJob) = (nil, nil) }
        if hasNewColumns || changesGroups && mode == .sections { show() }
        table.dataSource.changes.contentDidChange()
    }

    func cellsDidArrive() {
        table.dataSource.changes.contentDidChange()
        table.refitColumns()
    }

    private func show() {
        let isTable = mode == .table
        let newColumns =
            isTable
            ? GridColumns.make(for: file)
            : [ListRows.column(for: file, roles: roles)]
        let rows: any TableDataSource<RecordID> =
            sections() ?? (isGrouping ? table.dataSource : source)
        if rows === table.dataSource, isTable, table.firstCursorColumn != nil {
            table.columns = newColumns
        } else {
            table.show(rows, columns: newColumns)
        }
        table.pinnedColumnCount = isTable ? GridColumns.leadingCount : 0
        table.firstCursorColumn = isTable ? GridColumns.leadingCount : nil
    }

    /// The sections, if they are wanted and ready. If they are only wanted, they are started.
    private func sections() -> GroupedRecordsSource? {
        let wanted = mode == .sections && !file.status.isLoading ? roles[.group] : nil
        if groupingJob?.column != wanted {
            groupingJob = nil
            feedback.statusBar.hideProgress("Grouping")
        }
        guard let wanted else { return nil }
        if grouped?.column != wanted, groupingJob == nil { startGrouping(by: wanted) }
        return grouped?.column == wanted ? grouped : nil
    }

    private func startGrouping(by column: Int) {
        let job = feedback.start("Grouping") { [table = file.table] in
            try Grouping(of: table, by: column, progress: $0)
        } onEnd: { [weak self] result in
            guard let self, !table.isDestroyed else { return }
            groupingJob = nil
            do {
                grouped = GroupedRecordsSource(try result.get(), column: column)
                grouped?.editor = editor
                show()
                awaitedPlace.map(go)
            } catch {
                feedback.report(error, as: "The rows were not grouped")
                setMode(.list)
            }
        }
        groupingJob = (column, job)
    }
}
