import RowanPlans
import RowanSupport
import RowanTables
import Translation

/// Works out the digests of a key of some rules, from the cells of any table. They are read as the rules' own are, or else as plain values.
struct KeyDigests {
    private let digester: CellDigester
    private let types: [(own: FieldType, plain: FieldType)]

    init(_ key: BoundRules.Key, of rules: BoundRules) throws {
        digester = rules.digester
        types = try key.fields.map { rules.fields[$0].type }.map {
            ($0, try FieldType(["type": .text($0.kind.rawValue)]))
        }
    }

    /// Joins the digests of a key's fields. A field with no value counts too, but if none has one the result is zero.
    @inline(__always) static func joined(_ digest: UInt128, _ next: UInt128) -> UInt128 {
        ((digest >> 32) &* 0x9E37_79B9_7F4A_7C15_F39C_C061 &+ next >> 32) << 32
    }

    /// Those of the keys that another table has.
    func all(of reference: TableSchema.Reference, in table: any Table, progress: WorkProgress)
        throws -> ValueTable
    {
        let columns = try reference.otherFields.map { name in
            guard let place = try? table.columns.index(of: name) else {
                throw DataError.refused(
                    tr(
                        "The rules refer to a column “%s” of “%s”, which is not there",
                        name.excerpt, reference.table.excerpt))
            }
            return table.columnIDs[place]
        }
        var known = ValueTable()
        try forEach(in: columns, of: table, progress: progress) { digest, _ in
            digest.withBytes { _ = known.number(of: $0) }
        }
        return known
    }

    /// Visits each key that a table has at least once. A server sends only its distinct ones.
    func forEach(
        in columns: [ColumnID], of table: any Table, progress: WorkProgress,
        visit: (_ digest: UInt128, _ cell: (_ part: Int) -> UnsafeBufferPointer<UInt8>) -> Void
    ) throws {
        let distinct = try table.remote(for: columns)?.distinctValues(in: columns).spooled().table
        let source = try distinct ?? table.whenCounted(progress: progress).onlyRecords
        let wanted = distinct?.columnIDs ?? columns
        let places = try wanted.map(source.requirePlace)
        let readers = places.map { CellReader(source.columns[$0]) }
        try source.forEachBatch(in: 0..<source.rowCount, columns: ColumnSet(wanted)) {
            rows, cells in
            try progress.checkCancellation()
            for row in rows {
                let digest = places.indices.reduce(UInt128(0)) { digest, part in
                    let cell = cells[row, places[part]]
                    let own =
                        cell.isEmpty
                        ? 0
                        : types[part].own.digest(of: cell, by: digester)
                            ?? readers[part].plainSpelling(of: cell)?.withBytes {
                                types[part].plain.digest(of: $0, by: digester)
                            }
                    return Self.joined(digest, own ?? 0)
                }
                visit(digest) { cells[row, places[$0]] }
            }
        }
    }
}

extension UInt128 {
    @inline(__always) func withBytes<Result>(_ body: (UnsafeBufferPointer<UInt8>) -> Result)
        -> Result
    {
        Swift.withUnsafeBytes(of: self) { body($0.assumingMemoryBound(to: UInt8.self)) }
    }
}

extension Table {
    /// Its server, unless all its rows are here already or the server lacks one of the columns.
    func remote(for columns: [ColumnID]) -> (any RemoteTable)? {
        extent.isExact || columns.contains { $0.storedPlace == nil } ? nil : remote
    }
}
