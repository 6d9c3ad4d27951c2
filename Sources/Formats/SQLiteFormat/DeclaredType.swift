import RowanTables

/// A column's type as its table declares it, and what SQLite makes of that.
struct DeclaredType: Sendable {
    /// What SQLite converts a value to as it stores it.
    enum Affinity {
        case integer, text, none, real, numeric
    }

    let affinity: Affinity
    private let name: String

    /// The rules are those of SQLite's manual, in their order.
    init(_ declared: String, isStrict: Bool = false) {
        let name = declared.uppercased()
        self.name = name
        affinity =
            if name.contains("INT") {
                .integer
            } else if ["CHAR", "CLOB", "TEXT"].contains(where: name.contains) {
                .text
            } else if name.isEmpty || name.contains("BLOB") || name == "ANY" && isStrict {
                .none
            } else if ["REAL", "FLOA", "DOUB"].contains(where: name.contains) {
                .real
            } else {
                .numeric
            }
    }

    var isBlob: Bool { affinity == .none && name.contains("BLOB") }
    var isBoolean: Bool { name.hasPrefix("BOOL") }

    /// Whether it is meant for numbers. SQLite also converts them in a STRING, an ENUM or a POINT.
    var isNumber: Bool {
        affinity == .real || affinity == .integer && !name.contains("POINT") || isBoolean
            || affinity == .numeric && ["NUM", "DEC", "MONEY"].contains(where: name.hasPrefix)
    }

    /// Whether an empty text is no value of it.
    var excludesEmptyText: Bool {
        isNumber || isBlob
            || affinity == .numeric && ["DATE", "TIME"].contains(where: name.contains)
    }

    var hint: ColumnType? {
        if isBoolean { return .toggle }
        if affinity == .text { return .text }
        return isNumber ? (affinity == .real ? .decimal : .integer) : nil
    }
}
