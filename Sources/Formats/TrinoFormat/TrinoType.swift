import RowanSQL
import RowanSupport
import RowanTables

/// The type of a column, as the signature in an answer gives it.
struct TrinoType {
    /// In lower case and with no arguments, such as `array` or `timestamp with time zone`.
    let name: String
    /// The types of an array's elements, of a map's keys and values, or of a row's fields.
    private let members: [TrinoType]

    init(_ signature: NestedValue?) {
        let parts = signature?.members ?? []
        name = parts["rawType"]?.text.lowercased() ?? ""
        members = (parts["arguments"]?.members ?? []).compactMap { $0.members["value"] }
            .filter { $0.kind == .object }.map { TrinoType($0.members["typeSignature"] ?? $0) }
    }

    var columnType: ColumnType {
        switch name {
        case "boolean": .toggle
        case "tinyint", "smallint", "integer", "bigint": .integer
        case "real", "double", "decimal": .decimal
        case "date": .date
        case "timestamp", "timestamp with time zone": .datetime
        case "time": .time
        case "array", "map", "row", "json": .nested
        default: .text
        }
    }

    /// Whether Rowan shows it as text, though its text is not in the order of its values.
    var hasOwnOrder: Bool {
        name.hasPrefix("interval") || name == "ipaddress" || name == "time with time zone"
    }

    /// The expression that gives a value as the text of its cell.
    func text(of value: String) -> String {
        switch name {
        case "varchar": value
        case "varbinary": "to_hex(\(value))"
        case "array", "map", "row", "json": "json_format(\(json(of: value, depth: 0)))"
        // A cast would write 17.0 as 1.7E1.
        case "real", "double": "CASE WHEN \(value) IS NOT NULL THEN format('%s', \(value)) END"
        default: string(of: value)
        }
    }

    /// A value as the JSON that the protocol sends. Few types can be cast to JSON, so each member is converted by itself.
    private func json(of value: String, depth: Int) -> String {
        let item = "item\(depth)"
        func member(_ index: Int, _ value: String) -> String {
            members[index].json(of: value, depth: depth + 1)
        }
        let castable: String
        switch name {
        case "array" where members.count == 1:
            castable = "transform(\(value), \(item) -> \(member(0, item)))"
        case "map" where members.count == 2:
            let entry = "ROW(\(members[0].text(of: item + "[1]")), \(member(1, item + "[2]")))"
            castable = "map_from_entries(transform(map_entries(\(value)), \(item) -> \(entry)))"
        case "row":
            let fields = members.indices.map { member($0, "\(value)[\($0 + 1)]") }
            castable =
                "CASE WHEN \(value) IS NOT NULL THEN ARRAY[\(fields.joined(separator: ", "))] END"
        case "boolean", "tinyint", "smallint", "integer", "bigint", "real", "double", "varchar",
            "json":
            castable = value
        default:
            castable = string(of: value)
        }
        return "CAST(\(castable) AS json)"
    }

    /// A value as the string that the protocol sends.
    private func string(of value: String) -> String {
        switch name {
        case "varbinary", "hyperloglog", "p4hyperloglog", "qdigest", "tdigest":
            "to_base64(CAST(\(value) AS varbinary))"
        case "geometry": "ST_AsText(\(value))"
        case "sphericalgeography": "ST_AsText(to_geometry(\(value)))"
        case "bingtile": "bing_tile_quadkey(\(value))"
        // It has no text on the server, and must not make a search of the other columns fail.
        case "setdigest", "color": "CAST(NULL AS varchar)"
        default: "CAST(\(value) AS varchar)"
        }
    }
}

extension SQLColumn {
    init(name: String, of type: TrinoType) {
        self.init(
            name: name, type: type.columnType, typeName: type.name,
            isOrdered: type.columnType == .text
                ? type.hasOwnOrder || type.name == "varchar" || type.name == "char"
                : type.columnType != .nested)
        hasOwnOrder = type.hasOwnOrder
        hasZone = type.name == "timestamp with time zone"
        text = type.text(of: name.asIdentifier)
    }
}
