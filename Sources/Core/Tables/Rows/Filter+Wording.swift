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
