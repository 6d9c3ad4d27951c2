import RowanExecution
import RowanExport
import RowanFiles
import RowanSupport
import RowanTables
import Translation

/// One table as a query sees it: a view in DuckDB, over the table's own file or a staged copy of some columns.
struct QueriedTable {
    /// What a column named `rowid` is called in a table that `hasRowIDs`.
    static let ownRowIDName = "rowid "

    /// The most whole digits that its decimals may have.
    var wholeDigitLimit = Int.max
    private let described: SQLTable
    /// Its records, once they have all been counted.
    private let records: any Table
    /// Whether its format tells NULL from empty text. If not, an empty cell is NULL.
    private let hasNulls: Bool
    private let warnings: [Finding]
    private let names: [String]
    private let usedPlaces: [Int]
    private var readable: (any SQLReadable)?
    private let scratch: OpenFile
    private let multiplies: Bool
    private var staged: StagedTable?
    /// The columns that are staged a second time, after all the others: a text as it is read, or values as they are spelled.
    private var twins: [(index: Int, column: Column)] = []

    init(
        _ table: SQLTable, holding records: any Table, hasNulls: Bool, warnings: [Finding],
        in query: ParsedQuery
    ) throws {
        let uses = query.tableUses.filter(table.isNamed)
        described = table
        self.records = records
        self.hasNulls = hasNulls
        self.warnings = warnings
        let columns = records.columns
        guard !columns.isEmpty else {
            throw SQLError(tr("The table %s has no columns", table.reference))
        }
        // A column of that name would hide the rows' own numbers.
        let names = columns.sqlNames(asIn: query).map {
            table.hasRowIDs && $0.lowercased() == "rowid" ? Self.ownRowIDName : $0
        }
        self.names = names
        usedPlaces = names.indices.filter { place in
            uses.contains { query.uses(column: names[place], of: $0) }
        }
        multiplies = query.multiplies
        // Edits to the cells of other columns make no difference.
        let isAsStored =
            records.order.isUnchanged && records.columnIDs == records.unedited.columnIDs
            && usedPlaces.allSatisfy { place in
                columns[place].type == columns[place].declaredType
                    && (records as? any VersionedTable)?.editedValues(in: records.columnIDs[place])
                        .isEmpty != false
            }
        readable = isAsStored ? records.unedited.capability((any SQLReadable).self) : nil
        scratch = try .temporary()
    }

    /// The files that DuckDB may have to read.
    var files: [OpenFile] { [scratch] + (readable.map { [$0.file] } ?? []) }

    /// Gives DuckDB all the columns, but no staged rows. It can then find a query's mistakes before the long work.
    func declare(in database: DuckDB) throws {
        if let schema = described.schema {
            database.send("CREATE SCHEMA IF NOT EXISTS \(SQLText.identifier(schema))")
        }
        let expressions = names.indices.map { place in
            readable?.expression(forColumn: place)
                ?? restoring("NULL::\(stagedColumn(at: place).type)", at: place)
        }
        define(
            Array(zip(names.indices, expressions)), from: try readable?.source() ?? "range(0)",
            in: database)
    }

    /// Writes the columns that the query uses, unless DuckDB can read the table's own file.
    mutating func stage(progress: WorkProgress) throws {
        guard readable == nil else { return }
        let second = twins.map { stagedColumn(at: usedPlaces[$0.index], as: $0.column) }
        staged = try StagedTable(
            usedPlaces.map { stagedColumn(at: $0) } + second, of: export, in: scratch,
            progress: progress)
    }

    /// Stages the table again, if any of its columns needs a twin that it lacks. The spelling of a value in the
    /// table's own file is DuckDB's, and needs none.
    mutating func stageTwins(of columns: [QueriedColumn], progress: WorkProgress) throws {
        let lacking = columns.filter {
            twinIndex(of: $0) == nil && ($0.reading != nil || $0.isSpelled && readable == nil)
        }
        guard !lacking.isEmpty else { return }
        twins += lacking.map { ($0.id.index, $0.reading ?? Column(name: "")) }
        readable = nil

        try stage(progress: progress)
    }

    /// What was staged of a column's values, which for a text are those that were read in it.
    func values(of column: QueriedColumn) -> StagedColumn? {
        staged?.columns[valueIndex(of: column)]
    }

    /// The columns that the query uses. `number` is this table's index among the query's.
    func columns(asTable number: Int) -> [QueriedColumn] {
        usedPlaces.enumerated().map { index, place in
            let column = records.columns[place]
            let cells = staged?.columns[index]
            let type =
                restoredType(at: place) ?? cells?.type ?? SQLType(column.storedType ?? "VARCHAR")
            return QueriedColumn(
                id: .init(table: number, index: index), name: names[place], table: described,
                column: column,
                isText: type.description == "VARCHAR", isRespelled: cells?.isRespelled == true,
                type: type,
                hasOddCells: cells.map {
                    $0.misfits.count + $0.codes.count > 0 && $0.type.columnType != .text
                } ?? false,
                hasOffsets: cells.map { $0.times.hasOffset && $0.type.isZoned } ?? false)
        }
    }

