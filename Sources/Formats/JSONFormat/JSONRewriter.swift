import RowanEdits
import RowanFiles
import RowanFormatKit
import RowanSupport
import RowanTables
import Translation

/// Writes JSON or JSON Lines with its edits.
final class JSONRewriter: LineFormat {
    private let reader: JSONReader
    private let job: SaveJob
    private let splicer: Splicer
    private let readBack: ReadBack
    private let isKeyed: Bool
    private let columnList: JSONColumnList?
    /// The values that this save is the first to write as strings.
    private var retyped: (count: Int, first: String)?
    private let columns: [(id: ColumnID, path: [[UInt8]], values: ValueRuns)]
    /// The keys that every record loses, or with a new name has renamed.
    private let keyChanges: [(id: ColumnID, path: [[UInt8]], newKey: [UInt8]?)]
    private var usualKinds: [ColumnID: JSONKind?] = [:]
    private var block = JSONBlock()
    private var stored: StoredRecords

    private var storedCount: Int { job.table.stored.rowCount }

    init(_ reader: JSONReader, job: SaveJob, splicer: Splicer) {
        self.reader = reader
        self.job = job
        self.splicer = splicer
        stored = StoredRecords(job.table.stored)
        let schema = reader.schema
        isKeyed = schema.isKeyed
        columnList = schema.columnList
        readBack = ReadBack(splicer) { text in
            let batch = try reader.records(in: text)
            return batch.withCells { cells in
                batch.rows.map { row in
                    var digest = RecordDigest()
                    for (column, cell) in cells.cells(inRow: row).enumerated() {
                        Self.add(cells[cell], column: column, to: &digest)
                    }
                    return digest
                }
            }
        }
        let table = job.table
        func newPath(of id: ColumnID) -> [[UInt8]] {
            let name = table.column(id)?.name ?? ""
            let model = table.edits.types[id]?.keyPath ?? []
            guard let place = id.storedPlace else {
                return (model.joined(separator: ".") == name && !model.isEmpty ? model : [name]).map
                { Array($0.utf8) }
            }
            let old = schema.path(ofColumn: place)
            let lead = old.dropLast().flatMap { $0 + [.period] }
            return table.edits.names[id] == nil
                ? old
                : old.dropLast() + [
                    Array(name.utf8.dropFirst(name.utf8.starts(with: lead) ? lead.count : 0))
                ]
        }
        columns = table.columnIDs.filter {
            !schema.isKeyed && !schema.hasLabels || $0 != JSONSchema.keyColumn
        }
        .compactMap { id in
            table.edits.values[id].map { (id, newPath(of: id), $0) }
        }
        keyChanges = table.stored.columnIDs.filter {
            table.place(of: $0) == nil || table.edits.names[$0] != nil
        }.map {
            (
                $0, schema.path(ofColumn: $0.number),
                table.place(of: $0) == nil ? nil : newPath(of: $0).last
            )
        }
    }

    var editsEveryRow: Bool { !job.table.edits.columns.isUnchanged || !keyChanges.isEmpty }

    /// Returns what the user should be told.
    func run() throws -> [String] {
        if isKeyed { try job.requireDistinctKeys(inColumn: JSONSchema.keyColumn) }
        if columnList != nil, editsEveryRow {
            throw DataError.refused(
                tr("The columns are named by a list of their own. Export the table to add one"))
        }
        try reader.requireStorable(job.table)
        try writeAll()
        guard let (count, first) = retyped else { return [] }
        try job.request.requireConsent(
            to: .changesValueType,
            trn(
                "%s value does not fit its JSON type, and would become a string: %s",
                "%s values do not fit their JSON types, and would become strings, such as %s",
                count: count, count.grouped, first))
        return [
            trn(
                "%s value did not fit its JSON type, and is now a string: %s",
                "%s values did not fit their JSON types, and are now strings, such as %s",
                count: count, count.grouped, first)
        ]
    }

