import Translation

extension Filter.Test {
    /// What it asks of a cell, to follow the name of its column.
    package var wording: String {
        func quoted(_ text: String) -> String {
            text.isEmpty ? tr("empty") : "“\(text.excerpt(limit: 40))”"
        }
        switch self {
        case .compares(let comparison, let value):
            let sign =
                [.notEqual: "≠", .atMost: "≤", .atLeast: "≥"][comparison] ?? comparison.rawValue
            return sign + " " + (value.isEmpty ? tr("empty") : value.excerpt(limit: 40))
        case .contains(let text): return tr("contains %s", quoted(text))
        case .starts(let text): return tr("starts with %s", quoted(text))
        case .ends(let text): return tr("ends with %s", quoted(text))
        case .lacks(let text): return tr("does not contain %s", quoted(text))
        case .isBetween(let start, let end):
            return lastDays.map {
                trn("is in the last %s day", "is in the last %s days", count: $0, $0.grouped)
            } ?? tr("from %s to %s", start.excerpt(limit: 40), end.excerpt(limit: 40))
        case .matches(let text): return tr("matches %s", quoted(text))
        case .isEmpty(let isEmpty): return isEmpty ? tr("is empty") : tr("is not empty")
        case .isMisfit: return tr("does not fit its type")
        case .isWithin(let start, let end): return tr("from %s to under %s", start, end)
        case .isAmong(let values, let isInverted):
            let named =
                values.count > 2
                ? tr("one of %s", values.count.counting(.values))
                : values.map { quoted(String(decoding: $0, as: UTF8.self)) }.sorted().joined(
                    separator: " " + tr("or") + " ")
            return isInverted ? tr("is not %s", named) : tr("is %s", named)
        }
    }
}
