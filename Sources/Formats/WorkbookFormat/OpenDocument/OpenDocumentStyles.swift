/// What an OpenDocument file's styles say about reading it: which sheets are hidden, and how numbers are shown.
struct OpenDocumentStyles {
    private(set) var hiddenSheetStyles = Set<String>()
    private var formats: [String: NumberFormat] = [:]
    private var cellStyles: [String: (format: String?, parent: String?)] = [:]
    private var current = ""
    /// The same formats as a spreadsheet's codes.
    private var codes = OpenDocumentCodes()

    /// Hears of each element outside the sheets.
    mutating func take(_ name: XMLName, _ attributes: XMLAttributes) {
        guard formats.count + cellStyles.count + hiddenSheetStyles.count < 1_000_000 else { return }
        codes.take(name, attributes)
        switch name {
        case "style":
            current = attributes["name"] ?? ""
            cellStyles[current] = (attributes["data-style-name"], attributes["parent-style-name"])
        case "number-style", "date-style":
            current = attributes["name"] ?? ""
            formats[current] = NumberFormat(kind: "date-style" ~= name ? .date : .number)
        case "currency-style", "percentage-style", "time-style", "boolean-style", "text-style":
            current = ""
        case "table-properties" where attributes["display"] == "false":
            hiddenSheetStyles.insert(current)
        case "number":
            formats[current]?.width = min(attributes.number("min-integer-digits") ?? 0, 255)
        case "map":
            guard let format = attributes["apply-style-name"].flatMap({ formats[$0] }),
                format.sections.isEmpty,
                let section = NumberFormat.Section(
                    condition: (attributes["condition"] ?? "").trimmingPrefix("value()"),
                    format: format),
                formats[current]?.sections.count ?? 0 < 3
            else { return }
            formats[current]?.sections.append(section)
        case "hours" where formats[current]?.kind == .date: formats[current]?.kind = .dateTime
        default: break
        }
    }

    mutating func take(text: UnsafeBufferPointer<UInt8>) { codes.take(text: text) }
    mutating func end(_ name: XMLName) { codes.end(name) }

    func format(ofStyle name: String?) -> NumberFormat {
        let inherited = sequence(first: name ?? "Default") { cellStyles[$0]?.parent }.prefix(20)
        guard let own = inherited.lazy.compactMap({ cellStyles[$0]?.format }).first else {
            return NumberFormat()
        }
        var format =
            formats[own] ?? NumberFormat(kind: codes.timeStyles.contains(own) ? .time : .number)
        format.code = codes.byStyle[own] ?? ""
        return format
    }
}
