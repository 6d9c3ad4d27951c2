import RowanTables
import Translation

/// What a column can do in the list, the sections and the gallery.
package enum ColumnRole: String, CaseIterable, Sendable {
    case title, subtitle, value, picture, colour, group, total

    package var name: String {
        switch self {
        case .title: tr("Title")
        case .subtitle: tr("Subtitle")
        case .value: tr("Value")
        case .picture: tr("Picture")
        case .colour: tr("Colour")
        case .group: tr("Group By")
        case .total: tr("Section Total")
        }
    }

    package var isOptional: Bool { self != .title && self != .group }
}

/// Guesses which column suits which role.
struct ColumnRoles {
    private static let titleWords: Set<String> = [
        "name", "title", "subject", "label", "headline", "payee", "customer", "product", "item",
    ]
    private static let categoryWords: Set<String> = [
        "category", "kind", "type", "group", "genre", "status", "class", "species", "family",
        "department", "region", "country", "state", "city",
    ]

    private var guessed: [ColumnRole: ColumnID] = [:]

    init() {}

    init(guessingFrom schema: Schema, isGallery: Bool = false) {
        var places = Self.guess(from: schema.columns)
        if isGallery {
            let types: [ColumnRole: ColumnType] = [
                .title: .text, .subtitle: .datetime, .colour: .rating, .group: .datetime,
            ]
            for (role, type) in types {
                places[role] = schema.columns.firstIndex { $0.type == type } ?? places[role]
            }
            places[.value] = nil
        }
        guessed = places.mapValues { schema.ids[$0] }
    }

    subscript(role: ColumnRole) -> ColumnID? { guessed[role] }

    private static func guess(from columns: [Column]) -> [ColumnRole: Int] {
        // Far to the right of a very wide table, nothing is likely to name a record.
        let columns = Array(columns.prefix(200))
        func best(excluding taken: [Int?] = [], _ score: (Column) -> Double?) -> Int? {
            let scores = columns.indices.filter { !taken.contains($0) }.compactMap { index in
                score(columns[index]).map { (index, $0 - Double(index) * 0.01) }
            }
            return scores.max { $0.1 < $1.1 }?.0
        }
        let title = best(Self.titleScore) ?? columns.indices.first
        let category = best(excluding: [title], Self.categoryScore)
        let subtitle =
            best(excluding: [title, category], Self.titleScore)
            ?? columns.indices.first { $0 != title && $0 != category && columns[$0].type != .image }
        let fewestValues = best {
            $0.profile.distinctCount > 1 ? -Double($0.profile.distinctCount) : nil
        }
        let value = [ColumnType.decimal, .date, .datetime].lazy.compactMap { type in
            columns.indices.first { columns[$0].type == type && $0 != title && $0 != subtitle }
        }.first
        return [
            .value: value, .title: title, .subtitle: subtitle,
            .picture: columns.firstIndex { $0.type == .image },
            .colour: category ?? columns.firstIndex { $0.type == .colour },
            .group: category ?? fewestValues ?? title,
        ].compactMapValues { $0 }
    }

    /// High for short, wordy text that differs from row to row.
    private static func titleScore(of column: Column) -> Double? {
        let profile = column.profile
        guard column.type == .text, profile.distinctCount > 1 || profile.filledCount == 1 else {
            return nil
        }
        let isNamedSo = column.name.nameWords.contains(where: titleWords.contains)
        let length = profile.meanLength < 4 ? -0.8 : profile.meanLength > 60 ? -0.6 : 0
        // Of a name in several languages, the English one.
        let language = column.name.nameWords.contains { ["en", "english"].contains($0) } ? 0.5 : 0
        return (isNamedSo ? 1.5 : 0) + language + profile.filledShare + profile.wordShare + length
            + 0.7 * (Double(profile.distinctCount) / Double(profile.filledCount)).squareRoot()
    }

    /// High for a handful of words that repeat.
    private static func categoryScore(of column: Column) -> Double? {
        let profile = column.profile
        let isNamedSo = column.name.nameWords.contains(where: categoryWords.contains)
        guard [.text, .toggle, .rating].contains(column.type), profile.distinctCount > 1,
            profile.meanLength <= 40,
            profile.distinctCount < profile.filledCount || isNamedSo && profile.filledCount < 10,
            profile.distinctCount * 3 <= profile.filledCount * 2 || isNamedSo
        else { return nil }
        let size =
            (3...12).contains(profile.distinctCount) ? 1 : profile.categories.isEmpty ? 0 : 0.6
        let isLopsided = profile.commonestCount * 10 > profile.filledCount * 9
        return (isNamedSo ? 1.5 : 0) + (isLopsided ? -2 : size) + profile.filledShare
            + (column.type == .text ? 0.5 : 0)
            - Double(profile.meanLength) / 50
    }
}

extension ColumnProfile {
    fileprivate var filledShare: Double { Double(filledCount) / Double(max(sampledCount, 1)) }
}
