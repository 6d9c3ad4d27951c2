import Glibc

/// How numbers are written for the user to read.
package struct NumberStyle: Equatable, Sendable {
    /// That of the program's locale. The C locale has no mark for thousands, and gets a comma.
    package static let current: NumberStyle = {
        let name = setlocale(LC_NUMERIC, nil).map { String(cString: $0) } ?? "C"
        guard name != "POSIX", name.split(separator: ".").first != "C",
            let rules = localeconv()?.pointee
        else { return NumberStyle() }
        return NumberStyle(
            decimalMark: String(cString: rules.decimal_point),
            thousandsMark: String(cString: rules.thousands_sep),
            groups: UnsafeBufferPointer(start: rules.grouping, count: strlen(rules.grouping)).map {
                Int($0)
            })
    }()

    package private(set) var decimalMark: String = "."
    var thousandsMark = ","
    /// The lengths of the groups of digits, from the right. The last one repeats.
    var groups = [3]

    /// The same style with no marks between thousands, which other programs read more surely.
    package var ungrouped: NumberStyle { NumberStyle(decimalMark: decimalMark, groups: []) }

    /// Spells a plain number, such as `-1234.50`. Any other text stays as it is.
    package func spell(_ plain: String) -> String {
        let sign = plain.prefix { $0 == "-" }
        let parts = plain.dropFirst(sign.count).split(
            separator: ".", omittingEmptySubsequences: false)
        guard parts.count <= 2, parts.allSatisfy({ $0.utf8.allSatisfy(\.isDigit) }) else {
            return plain
        }
        var whole = parts[0]
        var pieces: [Substring] = []
        while let length = groups.dropFirst(pieces.count).first ?? groups.last, length > 0,
            whole.count > length
        {
            pieces.append(whole.suffix(length))
            whole.removeLast(length)
        }
        return sign + (pieces + [whole]).reversed().joined(separator: thousandsMark)
            + (parts.count > 1 ? decimalMark + parts[1] : "")
    }
}

extension NumberStyle {
    /// One of the two ways in which files write numbers.
    package init(hasDecimalComma: Bool) {
        self.init(
            decimalMark: hasDecimalComma ? "," : ".", thousandsMark: hasDecimalComma ? "." : ",")
    }
}
