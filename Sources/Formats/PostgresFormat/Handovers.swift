import RowanTables

/// Which rows of a save take a unique value that another gives up, as when a column is renumbered. PostgreSQL checks
/// each row as it is written, so such a row has to wait for the other.
struct Handovers {
    private struct UniqueValue: Hashable {
        let tableIndex: Int
        let places: [Int]
        let fields: [Field]
    }

    private let batches: [WriteBatch]
    /// For each row, numbered through all the batches, those that wait for it.
    private var heirs: [[Int]] = []

    init(among batches: [WriteBatch], on connection: Connection) throws {
        self.batches = batches
        var keys: [Int: [[Int]]] = [:]
        var givers: [UniqueValue: Int] = [:]
        var takers: [(row: Int, value: UniqueValue)] = []
        for batch in batches {
            let unique =
                try keys[batch.tableIndex] ?? Self.uniqueKeys(of: batch.relation, on: connection)
            keys[batch.tableIndex] = unique
            for write in batch.writes {
                for places in unique {
                    func value(_ field: (Int) -> Field?) -> UniqueValue? {
                        let fields = places.compactMap(field).filter { $0.kind != .null }
                        return fields.count < places.count
                            ? nil
                            : UniqueValue(
                                tableIndex: batch.tableIndex, places: places,
                                fields: fields.map { Field($0.text) })
                    }
                    let before = write.change.before
                    let old = value { before?[$0] }
                    let new =
                        write.shape == .delete ? nil : value { write.cells[$0] ?? before?[$0] }
                    guard old != new else { continue }
                    if let old { givers[old] = heirs.count }
                    if let new { takers.append((heirs.count, new)) }
                }
                heirs.append([])
            }
        }
        for (row, value) in takers {
            if let giver = givers[value] { heirs[giver].append(row) }
        }
    }

    /// The batches, divided so that each row comes after those that it waits for. Nil if none waits.
    var orderedBatches: [WriteBatch]? {
        guard heirs.contains(where: { !$0.isEmpty }) else { return nil }
        var turns = turns[...]
        var parts: [Int: [WriteBatch]] = [:]
        for batch in batches {
            let groups = Dictionary(grouping: zip(turns, batch.writes)) { $0.0 }
            for (turn, rows) in groups {
                parts[turn, default: []].append(batch.keeping(rows.map(\.1)))
            }
            turns = turns.dropFirst(batch.writes.count)
        }
        return parts.sorted { $0.key < $1.key }.flatMap(\.value)
    }

    /// For each row, how long a chain of others it waits for. Rows that wait for each other in a ring come last.
    private var turns: [Int] {
        var awaitedCounts = [Int](repeating: 0, count: heirs.count)
        for heir in heirs.joined() { awaitedCounts[heir] += 1 }
        var turns = [Int](repeating: .max, count: heirs.count)
        var ready = heirs.indices.filter { awaitedCounts[$0] == 0 }
        var turn = 0
        while !ready.isEmpty {
            for row in exchange(&ready, with: []) {
                turns[row] = turn
                for heir in heirs[row] {
                    awaitedCounts[heir] -= 1
                    if awaitedCounts[heir] == 0 { ready.append(heir) }
                }
            }
            turn += 1
        }
        return turns
    }

    /// The places of the columns of each unique index that has no expression.
    private static func uniqueKeys(of relation: Relation, on connection: Connection) throws
        -> [[Int]]
    {
        let parts = try connection.texts(
            """
            SELECT indexrelid, attname FROM pg_catalog.pg_index JOIN pg_catalog.pg_attribute ON attrelid = indrelid
            WHERE indrelid = CAST($1 AS regclass) AND indisunique AND indexprs IS NULL
                AND attnum = ANY (indkey[0:indnkeyatts - 1])
            """, relation.table.reference)
        return Dictionary(grouping: parts) { $0[0] }.values.map {
            relation.places(of: $0.map { $0[1] })
        }
    }
}
