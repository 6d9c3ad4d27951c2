/// How a query holds a cell that says more than its value does: one that does not fit its column, a code such as 007
/// among numbers, or a time with an offset.
///
/// All the cells of its column are then structs of the value and of any such text. A struct can be selected, grouped
/// and renamed whole, and cannot be mistaken for either part. Wherever the query needs one part, a macro picks it.
enum PairedCell {
    /// What a query does with a cell.
    enum Use: String, CaseIterable {
        /// It selects, groups or counts it.
        case whole
        /// It calculates with it, or puts it in order.
        case value
        case text
        /// It asks whether it equals another.
        case key
        /// It asks for its day or its hour, which are those that the cell shows.
        case clock

        var macroName: String { "rowan_\(rawValue)" }
    }

    static let valueName = "rowan value"
    private static let textName = "rowan text"
    private static let valueField = SQLText.identifier(valueName)
    private static let textField = SQLText.identifier(textName)

    /// The macros that make a pair from another value, or from a text.
    static let valuePairing = "rowan_pair_of_value"
    static let textPairing = "rowan_pair_of_text"

    static func expression(value: String, text: String) -> String {
        "if(\(value) IS NULL AND \(text) IS NULL, NULL, struct_pack(\(valueField) := \(value), \(textField) := \(text)))"
    }

    /// Nil unless `type` is that of a pair.
    static func valueType(in type: SQLType) -> SQLType? {
        type.fields.map(\.name) == [valueName, textName] ? type.fields[0].type : nil
    }

    /// The expression for the text of a pair, as a result shows it.
    static func text(of pair: String, valueType: SQLType) -> String {
        "coalesce((\(pair)).\(textField), (\(valueType.text(of: "(\(pair)).\(valueField)")))::VARCHAR)"
    }

    /// The statements that define the macros, for pairs of these types of value. Any other argument passes through, so
    /// a name that has come to mean something else is safe.
    static func macros(for valueTypes: [SQLType]) -> [String] {
        let types = Set(valueTypes.map(\.description)).sorted().map(SQLType.init)
        return Use.allCases.filter { $0 != .whole }.map { use in
            let overloads = types.map {
                "(x STRUCT(\(valueField) \($0), \(textField) VARCHAR)) AS \(part(for: use, of: $0))"
            }
            return "CREATE MACRO \(use.macroName)"
                + (overloads + ["(x) AS \(use == .key ? key("x::VARCHAR") : "x")"]).joined(
                    separator: ", ")
        } + [
            "CREATE MACRO \(valuePairing)(x) AS \(expression(value: "x", text: "NULL::VARCHAR"))",
            "CREATE MACRO \(textPairing)(x) AS \(expression(value: "NULL", text: "x::VARCHAR"))",
        ]
    }

    private static func part(for use: Use, of type: SQLType) -> String {
        let value = "(x).\(valueField)"
        let text = "(x).\(textField)"
        switch use {
        case .text: return Self.text(of: "x", valueType: type)
        case .key:
            return key(
                type.isZoned
                    ? "coalesce(\(value)::VARCHAR, \(text))"
                    : "coalesce(\(text), \(value)::VARCHAR)")
        case .clock where type.isZoned:
            let local = type.secondPlaces == 9 ? "TIMESTAMP_NS" : "TIMESTAMP"
            return
                "if(\(text) IS NULL OR \(value) IS NULL, timezone('UTC', \(value)), \(text)[:-7]::\(local))"
        case .whole, .value, .clock: return value
        }
    }

    /// A text that is the same for 1.5 and 1.50, and not for 007 and 7.
    private static func key(_ text: String) -> String {
        #"regexp_replace(\#(SQLText.trimmed(text)), '^(-?\d+)\.0+$|^(-?\d+\.\d*[1-9])0+$', '\1\2')"#
    }
}
