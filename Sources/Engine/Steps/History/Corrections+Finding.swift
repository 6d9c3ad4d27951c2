import RowanEdits
import RowanExecution
import RowanSupport
import RowanTables
import Translation

extension Corrections {
    /// For each change, the rows that have its key. Numbers and dates go by their values, and texts without the spaces around them.
    func candidates(in table: EditedTable, progress: WorkProgress) throws -> [Candidates] {
        var parts: [String: KeyPart] = [:]
        for name in Set(
            changes.flatMap { [$0.row, $0.was, $0.now].compactMap { $0 }.flatMap(\.keys) }
        ).sorted() {
            let place = try table.columns.index(of: name)
            parts[name] = KeyPart(
                place: place,
                reader: table.columns[place].type.isMeasured
                    ? CellReader(table.columns[place]) : nil, keepsUnits: true)
        }
        let searches = Dictionary(grouping: changes.indices.filter { changes[$0].row != nil }) {
            changes[$0].row?.keys.sorted() ?? []
        }.map { names, indices in
            Search(
                parts: names.compactMap { parts[$0] },
                keys: indices.map { index in
                    (index, names.map { changes[index].row?[$0].flatMap { $0 } ?? "" })
                })
        }
        let columns = ColumnSet(parts.values.map { table.columnIDs[$0.place] })
        let ordered = table.withOrder(
            table.order.isScattered ? table.order.inOrderOfNumbers : table.order)
        let hits = try Scan(
            table: ordered, rows: .range(0..<ordered.rowCount), columns: columns, progress: progress
        ).run { [parts] _ in
            Seeker(
                changes: changes, searches: searches, order: ordered.order,
                readers: parts.mapValues { KeyReader([$0]) })
        }
        var found = changes.map { _ in Candidates() }
        for hit in hits.joined().sorted(by: {
            table.order.position(of: $0.number) ?? 0 < table.order.position(of: $1.number) ?? 0
        }) {
            switch hit.state {
            case .fitting: found[hit.change].fitting.append(hit.number)
            case .made: found[hit.change].isAlreadyMade = true
            case .other(let cells): found[hit.change].other = found[hit.change].other ?? cells
            }
        }
        return found
    }

    /// The changes whose keys have the same columns.
    private struct Search: Sendable {
        let parts: [KeyPart]
        var keys = ValueTable()
        /// By a key's number. The key of blank cells is empty.
        var changes: [[Int]] = []

        init(parts: [KeyPart], keys wanted: [(change: Int, texts: [String])]) {
            self.parts = parts
            let reader = KeyReader(
                parts.enumerated().map { KeyPart(place: $0, reader: $1.reader, keepsUnits: true) })
            var assembler = BatchAssembler(expectedBytes: 0, expectedCells: 0)
            for (_, texts) in wanted {
                for text in texts { text.withBytes { assembler.add($0) } }
                assembler.endRecord()
            }
            assembler.batch(firstRow: 0).withCells { reader.keys(of: Array($0.rows), in: $0) }
                .withCells { cells in
                    for row in cells.rows {
                        let number = keys.number(of: cells[row, 0])
                        if number == changes.count { changes.append([]) }
                        changes[number].append(wanted[row].change)
                    }
                }
        }
    }

    private struct Hit: Sendable {
        enum State {
            case fitting, made
            /// With the cells that differ from the old values.
            case other(Cells)
        }

        let change: Int
        let number: Int
        let state: State
    }

    private struct Seeker: ScanWorker {
        let changes: [Change]

        let searches: [Search]
        let order: IdentityOrder
        /// For each column that is named, with that as its one part.
        let readers: [String: KeyReader]

        var outcome: [Hit] = []

        mutating func visit(_ rows: inout [Int], in cells: BatchCells) throws {
            for search in searches {
                let numbers = KeyReader(search.parts).keys(of: rows, in: cells).withCells(
                    search.keys.knownNumbers(ofCells:))
                for (row, key) in zip(rows, numbers) where key >= 0 {
                    for change in search.changes[key] {
                        outcome.append(
                            Hit(
                                change: change, number: order.number(at: row),
                                state: state(of: changes[change], row: row, in: cells)))
                    }
                }
            }
            guard outcome.count <= 100 * Limits.corrections else {
                throw DataError.refused(
                    tr("Too many rows are the same as those that were corrected by hand"))
            }
        }

        private func state(of change: Change, row: Int, in cells: BatchCells) -> Hit.State {
            func differing(from wanted: Cells?) -> Cells {
                var found = Cells()
                for (name, text) in wanted ?? [:] {
                    guard let reader = readers[name] else { continue }
                    let cell = cells[row, reader.parts[0].place]
                    if reader.withKey(of: cell, inPart: 0, Array.init)
                        != (text ?? "").withBytes({ reader.withKey(of: $0, inPart: 0, Array.init) })
                    {
                        found[name] = String(decoding: cell, as: UTF8.self)
                    }
                }
                return found
            }
            let unexpected = differing(from: change.was)
            return unexpected.isEmpty
                ? .fitting
                : change.now != nil && differing(from: change.now).isEmpty
                    ? .made : .other(unexpected)
        }
    }
}
