import Foundation
import RowanSQL
import RowanSupport

/// The pairs of keys and values in a Parquet file's footer, as far as they are true of a new file that is made from it.
/// Pandas keeps a frame's index and its own types there, and Arrow the types that Parquet lacks.
struct ParquetMetadata {
    /// Labels for the rows that pandas keeps as a rule, and not in a column.
    struct RangeIndex {
        let name: String?
        let start: Int
        let step: Int
    }

    private static let pandasKey = "pandas"
    private static let arrowKey = "ARROW:schema"

    private var values: [String: [UInt8]] = [:]
    private var pandas: [String: Any]?

    init(of path: String, in database: DuckDB, progress: WorkProgress) throws {
        let rows = try database.rows(
            of: "SELECT to_base64(key), to_base64(value) FROM parquet_kv_metadata('\(path)')",
            progress: progress)
        for row in rows {
            let parts = row.map { Array(Data(base64Encoded: $0) ?? Data()) }
            let key = String(decoding: parts[0], as: UTF8.self)
            // DuckDB describes geometries itself, and takes a key only as a name.
            guard key != "geo", !key.isEmpty, parts[0].allSatisfy({ $0 >= .space }),
                !values.keys.contains(where: { $0.lowercased() == key.lowercased() })
            else { continue }
            values[key] = parts[1]
        }
        pandas = values.removeValue(forKey: Self.pandasKey).flatMap {
            (try? JSONSerialization.jsonObject(with: Data($0))) as? [String: Any]
        }
    }

    /// Nil unless the labels say more than each row's position.
    var rangeIndex: RangeIndex? {
        guard let range = (pandas?["index_columns"] as? [Any])?.first as? [String: Any],
            let start = range["start"] as? Int, let step = range["step"] as? Int,
            range["name"] is String || start != 0 || step != 1
        else { return nil }
        return RangeIndex(name: range["name"] as? String, start: start, step: step)
    }

    /// What to add to the options of COPY.
    func option() throws -> String {
        var values = values
        values[Self.pandasKey] = try pandas.map {
            Array(try JSONSerialization.data(withJSONObject: $0, options: .sortedKeys))
        }
        let pairs = values.sorted { $0.key < $1.key }.map { key, value in
            "\(SQLText.identifier(key)): from_hex('\(String(decoding: value.hexadecimal, as: UTF8.self))')"
        }
        return pairs.isEmpty ? "" : ", KV_METADATA {\(pairs.joined(separator: ", "))}"
    }

    /// Leaves out what lists all the columns with their types, as Arrow, Avro and Spark do.
    mutating func forgetSchemas() {
        values = values.filter { !$0.key.lowercased().contains(/schema|spark.*metadata/) }
    }

    /// Leaves out Arrow's schema if it lists the texts that a column may have, as polars does for an enum.
    mutating func forgetListedTexts() {
        let schema = values[Self.arrowKey].flatMap { Data(base64Encoded: Data($0)) }
        if schema?.range(of: Data("_PL_ENUM".utf8)) != nil { values[Self.arrowKey] = nil }
    }

    /// Leaves out what pandas says of the columns' names, such as that they are all numbers.
    mutating func forgetTypeOfNames() { pandas?["column_indexes"] = [Any]() }

    /// Leaves out what pandas says of any other columns than these.
    mutating func keepColumns(_ names: Set<String>) {
        let columns = (pandas?["columns"] as? [[String: Any]] ?? []).filter {
            names.contains($0["field_name"] as? String ?? $0["name"] as? String ?? "")
        }
        let indexes = (pandas?["index_columns"] as? [Any] ?? []).filter {
            ($0 as? String).map(names.contains) ?? true
        }
        pandas?["columns"] = columns
        pandas?["index_columns"] = indexes
    }

    /// Says that the labels of the range are now in a column, as pandas would have them once the rows had changed.
    mutating func move(_ index: RangeIndex, toColumn field: String) {
        let column: [String: Any] = [
            "name": index.name.map { $0 as Any } ?? NSNull(), "field_name": field,
            "pandas_type": "int64", "numpy_type": "int64", "metadata": NSNull(),
        ]
        let columns = pandas?["columns"] as? [Any] ?? []
        pandas?["columns"] = columns + [column]
        pandas?["index_columns"] = [field]
        forgetSchemas()
    }
}
