/// How a query holds a cell that says more than its value does: one that does not fit its column, a code such as 007
/// among numbers, a time with an offset, or a text that is read as another column's type.
///
/// All the cells of its column are then structs of the value, of any such text and of the offset. A struct can be
/// selected, grouped and renamed whole, and cannot be mistaken for a part. Wherever the query needs one, a macro picks it.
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
        /// It asks whether it is a misfit or a code, which equals no value.
        case oddness
        /// It asks for its day or its hour, which are those that the cell shows.
        case clock

        /// The macro that takes a pair.
        func macroName(isZoned: Bool) -> String { "rowan_\(rawValue)\(isZoned ? "_zoned" : "")" }

        /// The macro that takes any column, pair or not. It is for a star, whose columns differ.
        var starMacroName: String { "rowan_\(rawValue)_of_any" }
    }

    static let valueName = "rowan value"
    private static let textName = "rowan text"
    private static let offsetName = "rowan offset"
    private static let valueField = SQLText.identifier(valueName)
    private static let textField = SQLText.identifier(textName)
    private static let offsetField = SQLText.identifier(offsetName)

    /// The macros that make a pair from another value, from a time in the user's own zone, or from a text.
    static let valuePairing = "rowan_pair_of_value"
    static let instantPairing = "rowan_pair_of_instant"
    static let textPairing = "rowan_pair_of_text"
    /// The macro that gives the key of what is no pair.
    static let plainKey = "rowan_plain_key"
    /// The macro that gives a pair as it is, or NULL for a misfit.
    static let fitting = "rowan_fitting"
    /// The macro that adds an interval to a time on its own clock.
    static let shifting = "rowan_shifted"

    static func expression(value: String, text: String, offset: String = "to_days(0)") -> String {
        let fields =
            "\(valueField) := \(value), \(textField) := \(text), \(offsetField) := \(offset)"
        return "if(\(value) IS NULL AND \(text) IS NULL, NULL, struct_pack(\(fields)))"
    }

    /// An offset as a pair holds it: an interval of a day for each minute. Unless it `counts`, as many hours are taken
    /// off again. To DuckDB all offsets are then equal, and so one instant is one group however it is written.
    static func offset(minutes: String, counts: Bool) -> String {
        "(to_days(\(minutes))" + (counts ? ")" : " - to_hours(24 * (\(minutes))))")
    }

    /// Nil unless `type` is that of a pair.
    static func valueType(in type: SQLType) -> SQLType? {
        type.fields.map(\.name) == [valueName, textName, offsetName] ? type.fields[0].type : nil
    }

    /// The expression for the text of a pair, as a result shows it.
    static func text(of pair: String, isZoned: Bool) -> String {
        guard isZoned else {
            return "coalesce((\(pair)).\(textField), (\(pair)).\(valueField)::VARCHAR)"
        }
        let minutes = minutes(of: pair)
        let zone = """
            CASE WHEN isinf(\(clock(of: pair))) THEN '' WHEN \(minutes) = 0 THEN '+00' \
            ELSE printf('%s%02d:%02d', if(\(minutes) < 0, '-', '+'), abs(\(minutes)) // 60, abs(\(minutes)) % 60) END
            """
        return "coalesce((\(pair)).\(textField), \(clock(of: pair))::VARCHAR || \(zone))"
    }

    /// The statements that define the macros, for a query with these columns of pairs.
    static func macros(for columns: [QueriedColumn]) -> [String] {
        let types = Set(columns.map(\.type.description)).sorted().map(SQLType.init)
        // Where numbers are padded, a text that starts with a zero is no code.
        let hasCodes = !columns.contains {
            $0.isSpelled && ($0.reading ?? $0.column).profile.padsNumbers
        }
        let parts = Use.allCases.filter { $0 != .whole }.flatMap { use in
            let overloads = types.map {
                "(x STRUCT(\(valueField) \($0), \(textField) VARCHAR, \(offsetField) INTERVAL)) AS "
                    + part(for: use, isZoned: $0.isZoned, hasCodes: hasCodes)
            }
            let plain = use == .key ? key("x::VARCHAR") : use == .oddness ? "false" : "x"
            return [use.starMacroName + (overloads + ["(x) AS \(plain)"]).joined(separator: ", ")]
                + [false, true].map {
                    "\(use.macroName(isZoned: $0))(x) AS \(part(for: use, isZoned: $0, hasCodes: hasCodes))"
                }
        }
        let ownOffset = offset(minutes: "datepart('timezone', x::TIMESTAMPTZ) // 60", counts: false)
        let shifted = "timezone('UTC', \(clock(of: "x")) + y - to_minutes(\(minutes(of: "x"))))"
        let noText = "NULL::VARCHAR"
        return
            (parts + [
                "\(valuePairing)(x) AS \(expression(value: "x", text: noText))",
                "\(instantPairing)(x) AS \(expression(value: "x::TIMESTAMPTZ", text: noText, offset: ownOffset))",
                "\(textPairing)(x) AS \(expression(value: "NULL", text: "x::VARCHAR"))",
                "\(plainKey)(x) AS \(key("x::VARCHAR"))",
                "\(fitting)(x) AS if((x).\(valueField) IS NULL, NULL, x)",
                "\(shifting)(x, y) AS \(expression(value: shifted, text: noText, offset: "(x).\(offsetField)"))",
            ]).map { "CREATE MACRO " + $0 }
    }

    private static func minutes(of pair: String) -> String {
        "datepart('day', (\(pair)).\(offsetField))"
    }

    private static func clock(of pair: String) -> String {
        "(timezone('UTC', (\(pair)).\(valueField)) + to_minutes(\(minutes(of: pair))))"
    }

    private static func part(for use: Use, isZoned: Bool, hasCodes: Bool) -> String {
        let value = "(x).\(valueField)"
        let text = "(x).\(textField)"
        let isCode = hasCodes ? #"regexp_full_match(\#(text), '\s*0\d+\s*')"# : "false"
        let isOdd = "(\(text) IS NOT NULL AND (\(value) IS NULL OR \(isCode)))"
        switch use {
        case .text: return Self.text(of: "x", isZoned: isZoned)
        case .key:
            return key(
                "if(\(isOdd), \(text), \(isZoned ? "timezone('UTC', \(value))" : value)::VARCHAR)")
        case .oddness: return isOdd
        case .clock where isZoned: return clock(of: "x")
        case .whole, .value, .clock: return value
        }
    }

    /// A text that is the same for 0.5, .5 and 0.50, and for a day and its midnight, but not for 007 and 7.
    private static func key(_ text: String) -> String {
        let pattern =
            #"^(-?)(?:0?(\.\d*[1-9])0*|(\d+\.\d*[1-9])0+|(\d+)\.0+|(\d+-\d+-\d+) 00:00:00)$"#
        return
            #"regexp_replace(regexp_replace(\#(SQLText.trimmed(text)), '^\.0+$', '0'), '\#(pattern)', '\1\2\3\4\5')"#
    }
}
