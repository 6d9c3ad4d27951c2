/// Scores how unlike writing a reading of some bytes is: 0 for ordinary words, 1 or more for noise.
/// Only the characters outside ASCII count, since every candidate agrees on the rest.
enum TextOddness {
    private enum Script {
        case latin, greek, cyrillic, hebrew, arabic, thai, eastAsian
    }

    /// The accented letters of each language. A wrong code page mixes several.
    private static let alphabets: [Set<Character>] = [
        "àâæçéèêëîïôœùûü", "äöüßé", "áéíóúñüºª", "ãõáàâçéêíóôúºª", "àèéìòù", "àçèéíïòóúü", "åäöé",
        "æøåé", "áðéíóúýþæö",
        "ąćęłńóśźż", "áčďéěíňóřšťúůýž", "áäčďéíĺľňóôŕšťúýž", "áéíóöőúüű", "ăâîşţ", "čćđšž",
        "çğıiöşüâî", "ąčęėįšųūž",
        "āčēģīķļņšūž", "äöõüšž",
    ].map(Set.init)
    private static let everydaySymbols = Set("€£¥¢°±×÷©®™§µ²³¼½¾·•…–—‘’“”„«»¡¿´№\u{A0}")
    /// The commonest letters, which make up over half of any text in their script.
    private static let commonLetters: [Script: Set<Character>] = [
        .cyrillic: Set("оеаинтсрвлкмі"), .greek: Set("αοιετσνηυρκςάίέόή"),
        .hebrew: Set("יוהלמארבתש"), .arabic: Set("اليمونربتةد"),
        .thai: Set("านรอกเงมยวดลสท"),
    ]
    /// The first bytes of the characters in everyday use.
    private static let everydayLeadBytes: [String: [ClosedRange<UInt8>]] = [
        "CP932": [0x81...0x83, 0x88...0x98], "EUC-JP": [0xA1...0xA5, 0xB0...0xCF],
        "GB18030": [0xA1...0xA3, 0xB0...0xD7],
        "CP949": [0xA1...0xA3, 0xB0...0xC8], "BIG5": [0xA1...0xC6],
    ]

    static func of(_ text: String, bytes: [UInt8], encoding: String) -> Double {
        let characters = text.unicodeScalars.map(Character.init)
        let places = characters.indices.filter { !characters[$0].isASCII }
        guard !places.isEmpty else { return 0 }
        let local = places.reduce(0.0) { sum, place in
            let before = place > 0 ? characters[place - 1] : " "
            return sum
                + oddness(
                    of: characters[place], between: before,
                    and: place + 1 < characters.count ? characters[place + 1] : " ")
        }
        let letters = places.map { characters[$0] }.filter(\.isLetter).compactMap {
            $0.lowercased().unicodeScalars.first.map(Character.init)
        }
        let rare =
            everydayLeadBytes[encoding].map {
                rareShare(
                    of: bytes, everyday: $0, hasHighTrails: !["CP932", "BIG5"].contains(encoding))
            } ?? 0
        // Portuguese has õ only before e, and Estonian has no acute accents: this is Hungarian ő.
        let isFalsePortuguese =
            letters.contains(where: "áéíó".contains)
            && places.contains {
                characters[$0] == "õ" && characters[$0...].dropFirst().first != "e"
            }
        return (isFalsePortuguese ? 0.2 : 0) + local / Double(places.count) + strayShare(
            of: letters) * Double(letters.count)
            / Double(places.count) + rare * 0.6
    }

    private static func oddness(
        of character: Character, between before: Character, and after: Character
    ) -> Double {
        let value = character.unicodeScalars.first?.value ?? 0
        if value == 0xFFFD || (0x80...0x9F).contains(value) || (0xE000...0xF8FF).contains(value) {
            return 4
        }
        // Half-width kana are what any high byte is in Shift JIS.
        if (0xFF61...0xFF9F).contains(value) { return before.isASCII && after.isASCII ? 1.2 : 0.15 }
        guard let script = script(of: character) else {
            guard everydaySymbols.contains(character) else { return 1 }
            let isInWord = before.isLetter && after.isLetter && !"’´–—·\u{A0}".contains(character)
            let touchesWord =
                after.isLetter && "£¥¢³¼½¾±©".contains(character)
                || before.isLetter && "£¥¢¼½¾±¿¡".contains(character)
            let isAmongSymbols = [before, after].contains {
                !$0.isASCII && !$0.isLetter && !$0.isWhitespace
            }
            return isInWord || touchesWord
                ? 1 : isAmongSymbols && !"€£“”…’".contains(character) ? 0.6 : 0
        }
        let mixesScripts = [before, after].contains { $0.isLetter && self.script(of: $0) != script }
        let isCaseOdd = before.isLowercase && character.isUppercase
        let isAllAccents = script == .latin && !before.isASCII && !after.isASCII
        let isMisplacedFinal = "ςךםןףץ".contains(character) && after.isLetter
        // No Western language puts a cedilla between consonants.
        if character == "ç",
            [before, after].allSatisfy({ $0.isASCII && $0.isLetter && !"aeiouy".contains($0) })
        {
            return 0.8
        }
        let isAlone = !before.isLetter && !after.isLetter
        return (mixesScripts ? (script == .eastAsian ? 0.5 : 1) : 0)
            + (isCaseOdd || isMisplacedFinal ? 1 : 0) + (isAllAccents ? 0.8 : 0)
            + (isAlone ? 0.1 : 0)
    }

    /// How far the letters are from being those of one language.
    private static func strayShare(of letters: [Character]) -> Double {
        guard let script = letters.first.flatMap(script) else { return 0 }
        if let common = commonLetters[script] {
            return max(
                0.55 - Double(letters.count(where: common.contains)) / Double(letters.count), 0)
        }
        guard script == .latin else { return 0 }
        let fitting = alphabets.map { letters.count(where: $0.contains) }.max() ?? 0
        // A list of names from several countries is no rarity, so this weighs little.
        // Turkish read as Western looks like Icelandic with none of its commonest accents.
        let isFalseIcelandic =
            letters.contains(where: "þýð".contains)
            && !letters.contains(where: "áéíóúæěčřšž".contains)
        return 0.5 * (1 - Double(fitting) / Double(letters.count)) + (isFalseIcelandic ? 0.2 : 0)
    }

    private static func rareShare(
        of bytes: [UInt8], everyday: [ClosedRange<UInt8>], hasHighTrails: Bool
    ) -> Double {
        var total = 0
        var rare = 0
        var rest = bytes[...]
        while let lead = rest.popFirst() {
            guard lead >= 0x80, let trail = rest.popFirst() else { continue }
            total += 1
            if !everyday.contains(where: { $0.contains(lead) }) || hasHighTrails && trail < 0xA1 {
                rare += 1
            }
        }
        return Double(rare) / Double(max(total, 1))
    }

    private static func script(of character: Character) -> Script? {
        switch character.unicodeScalars.first?.value ?? 0 {
        case 0xB5, 0x192: nil
        case 0..<0x250: character.isLetter ? .latin : nil
        case 0x386..<0x400: .greek
        case 0x400..<0x530: .cyrillic
        case 0x5D0..<0x5EB: .hebrew
        case 0x600..<0x700: .arabic
        case 0xE00..<0xE80: .thai
        case 0x3000..<0x3100, 0x4E00..<0xA000, 0xAC00..<0xD7B0, 0xFF00..<0xFFF0: .eastAsian
        default: nil
        }
    }
}
