/// Writes JSON or JSON Lines with its edits.
final class JSONRewriter: LineFormat {
    private let reader: JSONReader
    private let job: SaveJob
    private let splicer: Splicer
    private let columns: [(number: Int, path: [[UInt8]], values: ValueRuns)]
    private var usualKinds: [Int: JSONKind?] = [:]
    private var block = JSONBlock()
    private var stored: StoredRecords

    private var storedCount: Int { job.table.stored.rowCount }

    init(_ reader: JSONReader, job: SaveJob, splicer: Splicer) {
        (self.reader, self.job, self.splicer, stored) = (
            reader, job, splicer, StoredRecords(job.table.document)
        )
        let schema = reader.schema
        columns = job.table.edits.values.sorted { $0.key < $1.key }.map {
            ($0, schema.path(ofColumn: $0), $1)
        }
    }

    func run() throws {
        let (source, start) = (reader.text.source, reader.text.start)
        let size = try source.size(upTo: .max)
        // A table with no rows has no columns, and so no edits.
        guard storedCount > 0 else { return try splicer.copy(0..<size) }
        guard reader.form == .lines else { return try writeElements(upTo: size) }
        try splicer.copy(0..<start)
        try LineWriter(self, job: job, splicer: splicer, header: nil, start: start)
            .writeRecords(
                upTo: size, endsInLineEnd: source.bytes(in: size - 1..<size).allSatisfy(\.isLineEnd)
            )
    }

    func span(ofRow row: Int) throws -> LineSpan {
        if !block.rows.contains(row) { block = try reader.block(containing: row) }
        return block.span(ofRow: row)
    }

    func isFragile(row: Int) -> Bool { false }

    func write(_ record: RecordID) throws {
        let assignments = try assignments(of: record)
        let row = record.storedRow ?? 0
        let content = try span(ofRow: row).content
        if record.storedRow != nil, assignments.isEmpty { return try splicer.copy(content) }
        let node = try block.node(ofRow: row)
        let writer = JSONRecordWriter(record: record, block: block, job: job, splicer: splicer)
        guard record.storedRow != nil else {
            return try assignments.isEmpty && node.kind != .object
                ? splicer.write(JSONKind.spell(Field(""), as: node.kind, escapesUnicode: false))
                : writer.writeNew(assignments, like: node)
        }
        let range = node.range.shifted(by: block.firstOffset)
        try splicer.copy(content.lowerBound..<range.lowerBound)
        try writer.write(node, with: assignments)
        try splicer.copy(range.upperBound..<content.upperBound)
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
        let stretches = RowPlan.stretches(of: job.table)
        let placed = try PlacedRecords(
            in: stretches, splicer: splicer, progress: job.progress, spell: spell)
        for stretch in stretches {
            switch stretch {
            case .untouched(let rows):
                try separate(keepingGapBefore: rows.lowerBound)
                try splicer.copy(
                    span(ofRow: rows.lowerBound).content
                        .lowerBound..<span(ofRow: rows.upperBound - 1).end)
            case .edited(let rows):
                for row in rows {
                    try separate(keepingGapBefore: row)
                    try write(RecordID(row: row))
                }
            case .placed(let numbers):
                for number in numbers {
                    try separate()
                    _ = try placed.write(RecordID(number: number), spell: spell)
                }
            }
        }
        try splicer.copy(span(ofRow: storedCount - 1).end..<size)
    }

    private func gap(before row: Int) throws -> Range<Int> {
        try span(ofRow: row - 1).end..<span(ofRow: row).content.lowerBound
    }

    private func assignments(of record: RecordID) throws -> [JSONRecordWriter.Assignment] {
        try columns.compactMap { number, path, values in
            guard let field = values[record], try stored.field(of: record, column: number) != field
            else { return nil }
            return try .init(
                column: number, path: path[...], field: field,
                usualKind: usualKind(of: number, at: path))
        }
    }

    /// The kind of the column's first value, if one is among the first or the last records.
    private func usualKind(of column: Int, at path: [[UInt8]]) throws -> JSONKind? {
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
        let described = job.table.stored.columns[column]
        if found == nil, described.type == .text, described.profile.filledCount > 0 {
            found = .string
        }
        usualKinds[column] = found
        return found
    }
}
