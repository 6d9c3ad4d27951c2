/// What a page that Excel wrote says of its cells' values, beside the text that it shows.
struct PageStyles {
    var dates = DateSystem.from1900
    /// By the name of the class.
    private var formats: [String: NumberFormat] = [:]

    /// Notes the number formats in a style sheet.
    mutating func read(_ sheet: [UInt8]) {
        for rule in sheet.split(separator: UInt8(ascii: "}")) {
            guard let brace = rule.firstIndex(of: UInt8(ascii: "{")),
                let dot = rule[..<brace].lastIndex(of: .period),
                let format = Self.format(in: rule[brace...])
            else { continue }
            let name = rule[(dot + 1)..<brace].prefix { $0 > .space }
            formats[String(decoding: name, as: UTF8.self)] = format
        }
    }

    /// The value of a cell that shows a text. `isText` is false if the page says that it is something else.
    func value(shown: String, _ attributes: [String: String]) -> (text: String, isText: Bool) {
        guard !attributes.isEmpty else { return (shown, true) }
        if let text = attributes["x:str"], !text.isEmpty {
            // An apostrophe that is not shown only marks the rest as text.
            return (text.first == "'" && shown.first != "'" ? String(text.dropFirst()) : text, true)
        }
        if let word = attributes["x:bool"] ?? attributes["x:err"], !word.isEmpty {
            return (word, false)
        }
        guard let number = attributes["x:num"].flatMap({ Double($0) }), number.isFinite else {
            return (shown, true)
        }
        let format =
            attributes["style"].flatMap { Self.format(in: Array($0.utf8)[...]) }
            ?? attributes["class"].flatMap { formats[$0] }
        if format == nil {
            // The format is in another file, so only the text can tell a code or a date from a number.
            if shown.utf8.allSatisfy(\.isDigit), Double(shown) == number { return (shown, false) }
            guard Self.isRounding(shown, of: number) else { return (shown, true) }
        }
        let isResult = attributes["x:fmla"] != nil
        return ((format ?? NumberFormat()).text(for: number, in: dates, isResult: isResult), false)
    }

    /// Whether a text has the digits of a number, to any number of places, or no digits at all.
    private static func isRounding(_ text: String, of number: Double) -> Bool {
        let digits = String(decoding: text.utf8.filter(\.isDigit), as: UTF8.self)
        guard let shown = Double(digits) else { return true }
        return !text.contains(":")
            && sequence(first: number.magnitude) { $0 * 10 }.prefix(digits.count + 3).contains {
                abs($0 - shown) <= 0.5001
            }
    }

    private static func format(in declarations: ArraySlice<UInt8>) -> NumberFormat? {
        guard let key = declarations.range(ofText: "mso-number-format:") else { return nil }
        var rest = declarations[key.upperBound...].drop { $0 <= .space }
        let isQuoted = rest.first == .doubleQuote || rest.first == .singleQuote
        let closer = isQuoted ? rest.removeFirst() : .semicolon
        var code: [UInt8] = []
        while let byte = rest.popFirst(), byte != closer {
            guard byte == .backslash else {
                code.append(byte)
                continue
            }
            let digits = rest.prefix(4).compactMap(\.hexadecimalValue)
            let scalar = Unicode.Scalar(digits.reduce(UInt32(0)) { $0 << 4 | UInt32($1) })
            code += digits.count == 4 ? Array((scalar ?? " ").utf8) : Array(rest.prefix(1))
            rest = rest.dropFirst(digits.count == 4 ? 4 : 1)
        }
        return NumberFormat(nameOrCode: String(String(decoding: code, as: UTF8.self).trimmed))
    }
}