    /// Gives DuckDB the columns in their forms. Unless it `hasRows`, a staged table is left empty.
    func define(_ columns: [QueriedColumn], offsetsCount: Bool, hasRows: Bool, in database: DuckDB)
        throws
    {

        let expressions = zip(usedPlaces, columns).map { place, column in
            let index = valueIndex(of: column)
            var value =
                staged.map { restoring($0.value(at: index), at: place) } ?? readable?.expression(
                    forColumn: place) ?? ""
            guard column.isPaired else {
                if let scale = column.type.scale, column.type.wholeDigits ?? 0 > wholeDigitLimit {
                    value = "(\(value))::DECIMAL(\(wholeDigitLimit + scale),\(scale))"
                }
                return (place, value)
            }
            let spellingIndex = column.isText ? column.id.index : twinIndex(of: column)
            let spelling =
                spellingIndex.flatMap { staged?.text(at: $0) }
                ?? "(\(column.type.text(of: value)))::VARCHAR"
            let odd = staged?.oddText(at: index) ?? "NULL::VARCHAR"
            let pair = PairedCell.expression(
                value: "(\(value))::\(column.type)",
                text: column.isSpelled
                    ? spelling : column.isText ? "if(\(value) IS NULL, \(spelling), \(odd))" : odd,
                offset: PairedCell.offset(
                    minutes: staged?.offsetMinutes(at: index) ?? "0", counts: offsetsCount))
            return (place, pair)
        }
        let source = try staged.map { hasRows ? $0.source : $0.standIn } ?? readable?.source() ?? ""
        define(expressions, from: source, isStored: hasRows && described.hasRowIDs, in: database)
    }

    /// What the user should be told. The query calculates with the columns at `calculated`.
    func findings(calculated: Set<Int>) -> [Finding] {
        var findings = (described.note.map { [Finding(.note, $0)] } ?? []) + warnings
        for (index, cells) in (staged?.columns ?? []).prefix(usedPlaces.count).enumerated() {
            let twin = twins.firstIndex { $0.index == index && $0.column.type != .text }
            let values = twin.flatMap { staged?.columns[usedPlaces.count + $0] } ?? cells
            let id = records.columnIDs[cells.place]
            let name = records.label(of: id)
            let misfits =
                calculated.contains(index)
                ? values.misfits.misfits(in: values.column, id: id, named: name) : nil
            findings += [
                misfits?.reworded {
                    tr(
                        "%s. Calculating, comparing and sorting take such a cell as empty, or NULL",
                        $0)
                },
                cells.misfits.unavailable(id: id, named: name)?.reworded {
                    tr("%s. The query sees NULL there", $0)
                },
                cells.isRounded
                    ? Finding(
                        .doubt,
                        tr("The numbers in %s need more than 38 digits, and are rounded", name),
                        column: id) : nil,
            ].compactMap { $0 }
        }
        findings += export.findings(
            onRepairing: staged?.columns.prefix(usedPlaces.count).reduce(0) {
                $0 + $1.repairedCount
            } ?? 0)
        return described.hasRowIDs
            ? findings : findings.map { $0.reworded { "\(described.reference): \($0)" } }
    }

    private var export: Export {
        Export(Arrangement(records), of: records, style: ExportStyle(.csv))
    }

    private func twinIndex(of column: QueriedColumn) -> Int? {
        twins.firstIndex { $0.index == column.id.index }.map { usedPlaces.count + $0 }
    }

    private func valueIndex(of column: QueriedColumn) -> Int {
        (column.reading == nil ? nil : twinIndex(of: column)) ?? column.id.index
    }

    private func stagedColumn(at place: Int, as column: Column? = nil) -> StagedColumn {
        StagedColumn(
            column ?? records.columns[place], at: place,
            nulls: hasNulls ? .onlyNulls : .emptyOrSpaces, isMultiplied: multiplies)
    }

    /// A list is staged as its text, and must be a list again whether or not its table has edits.
    private func restoredType(at place: Int) -> SQLType? {
        let column = records.columns[place]
        return column.storedType.map(SQLType.init).flatMap {
            column.type == column.declaredType && ($0.isBlob || $0.columnType == .nested) ? $0 : nil
        }
    }

    private func restoring(_ expression: String, at place: Int) -> String {
        restoredType(at: place)?.value(ofText: expression) ?? expression
    }

    private func define(
        _ columns: [(place: Int, expression: String)], from source: String, isStored: Bool = false,
        in database: DuckDB
    ) {
        // A view needs at least one column.
        let list =
            columns.isEmpty
            ? ["NULL AS \"rowan row\""]
            : columns.map { "\($0.expression) AS \(SQLText.identifier(names[$0.place]))" }
        let reference = described.quotedReference
        let rows = SQLText.subquery("SELECT \(list.joined(separator: ", ")) FROM \(source)")
        guard described.hasRowIDs else {
            return database.send("CREATE OR REPLACE VIEW \(reference) AS FROM \(rows)")
        }
        database.send(
            "CREATE OR REPLACE TABLE \(reference) AS FROM \(rows)\(isStored ? "" : " LIMIT 0")")
    }
}

extension [Column] {
    /// A column whose name has a unit joined to it goes by its plain name, if that is all that the query calls it.
    func sqlNames(asIn query: ParsedQuery) -> [String] {
        let whole = sqlNames
        let counts = Dictionary(
            (whole + compactMap(\.shortName)).map { ($0.lowercased(), 1) }, uniquingKeysWith: +)
        return zip(self, whole).map { column, name in
            guard let short = column.shortName, counts[short.lowercased()] == 1,
                query.names.contains(short.lowercased()), !query.names.contains(name.lowercased())
            else { return name }
            return short
        }
    }
}
