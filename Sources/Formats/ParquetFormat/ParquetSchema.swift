import Glibc
import RowanSQL
import RowanSupport

/// A Parquet file's columns as its own footer has them. DuckDB renames those that are blank or differ only in case.
struct ParquetSchema {
    /// A column, a member of a struct, or a part of a list.
    struct Element {
        let name: String
        let isInt96: Bool
        /// Whether it is a decimal with more digits than DuckDB holds.
        let isTooWide: Bool
        /// Whether DuckDB writes it in another type, which holds the same values.
        let isRetyped: Bool
        let children: [Element]

        func contains(where holds: (Element) -> Bool) -> Bool {
            holds(self) || children.contains { $0.contains(where: holds) }
        }
    }

    /// Deeper structs stay in one column.
    private static let deepest = 32

    private let columns: [Element]

    init(of path: String, in database: DuckDB, progress: WorkProgress) throws {
        var rows = try database.rows(
            of: """
                SELECT name, num_children, type, precision, concat_ws(' ', converted_type, logical_type) \
                FROM parquet_schema('\(path)')
                """,
            progress: progress)[...]
        // The elements are listed depth first, each with the number of its children.
        func takeElement() -> Element? {
            guard let row = rows.popFirst() else { return nil }
            let children = (0..<min(max(Int(row[1]) ?? 0, 0), rows.count)).compactMap { _ in
                takeElement()
            }
            func mentions(_ word: String) -> Bool { strstr(row[4], word) != nil }
            return Element(
                name: row[0], isInt96: row[2] == "INT96", isTooWide: Int(row[3]) ?? 0 > 38,
                isRetyped: row[2] == "INT96"
                    || ["_MILLIS", "MILLIS=Milli", "NullType", "Float16"].contains(where: mentions)
                    || row[2] == "FIXED_LEN_BYTE_ARRAY"
                        && !["DECIMAL", "Decimal", "UUID"].contains(where: mentions),
                children: children)
        }
        columns = takeElement()?.children ?? []
    }

    /// Whether it has timestamps as Spark, Hive and Impala write them.
    var hasInt96: Bool { columns.contains { $0.contains(where: \.isInt96) } }

    /// `described` are the columns as DuckDB has them.
    func leaves(of described: [(name: String, type: SQLType)]) -> [ParquetFile.Leaf] {
        Self.leaves(of: described, among: columns, in: nil)
    }

    private static func leaves(
        of members: [(name: String, type: SQLType)], among elements: [Element],
        in parent: ParquetFile.Leaf?
    ) -> [ParquetFile.Leaf] {
        members.enumerated().flatMap { index, member -> [ParquetFile.Leaf] in
            let element = elements.count == members.count ? elements[index] : nil
            let expression = parent.map {
                member.name.isEmpty
                    ? "struct_extract_at(\($0.expression), \(index + 1))"
                    : "struct_extract(\($0.expression), \(SQLText.string(member.name)))"
            }
            let leaf = ParquetFile.Leaf(
                path: (parent?.path ?? []) + [element?.name ?? member.name], type: member.type,
                expression: expression ?? SQLText.identifier(member.name),
                structs: parent.map { $0.structs + [$0.expression] } ?? [],
                hasInt96: element?.contains(where: \.isInt96) == true,
                isRetyped: element?.contains(where: \.isRetyped) == true,
                isRounded: element?.contains(where: \.isTooWide) == true)
            let fields = leaf.path.count < deepest ? member.type.fields : []
            return fields.isEmpty
                ? [leaf] : leaves(of: fields, among: element?.children ?? [], in: leaf)
        }
    }
}
