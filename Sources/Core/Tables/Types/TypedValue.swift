import RowanSupport

/// What a cell's text means in its column.
package enum TypedValue: Equatable, Sendable {
    case number(ExactNumber)
    case toggle(Bool)
    case date(Timestamp)
    /// Nanoseconds since midnight.
    case time(Int)
    /// Seconds.
    case duration(ExactNumber)
    case rating(Double)
    /// As `0xRRGGBB`.
    case colour(UInt32)
    // For these, the text is the value.
    case link, image, nested
}

extension Column {
    /// Nil in a column of text, and for a cell that does not fit the type. That is shown as typed.
    package func value(of text: String) -> TypedValue? {
        type.isNumber && text.withBytes(profile.exponentCodes.contains)
            ? nil : type.value(of: text, spelling: spelling)
    }
}

extension ColumnType {
    private static let toggleWords: [String: Bool] = [
        "true": true, "false": false, "yes": true, "no": false, "y": true, "n": false, "t": true,
        "f": false,
        "on": true, "off": false, "ja": true, "nein": false, "nej": false, "nee": false,
        "oui": true, "non": false,
        "sí": true, "wahr": true, "falsch": false, "vrai": true, "faux": false, "1": true,
        "0": false,
    ]
    private static let packedToggleWords = Dictionary(
        uniqueKeysWithValues: toggleWords.map { ($0.withBytes(packed) ?? 0, $1) })
    private static let imageExtensions = [
        ".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".bmp", ".tif", ".tiff",
    ]
    /// No number, date, colour or word for a toggle is longer.
    private static let shortLimit = 80

    package func value(of text: String, spelling: Spelling) -> TypedValue? {
        switch self {
        case .text:
            return nil
        case .link:
            let start = text.prefix(8).lowercased()
            let hasScheme = ["http://", "https://", "mailto:"].contains { start.hasPrefix($0) }
            return hasScheme && !text.utf8.contains { $0 <= .space } ? .link : nil
        case .image:
            let end = text.suffix(5).lowercased()
            return Self.imageExtensions.contains(where: end.hasSuffix)
                && !text.prefix(12).contains(":") ? .image : nil
        case .nested:
            // A long cell may have been cut short for the sample.
            let isJSON =
                text.utf8.first?.opensJSON == true
                && JSONText.isOneValue(
                    ArraySlice(text.utf8.prefix(1000)), isFinal: text.utf8.count <= 1000)
            return isJSON ? .nested : nil
        case _ where text.utf8.count > Self.shortLimit:
            return nil
        case .integer, .decimal:
            return Self.number(text, spelling).map { .number($0.value) }
        case .rating:
            return Self.number(text, spelling).map(\.value.approximately).flatMap {
                (0...5).contains($0) ? .rating($0) : nil
            }
        case .toggle:
            return text.withBytes(Self.toggle).map(TypedValue.toggle)
        case .date, .datetime:
            return text.withBytes { DateParser.parse($0, spelling: spelling) }.map(TypedValue.date)
        case .time:
            return text.withBytes(TimeParser.parse).map(TypedValue.time)
        case .duration:
            return text.withBytes(DurationParser.parse).map { .duration($0.value) }
        case .colour:
            return Self.colour(text.trimmed).map(TypedValue.colour)
        }
    }

    package static func toggle(_ cell: UnsafeBufferPointer<UInt8>) -> Bool? {
        if let known = packed(cell).flatMap({ packedToggleWords[$0] }) { return known }
        return cell.isEmpty || cell.count > shortLimit
            ? nil : toggleWords[String(decoding: cell, as: UTF8.self).trimmed.lowercased()]
    }

    /// A short word in lower case as one number, which spares making a String of each cell.
    private static func packed(_ cell: UnsafeBufferPointer<UInt8>) -> UInt64? {
        cell.count < 8 ? cell.reduce(1) { $0 << 8 | UInt64($1.lowercased) } : nil
    }

    package static func number(_ text: String, _ spelling: Spelling) -> NumberParser.Number? {
        text.withBytes(spelling.number)
    }

    private static func colour(_ text: Substring) -> UInt32? {
        let digits = text.dropFirst()
        guard text.first == "#", [3, 6].contains(digits.count), digits.allSatisfy(\.isHexDigit)
        else { return nil }
        return UInt32(
            digits.count == 6 ? String(digits) : String(digits.flatMap { [$0, $0] }), radix: 16)
    }
}

extension String {
    /// The words of a column's name in lower case, split also where `camelCase` changes.
    package var nameWords: [String] {
        var spaced = ""
        for character in prefix(200) {
            if character.isUppercase, spaced.last?.isLowercase == true { spaced.append(" ") }
            spaced.append(character)
        }
        return spaced.lowercased().split { !$0.isLetter }.map(String.init)
    }
}
