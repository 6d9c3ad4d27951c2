import RowanEdits
import RowanExport
import RowanFiles
import RowanSQL
import RowanSupport
import RowanTables
import Translation

/// Writes an export as Parquet. A column that has an exact type from its source keeps that, and its struct. Any
/// other gets the type that holds all its cells.
struct ParquetWriter {
    /// One column of the export.
    struct Part: Sendable {
        let id: ColumnID
        let place: Int
        let column: Column
        let label: String
        /// Nil unless it keeps the type of its source.
        let type: SQLType?
        let edits: ValueRuns
        /// Where it is in the Parquet file that it comes from, if any.
        let leaf: ParquetFile.Leaf?

        /// Whether it is taken from the old file as it is, and so need not be staged.
        var isUntouched = false

        /// Text does not hold all that a list or a map can, so the cells that were not edited come from the old file.
        var copiesCells: Bool { leaf != nil && type?.columnType == .nested }
    }

    /// A column or a member of a struct, with what is left of its path.
    private typealias Member = (
        path: ArraySlice<String>, structs: ArraySlice<String>, value: String
    )

    /// The staged columns, and what the user should be told of them.
    private typealias Staging = (table: StagedTable, findings: [Finding])

    /// What an edited cell starts with in a column that `copiesCells`. The others are staged as NULL.
    private static let editMark = "="

    let export: Export
    let parts: [Part]
    let original: ParquetFile?
    /// Whether it has all the rows of the old file and no others, in their order.
    let hasSameRows: Bool

    init(_ export: Export) throws {
        let table = export.table
        let versioned = table as? any VersionedTable
        let original = (versioned?.stored ?? table).capability(ParquetFile.self)
        self.export = export
        self.original = original
        let hasSameRows =
            original?.rowCount == export.rowCount && table.order.isUnchanged
            && export.rows.rows.isAscending
        self.hasSameRows = hasSameRows
        parts = try export.places().map { place in
            let id = table.columnIDs[place]
            let column = table.columns[place]
            // Parquet has no integers of 128 bits, and DuckDB would round them to doubles.
            let model = (original == nil ? nil : Self.model(of: id, in: table)) ?? column
            let type = model.storedType.map {
                SQLType($0.hasSuffix("HUGEINT") ? "DECIMAL(38,0)" : $0)
            }
            var part = Part(
                id: id, place: place, column: column, label: table.label(of: id),
                type: column.type == model.declaredType ? type : nil,
                edits: versioned?.editedValues(in: id) ?? ValueRuns(),
                leaf: id.storedPlace.flatMap { original?.leaves[$0] })
            part.isUntouched =
                hasSameRows && part.leaf != nil && part.type != nil && part.edits.isEmpty
            return part
        }
        guard !parts.isEmpty else {
            throw DataError.refused(tr("A Parquet file needs at least one column"))
        }
        if let rounded = parts.first(where: { $0.leaf?.isRounded == true }) {
            throw DataError.refused(
                tr(
                    "Rowan cannot read %s exactly, so it would be rounded in the new file. Leave that column out",
                    rounded.label))
        }
    }

    /// Returns what the user should be told.
    func write(to file: OpenFile, progress: WorkProgress) throws -> [Finding] {
        guard original == nil, parts.allSatisfy({ $0.type == nil }) else {
            return try convert(to: file, progress: progress) {
                try stage(in: $0, numbersRows: $1, progress: progress.part(0, 0.7))
            }
        }
        // Where no column has a type to keep, the staged file is mostly the result.
        let staging = try stage(in: file, isKept: true, progress: progress.part(0, 0.9))
        guard staging.table.columns.allSatisfy(\.isStoredAsValues) else {
            let converted = try OpenFile.temporary()
            let findings = try convert(to: converted, alsoReading: file, progress: progress) {
                _, _ in staging
            }
            try file.truncate(to: 0)
            try converted.contents().copy(to: file.append)
            return findings
        }
        try staging.table.rename(parts.map(\.column).distinctNames(mindingCase: true))
        return staging.findings
    }

