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
        var bytes = Array(plain.utf8)
        let start = bytes.prefix { $0 == UInt8(ascii: "-") }.count
        var end = bytes.firstIndex(of: .period) ?? bytes.count
        guard bytes[start..<end].allSatisfy(\.isDigit),
            bytes.dropFirst(end + 1).allSatisfy(\.isDigit)
        else { return plain }
        if end < bytes.count { bytes.replaceSubrange(end...end, with: decimalMark.utf8) }
        var lengths = groups[...]
        while let length = lengths.popFirst() ?? groups.last, length > 0, end - start > length {
            end -= length
            bytes.insert(contentsOf: thousandsMark.utf8, at: end)
        }
        return String(decoding: bytes, as: UTF8.self)
    }
}

extension NumberStyle {
    /// One of the two ways in which files write numbers.
    package init(hasDecimalComma: Bool) {
        self.init(
            decimalMark: hasDecimalComma ? "," : ".", thousandsMark: hasDecimalComma ? "." : ",")
    }
}
