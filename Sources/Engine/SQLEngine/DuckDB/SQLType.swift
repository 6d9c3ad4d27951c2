import FileSupport
import TableCore

/// One of DuckDB's types, as it spells them.
package struct SQLType: Equatable, Sendable, CustomStringConvertible {
    package let description: String

    package init(_ description: String) { self.description = description }

    package var columnType: ColumnType {
        if description.hasSuffix("]") { return .nested }
        switch description.prefix(while: { $0 != "(" }) {
        case "STRUCT", "MAP", "UNION", "JSON", "VARIANT", "TUPLE": return .nested
        case "DECIMAL", "FLOAT", "DOUBLE": return .decimal
        case "BOOLEAN": return .toggle
        case "DATE": return .date
        case "TIME", "TIME_NS": return .time
        case let name where name.hasPrefix("TIMESTAMP"): return .datetime
        case let name: return name.hasSuffix("INT") || name.hasSuffix("INTEGER") ? .integer : .text
        }
    }

    package var isBlob: Bool { description == "BLOB" }

    /// How many decimal places it holds. Nil unless it is an exact number.
    package var scale: Int? {
        columnType == .integer
            ? 0 : description.wholeMatch(of: /DECIMAL\(\d+, ?(\d+)\)/).flatMap { Int($0.1) }
    }

    /// The members of a struct. Any other type has none.
    package var fields: [(name: String, type: SQLType)] {
        guard description.hasPrefix("STRUCT("), description.hasSuffix(")") else { return [] }
        var (depth, quote) = (0, UInt8?.none)
        let members = description.utf8.dropFirst(7).dropLast().split { byte in
            if quote != nil {
                if byte == quote { quote = nil }
            } else if byte == .doubleQuote || byte == .singleQuote {
                quote = byte
            } else {
                depth += byte == UInt8(ascii: "(") ? 1 : byte == UInt8(ascii: ")") ? -1 : 0
            }
            return byte == .comma && depth == 0 && quote == nil
        }
        let named = /(?s)\ ?(?:"((?:[^"]|"")*)"|([^ "]+))\ (.+)/.matchingSemantics(.unicodeScalar)
        let fields = members.compactMap {
            String(decoding: $0, as: UTF8.self).wholeMatch(of: named)
        }
        guard fields.count == members.count else { return [] }
        return fields.map {
            (String($0.1?.replacing("\"\"", with: "\"") ?? $0.2 ?? ""), SQLType(String($0.3)))
        }
    }

    /// The expression that gives a value of this type as a cell's text.
    package func text(of expression: String) -> String {
        isBlob
            ? "hex(\(expression))" : columnType == .nested ? "to_json(\(expression))" : expression
    }

    /// The reverse of `text(of:)`. It gives NULL for a text that is no such value.
    package func value(ofText expression: String) -> String {
        if isBlob { return "TRY(from_hex(\(expression)))" }
        return
            "TRY_CAST(\(columnType == .nested ? "TRY_CAST(\(expression) AS JSON)" : expression) AS \(self))"
    }

    package func column(named name: String) -> Column {
        var column = Column(name: name, declaredType: columnType)
        column.storedType = description
        return column
    }
}