    /// Has DuckDB write the file, from the old one and from what `stage` puts in a scratch file.
    private func convert(
        to file: OpenFile, alsoReading other: OpenFile? = nil, progress: WorkProgress,
        stage: (_ scratch: OpenFile, _ numbersRows: Bool) throws -> Staging
    ) throws -> [Finding] {
        let database = try DuckDB()
        var metadata = try SQLError.asDataError {
            try keptMetadata(in: database, progress: progress)
        }
        let scratch = try OpenFile.temporary()
        defer { withExtendedLifetime(scratch) {} }
        let (staged, findings) = try stage(
            scratch, !hasSameRows && (joinsOriginal || metadata?.rangeIndex != nil))
        database.useUTC()
        database.ignoreStatistics()
        database.confine(to: [scratch, file] + [other, original?.file].compactMap(\.self))
        var names = ParquetNames()
        var notes: [Finding] = []
        try SQLError.asDataError {
            var labels: Member?
            if let index = metadata?.rangeIndex, !hasSameRows,
                try hasMovedRows(in: staged, with: database, progress: progress)
            {
                let name = fieldName(of: index)
                labels = (
                    [name], [],
                    "(\(index.start) + \(index.step) * \(StagedTable.storedRowName))::BIGINT"
                )
                metadata?.move(index, toColumn: name)
                notes.append(
                    Finding(
                        .note,
                        tr(
                            "The rows have changed, so their labels from pandas are written as the column “%s”",
                            name.excerpt)))
            }
            let query = try SQLText.subquery(selection(from: staged, labels: labels, names: &names))
            try checkNestedValues(in: staged, with: database, progress: progress)
            try database.execute(
                "COPY (FROM \(query)) TO '\(file.sharedPath)' (FORMAT parquet, USE_TMP_FILE false\(metadata?.option() ?? ""))",
                progress: progress)
        }
        try names.restore(in: file)
        return notes + findings
    }

    /// The column of another table that a new column was copied from, whose exact type it keeps.
    private static func model(of id: ColumnID, in table: any Table) -> Column? {
        id.storedPlace == nil ? (table as? EditedTable)?.edits.types[id] : nil
    }

    /// Why no type but text holds all of a column's cells, if that is so.
    private static func reasonForText(in part: Part, staged: StagedColumn) -> Finding? {
        let cells =
            staged.misfits.misfits(in: staged.column, id: part.id, named: part.label)
            ?? staged.codes.finding(.misfit, column: part.id) {
                tr("%s has codes such as “%s”", part.label, $1)
            }
            ?? staged.markedTexts.finding(.note, column: part.id) {
                tr("%s has cells that are stored as text, such as “%s”", part.label, $1)
            }
        let rounding = Finding(
            .doubt,
            tr("The numbers in %s need more than 38 digits, and are written as text", part.label),
            column: part.id)
        return cells?.reworded { tr("%s. The column is written as text", $0) }
            ?? (staged.isRounded ? rounding : nil)
    }

    private static func losses(in part: Part, staged: StagedColumn) -> [Finding] {
        [
            staged.lostUnits.finding(.lostUnit, column: part.id) {
                tr("The numbers in %s are written without their units, as in “%s”", part.label, $1)
            },
            staged.misfits.unavailable(id: part.id, named: part.label)?.reworded {
                tr("%s. The file has NULL there", $0)
            },
        ].compactMap { $0 }
    }

    /// Whether the new file takes anything from the old one but text.
    private var joinsOriginal: Bool {
        parts.contains { $0.copiesCells || $0.leaf?.structs.isEmpty == false }
    }

