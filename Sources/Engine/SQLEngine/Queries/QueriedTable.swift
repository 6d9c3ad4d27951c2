import FileSupport
import QueryEngine
import TableCore
import Translation

/// One table as a query sees it: a view in DuckDB, over the table's own file or a staged copy of some columns.
struct QueriedTable {
    /// The column that holds each row's position, for a query that asks for those.
    static let positionName = "rowan position"

    let file: OpenFile
    private let reference: String
    private let described: SQLTable
    private let opened: SQLTable.Opened
    private let names: [String]
    private let usedPlaces: [Int]
    private let readable: (any SQLReadable)?
    private let numbersRows: Bool
    private let multiplies: Bool

    /// Nil if the query does not name the table.
    init?(_ table: SQLTable, in query: ParsedQuery, progress: WorkProgress) throws {
        let uses = query.tableUses.filter(table.isNamed)
        guard !uses.isEmpty else { return nil }
        described = table
        reference = table.quotedReference
        opened = try table.open(progress)
        let columns = opened.table.columns
        guard !columns.isEmpty else {
            throw SQLError(tr("The table %s has no columns", table.reference))
        }
        let names = columns.distinctNames
        self.names = names
        usedPlaces = names.indices.filter { place in
            uses.contains { query.uses(column: names[place], of: $0) }
        }
        numbersRows = query.names.contains(Self.positionName)
        multiplies = query.multiplies
        let isAsStored = usedPlaces.allSatisfy { columns[$0].type == columns[$0].declaredType }
        readable = isAsStored ? opened.table.capability((any SQLReadable).self) : nil
        file = try readable?.file ?? .temporary()
    }

    /// Whether `stage` has rows to go through.
    var needsStaging: Bool { readable == nil }

    /// Gives DuckDB all the columns, but no staged rows. It can then find a query's mistakes before the long work.
    func declare(in database: DuckDB) throws {
        if let schema = described.schema {
            database.send("CREATE SCHEMA IF NOT EXISTS \(SQLText.identifier(schema))")
        }
        guard let readable else {
            let nulls = names.indices.map {
                ($0, restoring("NULL::\(stagedColumn(at: $0).type)", at: $0))
            }
            return define(nulls, position: "0", from: "range(0)", in: database)
        }
        define(
            names.indices.map { ($0, readable.expression(forColumn: $0)) },
            position: "row_number() OVER () - 1", from: try readable.source(), in: database)
    }

    /// Gives DuckDB the rows, with the columns that the query uses. Returns what the user should be told.
    func stage(in database: DuckDB, progress: WorkProgress) throws -> [String] {
        var notes = [described.note].compactMap { $0 } + opened.warnings
        if needsStaging {
            let export = Export(
                Arrangement(opened.table), of: opened.table, style: ExportStyle(.csv))
            let staged = try StagedTable(
                usedPlaces.map(stagedColumn), of: export, numbersRows: numbersRows, in: file,
                progress: progress)
            define(
                usedPlaces.enumerated().map { ($1, restoring(StagedTable.name(at: $0), at: $1)) },
                position: SQLText.identifier(StagedTable.positionName), from: staged.source,
                in: database)
            notes +=
                staged.columns.flatMap(Self.notes)
                + export.notes(onRepairing: staged.columns.reduce(0) { $0 + $1.repairedCount })
        }
        return numbersRows ? notes : notes.map { "\(described.reference): \($0)" }
    }

    private static func notes(on staged: StagedColumn) -> [String] {
        let number = staged.place + 1
        return [
            staged.misfits.misfits(in: staged.column, number: number).map {
                tr("%s. The query sees NULL there", $0)
            },
            staged.awaiting.count == 0
                ? nil
                : tr(
                    "In %s, the query sees NULL for %s with “%s”",
                    staged.column.label(number: number), staged.awaiting.count.counting(.cells),
                    staged.awaiting.example),
            staged.isRounded
                ? tr(
                    "The numbers in %s need more than 38 digits, and are rounded",
                    staged.column.label(number: number)) : nil,
        ].compactMap { $0 }
    }

    private func stagedColumn(at place: Int) -> StagedColumn {
        var column = StagedColumn(
            opened.table.columns[place], at: place, keepsEmptyText: opened.hasNulls)
        column.isMultiplied = multiplies
        return column
    }

    /// A list is staged as its text, and must be a list again whether or not its table has edits.
    private func restoring(_ expression: String, at place: Int) -> String {
        let column = opened.table.columns[place]
        guard let type = column.storedType.map(SQLType.init), column.type == column.declaredType,
            type.isBlob || type.columnType == .nested
        else { return expression }
        return type.value(ofText: expression)
    }

    private func define(
        _ columns: [(place: Int, expression: String)], position: String, from source: String,
        in database: DuckDB
    ) {
        var list = columns.map { "\($0.expression) AS \(SQLText.identifier(names[$0.place]))" }
        // A view needs at least one column.
        if numbersRows || list.isEmpty {
            list.append("\(position) AS \(SQLText.identifier(Self.positionName))")
        }
        database.send(
            "CREATE OR REPLACE VIEW \(reference) AS FROM "
                + SQLText.subquery("SELECT \(list.joined(separator: ", ")) FROM \(source)"))
    }
}