    private func writeAll() throws {
        let source = reader.text.source
        let start = reader.text.start
        let size = try source.size(upTo: .max)
        guard storedCount > 0 else {
            guard job.table.rowCount == 0, job.request.extraLines.isEmpty else {
                throw DataError.refused(
                    tr("The file has no record that new ones could be written like"))
            }
            return try splicer.copy(0..<size)
        }
        guard reader.form == .lines else { return try writeElements(upTo: size) }
        try splicer.copy(0..<start)
        try LineWriter(
            self, job: job, splicer: splicer, readBack: readBack, header: nil, start: start
        )
        .writeRecords(
            upTo: size, endsInLineEnd: source.bytes(in: size - 1..<size).allSatisfy(\.isLineEnd)
        )
    }

    func span(ofRow row: Int) throws -> LineSpan {
        if !block.rows.contains(row) { block = try reader.block(containing: row) }
        return block.span(ofRow: row)
    }

    func isFragile(row: Int) -> Bool { false }

    func digest(of record: RecordID) throws -> RecordDigest? {
        // An object that is typed into a cell is read back as columns of its own.
        guard !editsEveryRow,
            !columns.contains(where: { $0.values[record]?.text.utf8.first == UInt8(ascii: "{") })
        else { return .anything }
        var digest = RecordDigest()
        try stored.forEachCell(of: record, in: job.table) { cell, column in
            // A label is not in the record that is read back.
            if column > 0 || columnList?.labels == nil {
                Self.add(cell, column: column, to: &digest)
            }
        }
        return digest
    }

    /// White space around and inside a value that is no string does not come back as it was typed, and an
    /// empty object is gone once it has members.
    private static func add(
        _ cell: UnsafeBufferPointer<UInt8>, column: Int, to digest: inout RecordDigest
    ) {
        guard !cell.elementsEqual("{}".utf8) else { return }
        guard cell.contains(where: \.isLineEnd) else {
            return digest.add(cell.trimmed, column: column)
        }
        cell.map { $0.isLineEnd ? .space : $0 }.withUnsafeBufferPointer {
            digest.add($0.trimmed, column: column)
        }
    }

    func write(_ record: RecordID) throws {
        var assignments = try assignments(of: record)
        let newKey = isKeyed ? job.table.edits.value(of: record, column: JSONSchema.keyColumn) : nil
        let row = record.storedRow ?? 0
        let content = try span(ofRow: row).content
        if record.storedRow != nil, assignments.isEmpty, newKey == nil, keyChanges.isEmpty {
            return try splicer.copy(content)
        }
        let (key, node) = try block.record(inRow: row)
        let range = node.range.shifted(by: block.firstOffset)
        if let key, let newKey {
            try job.about(record, column: JSONSchema.keyColumn) {
                try splicer.write(JSONText.quoted(newKey.text))
            }
            try splicer.copy(key.upperBound + block.firstOffset..<range.lowerBound)
        } else if record.storedRow != nil {
            try splicer.copy(content.lowerBound..<range.lowerBound)
        }
        let writer = JSONRecordWriter(record: record, block: block, job: job, splicer: splicer) {
            self.noteRetyping($0, of: record)
        }
        if let columnList,
            record.storedRow == nil || node.kind == .array
                || assignments.contains(where: { $0.position != nil })
        {
            return try writer.writeRow(
                record.storedRow == nil ? nil : node, with: assignments,
                like: node.members.count > 1 ? node : block.node(ofRow: block.rows.lowerBound),
                width: columnList.names.count)
        }
        guard record.storedRow != nil else {
            return try assignments.isEmpty && node.kind != .object
                ? splicer.write(JSONKind.spell(Field(""), as: node.kind, escapesUnicode: false))
                : writer.writeNew(assignments, like: node)
        }
        // Where the key holds an object, that belongs to other columns.
        for (id, path, newKey) in keyChanges
        where !path.isEmpty && path.reduce(node as JSONNode?, { $0?[$1] })?.members.isEmpty == true
        {
            let index = assignments.firstIndex { $0.column == id }
            let isRemoved = index.map { assignments[$0].isRemoval } == true
            var change =
                index.map { assignments.remove(at: $0) }
                ?? .init(column: id, path: [], field: nil, usualKind: nil)
            change.path = path[...]
            change.newKey = isRemoved ? nil : newKey
            assignments.append(change)
        }
        try writer.write(node, with: assignments)
        try splicer.copy(range.upperBound..<content.upperBound)
    }