    private func stage(
        in file: OpenFile, numbersRows: Bool = false, isKept: Bool = false, progress: WorkProgress
    ) throws -> Staging {
        let stored = (export.table as? any VersionedTable)?.stored ?? export.table
        let isText = try stored.capability((any TextMarking).self)?.textMarks()
        let order = isText == nil ? export.table.order : export.scannedOrder
        func column(for part: Part, isTextOnly: Bool) -> StagedColumn {
            let hasNulls = part.type.map { $0.columnType == .text } ?? export.hasNulls
            // Parquet's intervals hold no sign and only 49 days of hours, and few programs read them.
            var column = StagedColumn(
                part.type != nil || isTextOnly || part.column.type == .duration
                    ? Column(name: part.column.name) : part.column, at: part.place,
                nulls: hasNulls ? .onlyNulls : .empty)
            column.countsMarkedTexts = true
            column.isSkipped = part.isUntouched
            guard let isText, let place = part.id.storedPlace else { return column }
            column.isMarkedText = { row in
                let record = RecordID(number: order.number(at: row))
                return part.edits[record] == nil
                    && record.storedRow.map { isText($0, place) } == true
            }
            return column
        }
        let respell: StagedTable.Respeller = { [parts] index, record, cell in
            try Self.staged(cell, of: record, in: parts[index])
        }
        let isRespelled =
            parts.contains { $0.copiesCells || $0.type != nil && !$0.edits.isEmpty }
            || !export.table.order.isUnchanged
        var reasons: [Finding] = []
        let staged = try StagedTable(
            parts.map { column(for: $0, isTextOnly: false) },
            of: parts.allSatisfy(\.isUntouched) ? export.withoutRows : export,
            numbersRows: numbersRows, in: file, isKept: isKept, progress: progress,
            respell: isRespelled ? respell : nil
        ) { index, staged in
            guard let reason = Self.reasonForText(in: parts[index], staged: staged) else {
                return nil
            }
            reasons.append(reason)
            return column(for: parts[index], isTextOnly: true)
        }
        return (
            staged,
            reasons + zip(parts, staged.columns).flatMap(Self.losses)
                + export.findings(onRepairing: staged.columns.reduce(0) { $0 + $1.repairedCount })
        )
    }

    /// What to stage for a cell in place of its text. A stored cell is in DuckDB's own spelling, and needs nothing.
    private static func staged(
        _ cell: UnsafeBufferPointer<UInt8>, of record: RecordID, in part: Part
    ) throws -> Field? {
        guard let type = part.type else { return nil }
        guard let edit = part.edits[record] else {
            return part.copiesCells || record.storedRow == nil ? .null : nil
        }
        let isNull = edit.kind == .null || cell.isBlank && type.description != "VARCHAR"
        guard !isNull else { return part.copiesCells ? Field(editMark) : .null }
        guard let text = type.exactText(for: cell, in: part.column) else {
            throw refusal(of: edit.text, in: part)
        }
        return Field(part.copiesCells ? editMark + text : text)
    }

    private static func refusalStart(in part: Part) -> String {
        tr("A cell does not fit %s, which holds %s", part.label, part.type?.description ?? "")
            + ": “"
    }

    private static func refusal(of text: String, in part: Part) -> DataError {
        let isAmbiguous =
            part.column.type.isDate
            && text.withBytes(CellReader(part.column).date).map {
                $0.day <= 12 && !text.hasPrefix(String($0.year))
            } == true
        return .refused(
            refusalStart(in: part) + text.excerpt + "”"
                + (isAmbiguous ? ". " + tr("Write a date with its year first") : ""))
    }

    /// The expression for the text that a cell's value is to be made from.
    private func text(at index: Int) -> String {
        parts[index].copiesCells
            ? "nullif(\(StagedTable.name(at: index))[2:], '')" : StagedTable.name(at: index)
    }

    /// A cast to a list or a map rounds its numbers and drops what has no place, so it is read back and compared.
    private func checkNestedValues(
        in staged: StagedTable, with database: DuckDB, progress: WorkProgress
    ) throws {
        for (index, part) in parts.enumerated() {
            guard let type = part.type, type.columnType == .nested,
                !part.copiesCells || !part.edits.isEmpty
            else { continue }
            let pairs =
                "SELECT \(text(at: index)) AS typed, (\(type.text(of: type.value(ofText: text(at: index)))))::VARCHAR AS stored FROM \(staged.source)"
            try database.read(
                "SELECT DISTINCT * FROM (\(pairs)) WHERE typed <> stored", progress: progress
            ) { batch in
                for cells in batch.rows.map(batch.cells(inRow:))
                where !SQLType.keeps(cells[0], as: cells[1]) {
                    throw Self.refusal(of: cells[0], in: part)
                }
            }
        }
    }

