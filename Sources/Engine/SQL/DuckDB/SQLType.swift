import RowanTables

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
        case "INTERVAL": return .duration
        case let name where name.hasPrefix("TIMESTAMP"): return .datetime
        case let name: return name.hasSuffix("INT") || name.hasSuffix("INTEGER") ? .integer : .text
        }
    }

    package var isBlob: Bool { description == "BLOB" }

    package var isFloatingPoint: Bool { description == "DOUBLE" || description == "FLOAT" }

    /// Whether it is an instant, as opposed to what a clock showed.
    package var isZoned: Bool {
        ["TIMESTAMPTZ", "TIMESTAMPTZ_NS", "TIMESTAMP WITH TIME ZONE"].contains(description)
    }

    /// How many places after the second a time or a timestamp holds.
    package var secondPlaces: Int {
        ["_S": 0, "_MS": 3, "_NS": 9].first { description.hasSuffix($0.key) }?.value ?? 6
    }

    /// How many digits a decimal holds before its point.
    package var wholeDigits: Int? {
        description.wholeMatch(of: /DECIMAL\((\d+), ?(\d+)\)/).map {
            (Int($0.1) ?? 0) - (Int($0.2) ?? 0)
        }
    }

    /// How many decimal places it holds. Nil unless it is an exact number.
    package var scale: Int? {
        columnType == .integer
            ? 0 : description.wholeMatch(of: /DECIMAL\(\d+, ?(\d+)\)/).flatMap { Int($0.1) }
    }

    /// The members of a struct. Any other type has none.
    package var fields: [(name: String, type: SQLType)] {
        guard description.hasPrefix("STRUCT("), description.hasSuffix(")") else { return [] }
        var depth = 0
        var quote = UInt8?.none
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
        if isZoned {
            return
                "(timezone('UTC', \(expression))::VARCHAR || if(isfinite(timezone('UTC', \(expression))), '+00', ''))"
        }
        // JSON is text already, and writing it anew would round its numbers.
        let isEncoded = columnType == .nested && description != "JSON"
        return isBlob ? "hex(\(expression))" : isEncoded ? "to_json(\(expression))" : expression
    }

    /// The reverse of `text(of:)`. It gives NULL for a text that is no such value.
    package func value(ofText expression: String) -> String {
        if isBlob { return "TRY(from_hex(\(expression)))" }
        return
            columnType == .nested
            ? "TRY(\(expression)::JSON::\(self))" : "TRY_CAST(\(expression) AS \(self))"
    }

    package func column(named name: String) -> Column {
        var column = Column(name: name, declaredType: columnType)
        column.storedType = description
        return column
    }
}
