import RowanSupport

/// Turns OpenDocument's number styles, which are lists of elements, into a spreadsheet's format codes.
struct OpenDocumentCodes {
    private(set) var byStyle: [String: String] = [:]
    private(set) var timeStyles = Set<String>()

    /// The style that is being read: the sections that it takes from others, and its own.
    private var style: (name: String, others: String, own: String)?
    private var isElapsed = false
    private var literal: [UInt8]?

    mutating func take(_ name: XMLName, _ attributes: XMLAttributes) {
        let isLong = attributes["style"] == "long"
        switch name {
        case "number-style", "date-style", "currency-style", "percentage-style", "time-style":
            style = (attributes["name"] ?? "", "", "")
            isElapsed = attributes["truncate-on-overflow"] == "false"
            if "time-style" ~= name { timeStyles.insert(attributes["name"] ?? "") }
        case "number", "scientific-number":
            guard let places = attributes.number("decimal-places") else { return add("General") }
            add(
                (attributes["grouping"] == "true" ? "#,##" : "#")
                    + zeros(attributes.number("min-integer-digits") ?? 0)
                    + (places > 0 ? "." + zeros(places) : ""))
            let scientific = "0." + zeros(places) + "E+00"
            if "scientific-number" ~= name { style?.own = scientific }
        case "fraction": add("# ??/??")
        case "year": add(isLong ? "yyyy" : "yy")
        case "month": add((attributes["textual"] == "true" ? "mm" : "") + (isLong ? "mm" : "m"))
        case "day": add(isLong ? "dd" : "d")
        case "day-of-week": add(isLong ? "dddd" : "ddd")
        case "hours": add(isElapsed ? "[h]" : isLong ? "hh" : "h")
        case "minutes": add("mm")
        case "seconds": add("ss")
        case "am-pm": add("AM/PM")
        case "text", "currency-symbol": literal = []
        case "map":
            style?.others +=
                attributes["apply-style-name"].flatMap { byStyle[$0] }.map { $0 + ";" } ?? ""
        default: break
        }
    }

    mutating func take(text: UnsafeBufferPointer<UInt8>) {
        if literal?.count ?? 0 < 100 { literal? += text }
    }

    mutating func end(_ name: XMLName) {
        if let text = literal.take().map({ String(decoding: $0, as: UTF8.self) }) {
            add(text.map { $0 == "%" ? "%" : "\\\($0)" }.joined())
        } else if let ended = style, name.local.hasSuffix("-style") {
            byStyle[ended.name] =
                ended.own == "General" || ended.others.count + ended.own.count > 255
                ? "" : ended.others + ended.own
            style = nil
        }
    }

    private mutating func add(_ code: String) {
        if style?.own.utf8.count ?? 0 < 300 { style?.own += code }
    }
    private func zeros(_ count: Int) -> String { String(repeating: "0", count: min(count, 30)) }
}