    private func selection(from staged: StagedTable, labels: Member?, names: inout ParquetNames)
        throws -> String
    {
        var copied: [String] = []
        func copy(_ expression: String) -> String {
            if !copied.contains(expression) { copied.append(expression) }
            return "old\(copied.firstIndex(of: expression) ?? 0)"
        }
        let distinct = parts.map(\.column).distinctNames(mindingCase: true)
        var seen = Set<ColumnID>()
        let members = parts.enumerated().map { index, part -> Member in
            var value = value(at: index, in: staged)
            if part.isUntouched, let leaf = part.leaf, let type = part.type {
                value = copy(type == leaf.type ? leaf.expression : "(\(leaf.expression))::\(type)")
            } else if part.copiesCells, let leaf = part.leaf {
                value =
                    "CASE WHEN \(StagedTable.name(at: index)) IS NULL THEN \(copy(leaf.expression)) ELSE \(value) END"
            }
            let isRepeat = !seen.insert(part.id).inserted
            guard let leaf = part.leaf, part.column.name == leaf.path.joined(separator: "."),
                !isRepeat
            else {
                return ([distinct[index]], [], value)
            }
            return (leaf.path[...], leaf.structs.map { copy("\($0) IS NOT NULL") }[...], value)
        }
        let list = Self.nest(members + [labels].compactMap(\.self), names: &names).map {
            "\($0.value) AS \($0.identifier)"
        }
        .joined(separator: ", ")
        guard !copied.isEmpty, let original else { return "SELECT \(list) FROM \(staged.source)" }
        let old =
            ((hasSameRows ? [] : ["row_number() OVER () - 1 AS old_row"])
            + copied.enumerated().map { "\($1) AS old\($0)" })
            .joined(separator: ", ")
        guard !hasSameRows else {
            return "SELECT \(list) FROM (SELECT \(old) FROM \(try original.source()))"
                + (parts.allSatisfy(\.isUntouched) ? "" : " POSITIONAL JOIN \(staged.source)")
        }
        return """
            SELECT \(list) FROM \(staged.source) AS staged LEFT JOIN (SELECT \(old) FROM \(try original.source())) \
            ON old_row = staged.\(StagedTable.storedRowName) ORDER BY staged.\(SQLText.identifier(StagedTable.positionName))
            """
    }

    private func value(at index: Int, in staged: StagedTable) -> String {
        guard let type = parts[index].type, type.description != "VARCHAR" else {
            return staged.value(at: index)
        }
        let text = text(at: index)
        let refusal =
            "error(\(SQLText.string(Self.refusalStart(in: parts[index]))) || left(\(text), 60) || '”')"
        let value = type.value(ofText: text)
        return
            "CASE WHEN \(text) IS NULL THEN NULL WHEN \(value) IS NULL THEN \(refusal) ELSE \(value) END"
    }

    /// Gathers the members of each struct, where its first was. A struct with no values is null, unless it was there
    /// in the old file.
    private static func nest(_ members: [Member], names: inout ParquetNames) -> [(
        identifier: String, value: String
    )] {
        var structs = Dictionary(grouping: members.filter { $0.path.count > 1 }) {
            $0.structs.first ?? ""
        }
        var found: [(name: String, value: String)] = []
        for (path, enclosing, value) in members {
            guard let wasThere = enclosing.first else {
                found.append((path.first ?? "", value))
                continue
            }
            guard let inside = structs.removeValue(forKey: wasThere) else { continue }
            let fields = nest(
                inside.map { ($0.path.dropFirst(), $0.structs.dropFirst(), $0.value) },
                names: &names)
            let isNull = (["\(wasThere) IS NOT TRUE"] + inside.map { "(\($0.value)) IS NULL" })
                .joined(separator: " AND ")
            let packed = fields.map { "\($0.identifier) := \($0.value)" }.joined(separator: ", ")
            found.append(
                (path.first ?? "", "CASE WHEN \(isNull) THEN NULL ELSE struct_pack(\(packed)) END"))
        }
        return Array(zip(names.identifiers(for: found.map(\.name)), found.map(\.value)))
    }
}
