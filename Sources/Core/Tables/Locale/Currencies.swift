import CLocaleData

/// Tells whether the word beside a number names a currency.
enum Currencies {
    private static let codes = Set(LocaleData.collect(locale_data_visit_currency_codes).map(\.text))

    /// Gathering them opens every locale, so they are asked for last.
    private static let localSymbols = Set(
        LocaleData.locales.filter { $0.contains("_") }.flatMap { locale in
            LocaleData.collect { locale_data_visit_currency_symbol(locale, $0, $1) }.map {
                plain($0.text)
            }
        })

    /// A short word may as well be part of a code, as in "MT12" or "Q 4". Such a one counts only if it
    /// `isApart` from the number, or the number `isWrittenAsMoney`, with a fraction or thousands marks.
    static func isCurrency(_ word: String, isApart: Bool, isWrittenAsMoney: Bool) -> Bool {
        let word = plain(word)
        // As in "€", "US$" and "$A".
        if word.count <= 4, word.count(where: \.isCurrencySymbol) == 1,
            word.allSatisfy({ $0.isCurrencySymbol || $0.isASCII && $0.isUppercase })
        {
            return true
        }
        if word.utf8.count == 3, word.allSatisfy(\.isUppercase), codes.contains(word) {
            return true
        }
        let isLikely = isWrittenAsMoney || !word.allSatisfy(\.isASCII) || isApart && word.count == 2
        return isLikely && word.count <= 4
            && (word == "円" || word == "元" || word == "Fr" || localSymbols.contains(word))
    }

    private static func plain(_ symbol: String) -> String {
        String(
            String.UnicodeScalarView(
                symbol.unicodeScalars.filter {
                    $0 != "." && !$0.properties.isWhitespace && !$0.properties.isBidiControl
                }))
    }
}