    private func noteRetyping(_ assignment: JSONRecordWriter.Assignment, of record: RecordID) {
        guard job.saved.value(of: record, column: assignment.column) != assignment.field else {
            return
        }
        let first =
            retyped?.first
            ?? "“\(assignment.field?.text.excerpt ?? "")” (\(job.place(of: record, column: assignment.column)))"
        retyped = ((retyped?.count ?? 0) + 1, first)
    }

    /// A record that stays keeps the comma and the spacing before it. Others get those of the second.
    private func writeElements(upTo size: Int) throws {
        let start = try span(ofRow: 0).content.lowerBound
        let before = try reader.text.source.bytes(in: max(start - 1024, 0)..<start)
        let indent = Array(before.suffix(before.reversed().prefix { $0 <= .space }.count))
        let usualGap = storedCount > 1 ? try gap(before: 1) : nil
        try splicer.copy(0..<start - (job.table.rowCount == 0 ? indent.count : 0))
        var isFirst = true
        func separate(keepingGapBefore row: Int = 0) throws {
            defer { isFirst = false }
            guard !isFirst else { return }
            try (row > 0 ? gap(before: row) : usualGap).map(splicer.copy)
                ?? splicer.write([.comma] + indent)
        }
        func spell(_ record: RecordID) throws -> [UInt8] {
            try write(record)
            return []
        }
        let stretches = RowPlan.stretches(of: job.table, editsEveryRow: editsEveryRow)
        let placed = try PlacedRecords(
            in: stretches, splicer: splicer, readBack: readBack, progress: job.progress,
            digest: digest, spell: spell)
        for stretch in stretches {
            switch stretch {
            case .untouched(let rows):
                try separate(keepingGapBefore: rows.lowerBound)
                try readBack.copy(rows, digest: digest) { try span(ofRow: $0).content }
            case .edited(let rows):
                for row in rows {
                    try separate(keepingGapBefore: row)
                    try readBack.willWrite(digest(of: RecordID(row: row)))
                    try write(RecordID(row: row))
                }
            case .placed(let numbers):
                for number in numbers {
                    try separate()
                    _ = try placed.write(RecordID(number: number))
                }
            }
        }
        try readBack.check()
        try splicer.copy(span(ofRow: storedCount - 1).end..<size)
    }

    private func gap(before row: Int) throws -> Range<Int> {
        try span(ofRow: row - 1).end..<span(ofRow: row).content.lowerBound
    }

    private func assignments(of record: RecordID) throws -> [JSONRecordWriter.Assignment] {
        try columns.compactMap { column, path, values in
            guard let field = values[record] else { return nil }
            let notation = job.notations[column]?[record] ?? .unknown
            guard notation != .absent || field.kind == .null else {
                return record.storedRow == nil
                    ? nil : .init(column: column, path: path[...], field: nil, usualKind: nil)
            }
            guard
                try record.storedRow == nil || column.storedPlace == nil || notation != .unknown
                    || stored.field(of: record, column: column) != field
            else { return nil }
            return try .init(
                column: column, path: path[...], field: field,
                usualKind: usualKind(of: column, at: path), notation: notation)
        }
    }

    /// The kind of the column's first value, if one is among the first or the last records.
    private func usualKind(of column: ColumnID, at path: [[UInt8]]) throws -> JSONKind? {
        if let known = usualKinds[column] { return known }
        var found: JSONKind?
        for sample in try [0, storedCount - 1].map(reader.block(containing:)) {
            for row in sample.rows where found == nil {
                let kind = try path.reduce(sample.node(ofRow: row)) { (node: JSONNode?, key) in
                    node?[key]
                }?.kind
                if kind != .null { found = kind }
            }
        }
        let described = job.table.column(column) ?? Column(name: "")
        if found == nil, described.type == .text, described.profile.filledCount > 0 {
            found = .string
        }
        usualKinds[column] = found
        return found
    }
}
