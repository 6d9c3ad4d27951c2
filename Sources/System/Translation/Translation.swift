import CIntl

private let domain = "rowan"

/// A text in the user's language. Each `%s` stands for the next value, and `%2$s` for the second.
package func tr(_ message: String, _ values: Any...) -> String {
    // With no translation, gettext hands back the very pointer that it was given.
    fill(message.withCString { String(cString: dgettext(domain, $0)) }, with: values)
}

/// The same, in the form that the language has for so many.
package func trn(_ one: String, _ many: String, count: Int, _ values: Any...) -> String {
    let text = one.withCString { one in
        many.withCString { String(cString: dngettext(domain, one, $0, count.magnitude)) }
    }
    return fill(text, with: values)
}

/// Until the program has also set its locale, as GTK does, every text stays English.
package func loadTranslations(from folder: UnsafePointer<CChar>) {
    bindtextdomain(domain, folder)
    bind_textdomain_codeset(domain, "UTF-8")
}

/// A value is never taken for a format, and a translator's mistake only shows as it is.
func fill(_ format: String, with values: [Any]) -> String {
    guard !values.isEmpty else { return format }
    let parts = format.unicodeScalars.split(separator: "%", omittingEmptySubsequences: false)
    var next = 0
    return parts.dropFirst().reduce(String(parts[0])) { text, part in
        let isNumbered = part.dropFirst().starts(with: "$s".unicodeScalars)
        let index =
            isNumbered ? Int(String(part.prefix(1))).map { $0 - 1 } : part.first == "s" ? next : nil
        guard let index, values.indices.contains(index) else { return text + "%" + String(part) }
        next += 1
        return text + "\(values[index])" + String(part.dropFirst(isNumbered ? 3 : 1))
    }
}
