import RowanFiles
import RowanSupport

/// A Parquet file of flat columns that is written group by group. DuckDB reads that at almost no cost, where parsing text
/// would take it longer than all of Rowan's part.
///
/// Sendable because threads take turns to write to it.
final class StagingFile: @unchecked Sendable {
    private static let signature = Array("PAR1".utf8)

    let types: [StorageType]
    let isCompact: Bool
    private let file: OpenFile
    private var groups: [(offset: Int, rowCount: Int, chunks: [RowGroup.Chunk])] = []
    private var size = signature.count

    /// It empties the file.
    init(_ file: OpenFile, types: [StorageType], isCompact: Bool) throws {
        self.file = file
        self.types = types
        self.isCompact = isCompact
        try file.truncate(to: 0)
        try file.append(Self.signature)
    }

    func append(_ group: RowGroup) throws {
        try file.append(group.bytes.bytes)
        groups.append((size, group.rowCount, group.chunks))
        size += group.bytes.count
    }

    /// Writes the footer, in place of any that it has.
    func finish(names: [String]) throws {
        let root = Thrift.fields([4: .string("schema"), 5: .int32(types.count)])
        let described = groups.map { offset, rowCount, chunks in
            let columns = chunks.indices.map {
                chunks[$0].metadata(
                    of: types[$0], named: names[$0], rowCount: rowCount, at: offset,
                    isCompressed: isCompact)
            }
            return Thrift.fields([
                1: .list(columns), 2: .int64(chunks.reduce(0) { $0 + $1.uncompressedSize }),
                3: .int64(rowCount),
            ])
        }
        let footer = Thrift.fields([
            1: .int32(1), 2: .list([root] + zip(types, names).map { $0.schemaElement(named: $1) }),
            3: .int64(groups.reduce(0) { $0 + $1.rowCount }), 4: .list(described),
            6: .string("Rowan"),
            // Each column's statistics are in the order of its type.
            7: .list(types.map { _ in .fields([1: .fields([:])]) }),
        ]).bytes
        try file.truncate(to: size)
        try file.append(
            footer + withUnsafeBytes(of: UInt32(footer.count), Array.init) + Self.signature)
    }
}
