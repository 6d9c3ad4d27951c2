/// Respells what OpenDocument writes in its own way.
enum OpenDocumentText {
    /// A formula such as `of:=SUM([.A1:.B2])` in Excel's syntax, without the equals sign.
    static func formula(_ text: String) -> String {
        let body = text.firstIndex(of: "=").map { text[text.index(after: $0)...] } ?? text[...]
        var result = ""
        var reference = String?.none
        var quote = Character?.none
        for character in body {
            if character == quote {
                quote = nil
            } else if quote == nil, character == (reference == nil ? "\"" : "'") {
                quote = character
            }
            if quote == nil, character == "[" {
                reference = ""
            } else if quote == nil, character == "]" {
                result += reference.take().map(range) ?? ""
            } else if reference != nil {
                reference?.append(character)
            } else {
                result.append(character)
            }
        }
        return result
    }

    /// An address such as `$Sheet1.A1:.B2` in Excel's syntax.
    static func range(_ text: String) -> String {
        var isQuoted = false
        let corners = text.split { character in
            if character == "'" { isQuoted.toggle() }
            return character == ":" && !isQuoted
        }
        var sheets = [Substring]()
        var cells = [Substring]()
        for corner in corners {
            guard let dot = corner.lastIndex(of: ".") else { return text }
            let sheet = corner[..<dot].drop { $0 == "$" }
            if !sheet.isEmpty, sheet != sheets.last { sheets.append(sheet) }
            cells.append(corner[dot...].dropFirst())
        }
        let place =
            text.contains("'#")
            ? "[1]"
            : sheets.count > 1
                ? "'"
                    + sheets.map { $0.first == "'" ? $0.dropFirst().dropLast() : $0 }.joined(
                        separator: ":") + "'" : String(sheets.first ?? "")
        return (place.isEmpty ? "" : place + "!") + cells.joined(separator: ":")
    }

    /// Whether it is how a spreadsheet shows an error in some language: `#DIV/0!`, `#NV` or `Err:502`.
    static func isError(_ shown: [UInt8]) -> Bool {
        guard shown.count < 40,
            shown.first == UInt8(ascii: "#") || shown.dropLast(3).last == UInt8(ascii: ":")
        else { return false }
        return String(decoding: shown, as: UTF8.self).wholeMatch(
            of: /#[¡¿]?\p{Lu}[\p{Lu}\d\/.]+[!?]?|\p{L}+ ?:\d{3}/) != nil
    }

    /// A duration such as `PT10H30M00S` as `10:30:00`.
    static func time(_ text: String) -> String {
        var seconds = 0.0
        var digits = ""
        for character in text {
            guard let unit = ["D": 86_400.0, "H": 3600, "M": 60, "S": 1][character] else {
                if character.isNumber || character == "." { digits.append(character) }
                continue
            }
            seconds += (Double(exchange(&digits, with: "")) ?? 0) * unit
        }
        guard seconds < 1e12, text.contains("P") else { return text }
        return DateSystem.duration(
            milliseconds: Int((seconds * 1000).rounded()) * (text.hasPrefix("-") ? -1 : 1))
    }

    /// It has a time of day if the cell or its format has.
    static func date(_ text: String, in format: NumberFormat) -> String {
        let midnight = "T00:00:00"
        if text.utf8.count == 10 { return format.kind == .dateTime ? text + midnight : text }
        if format.kind == .date, text.hasSuffix(midnight) {
            return String(text.dropLast(midnight.count))
        }
        return text
    }
}
