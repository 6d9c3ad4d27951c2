import RowanEdits
import RowanExecution
import RowanServers
import RowanSupport
import RowanTables
import Translation

extension JournalEntry {
    /// One row of a server's table that is new, changed or deleted.
    struct ServerRow: Codable, Equatable {
        struct Cell: Codable, Equatable {
            let place: Int
            let text: String
            let kind: UInt8

            init(_ place: Int, _ field: Field) {
                self.place = place
                text = field.text
                kind = field.kind.rawValue
            }

            var field: Field { Field(text, kind: Field.Kind(rawValue: kind) ?? .text) }
        }

        /// Every cell as the server had it. Nil for a new row.
        let before: [Cell]?
        /// The cells that were set. Nil for a row that is deleted.
        let cells: [Cell]?

        /// Each write of the journal has them all, so there cannot be as many as for a file.
        private static let limit = 100_000

        static func all(in table: EditedTable, since saved: Edits) throws -> [ServerRow] {
            let changes = try RowChange.all(in: table, since: saved)
            guard changes.count <= limit else {
                throw DataError.refused(tr("There are more than %s separate ones", limit.grouped))
            }
            return changes.map {
                ServerRow(
                    before: $0.before?.enumerated().map(Cell.init),
                    cells: $0.cells?.sorted { $0.key < $1.key }.map(Cell.init))
            }
        }
    }

    /// The rows are given their old cells before any is fetched, so a save still notices one that has changed since.
    func restore(_ rows: [ServerRow], like opened: TableSource) throws -> (
        source: TableSource, command: EditCommand
    ) {
        var options = opened.options
        options.table = table
        let source = try TableSource(
            opening: opened.location, options: options, formats: opened.formats,
            defersCounting: true)
        let names = header.columns.map(\.storedName)
        guard let remote = source.remote, source.status.columns.map(\.name) == names,
            rows.allSatisfy({
                $0.before?.count ?? names.count == names.count
                    && ($0.cells ?? []).allSatisfy { names.indices.contains($0.place) }
            })
        else { throw DataError.refused(tr("The table has other columns now")) }
        let blanks = RecordID.blanks(rows.count { $0.before == nil }, generation: 1)
        var (unused, removed, values) = (blanks, RangeSet<Int>(), [Int: [ValueRun]]())
        for row in rows {
            let record =
                try row.before.map { try remote.adopt($0.map(\.field)) }
                ?? RecordID(number: unused.removeFirst())
            if row.cells == nil { removed.formUnion(RangeSet(record)) }
            for cell in row.cells ?? [] {
                values[cell.place, default: []].append(ValueRun(record, cell.field))
            }
        }
        try source.waitUntilCounted(past: ServerReader.pageSize - 1)
        try source.chooseTypes(options.types)
        let edits: [Edit] =
            [
                .removeRows(removed),
                .insertRows(blanks.isEmpty ? [] : [.init(position: 0, numbers: blanks)]),
            ]
            + values.map {
                .set(
                    column: ColumnID(place: $0),
                    $1.sorted { $0.numbers.lowerBound < $1.numbers.lowerBound })
            }
        return (source, EditCommand(title: tr("Restored the changes"), edits: edits))
    }
}
