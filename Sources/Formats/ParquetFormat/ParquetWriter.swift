import FileSupport
import QueryEngine
import SQLEngine
import TableCore
import Translation

/// Writes an export as Parquet. A column that has an exact type from its source keeps that, and its struct. Any
/// other gets the type that holds all its cells.
struct ParquetWriter {
    private let export: Export
    private let places: [Int]
    private let columns: [Column]

    init(_ export: Export) throws {
        self.export = export
        places = try export.places()
        columns = places.map { export.table.columns[$0] }
        guard !places.isEmpty else {
            throw DataError.refused(tr("A Parquet file needs at least one column"))
        }
    }

    /// Returns what the user should be told.
    func write(to file: OpenFile, progress: WorkProgress) throws -> [String] {
        let database = try DuckDB()
        var (staged, scratch) = try stage(asText: [], progress: progress.part(0, 0.5))
        var notes: [String] = []
        var texts = Set<Int>()
        for (index, column) in staged.columns.enumerated() {
            let label = column.column.label(number: column.place + 1)
            if let misfits = column.misfits.misfits(in: column.column, number: column.place + 1) {
                notes.append(tr("%s. The column is written as text", misfits))
                texts.insert(index)
            } else if column.isRounded {
                notes.append(
                    tr("The numbers in %s need more than 38 digits, and are written as text", label)
                )
                texts.insert(index)
            } else if column.lostUnits.count > 0 {
                notes.append(
                    tr(
                        "The numbers in %s are written without their units, as in “%s”", label,
                        column.lostUnits.example.excerpt))
            }
        }
        if !texts.isEmpty {
            (staged, scratch) = try stage(asText: texts, progress: progress.part(0.5, 0.7))
        }
        defer { withExtendedLifetime(scratch) {} }
        database.confine(to: [scratch, file])
        let query = SQLText.subquery(
            "SELECT \(selection.joined(separator: ", ")) FROM \(staged.source)")
        try SQLError.asDataError {
            try database.execute(
                "COPY (FROM \(query)) TO '\(file.sharedPath)' (FORMAT parquet, USE_TMP_FILE false)",
                progress: progress)
        }
        return notes + export.notes(onRepairing: staged.columns.reduce(0) { $0 + $1.repairedCount })
    }

    private func storedType(at index: Int) -> SQLType? {
        // Parquet has no integers of 128 bits, and DuckDB would round them to doubles.
        columns[index].storedType.map { SQLType($0.hasSuffix("HUGEINT") ? "DECIMAL(38,0)" : $0) }
            .flatMap {
                columns[index].type == columns[index].declaredType ? $0 : nil
            }
    }

    private func stage(asText texts: Set<Int>, progress: WorkProgress) throws -> (
        StagedTable, OpenFile
    ) {
        let staged = columns.indices.map { index in
            let stored = storedType(at: index)
            return StagedColumn(
                stored != nil || texts.contains(index)
                    ? Column(name: columns[index].name) : columns[index], at: places[index],
                keepsEmptyText: stored.map { $0.columnType == .text } ?? export.hasNulls)
        }
        let scratch = try OpenFile.temporary()
        return (try StagedTable(staged, of: export, in: scratch, progress: progress), scratch)
    }

    private var selection: [String] {
        let names = columns.distinctNames
        let members = columns.indices.map { index in
            let path = columns[index].keyPath
            let isMember =
                storedType(at: index) != nil && path.joined(separator: ".") == names[index]
            return (path: isMember ? path[...] : [names[index]], value: value(at: index))
        }
        return Self.nest(members).map { "\($0.value) AS \(SQLText.identifier($0.name))" }
    }

    /// A cast would round a number or drop a time of day, so a cell that needs that is refused.
    private func value(at index: Int) -> String {
        let text = StagedTable.name(at: index)
        guard let type = storedType(at: index), type.description != "VARCHAR" else { return text }
        let value = type.value(ofText: text)
        var isRefused =
            "\(value) IS NULL"
            + (Self.lostText(in: type).map { " OR regexp_matches(\(text), '\($0)')" } ?? "")
        if type.description == "FLOAT" {
            isRefused += " OR (\(value))::VARCHAR::DOUBLE <> TRY_CAST(\(text) AS DOUBLE)"
        }
        let message = tr(
            "A cell does not fit %s, which holds %s",
            columns[index].label(number: places[index] + 1), type)
        return
            "CASE WHEN \(text) IS NULL THEN NULL WHEN \(isRefused) THEN error(\(SQLText.string(message + ": “")) || left(\(text), 60) || '”') ELSE \(value) END"
    }

    /// A pattern for what a type would drop from a text without complaint.
    private static func lostText(in type: SQLType) -> String? {
        func fraction(beyond places: Int) -> String { #"\.\d{\#(places)}\d*[1-9]"# }
        if let scale = type.scale { return fraction(beyond: scale) + "|[eE]" }
        switch type.columnType {
        case .date: return ":"
        case .datetime, .time:
            let places =
                ["_S": 0, "_MS": 3, "_NS": 9].first { type.description.hasSuffix($0.key) }?.value
                ?? 6
            return fraction(beyond: places)
                + (type.description.contains("ZONE") ? "" : #"|:[\d.]+ ?[-+A-Z]"#)
        case .nested:
            return type.description.contains(
                /FLOAT|DOUBLE|DECIMAL|VARCHAR|TIME|JSON|BLOB|INTERVAL|VARIANT/)
                ? nil : fraction(beyond: 0)
        default: return nil
        }
    }

    /// Gathers the members of each struct, where its first was. A struct with no values is null.
    private static func nest(_ members: [(path: ArraySlice<String>, value: String)]) -> [(
        name: String, value: String
    )] {
        var structs = Dictionary(grouping: members.filter { $0.path.count > 1 }) {
            $0.path.first ?? ""
        }
        return members.compactMap { path, value in
            let name = path.first ?? ""
            guard path.count > 1 else { return (name, value) }
            guard let inside = structs.removeValue(forKey: name) else { return nil }
            let fields = nest(inside.map { ($0.path.dropFirst(), $0.value) }).map {
                "\(SQLText.identifier($0.name)) := \($0.value)"
            }
            let isEmpty = inside.map { "(\($0.value)) IS NULL" }.joined(separator: " AND ")
            return (
                name,
                "CASE WHEN \(isEmpty) THEN NULL ELSE struct_pack(\(fields.joined(separator: ", "))) END"
            )
        }
    }
}
