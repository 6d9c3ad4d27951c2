import Records
import Translation

/// What a column can do in the list and the sections.
enum ColumnRole: String, CaseIterable {
    case title, subtitle, picture, colour, group

    var name: String {
        switch self {
        case .title: tr("Title")
        case .subtitle: tr("Subtitle")
        case .picture: tr("Picture")
        case .colour: tr("Colour")
        case .group: tr("Sections")
        }
    }

    var isOptional: Bool { self != .title && self != .group }
}

/// Which column has which role: guessed, unless the user has chosen.
struct ColumnRoles {
    private static let titleWords: Set<String> = [
        "name", "title", "subject", "label", "headline", "payee", "customer", "product", "item",
    ]
    private static let categoryWords: Set<String> = [
        "category", "kind", "type", "group", "genre", "status", "class", "species", "family",
        "department", "region", "country", "state", "city",
    ]

    private var guessed: [ColumnRole: Int] = [:]
    var chosen: [ColumnRole: Int?] = [:]

    init(for columns: [Column], format: FormatSummary.Kind = .csv) {
        if format == .photos {
            let types: [ColumnRole: ColumnType] = [
                .title: .text, .subtitle: .datetime, .colour: .rating, .group: .datetime,
            ]
            chosen = types.mapValues { type in columns.firstIndex { $0.type == type } }
        }
        guess(from: columns)
    }

    subscript(role: ColumnRole) -> Int? {
        get { chosen[role] ?? guessed[role] }
        set { chosen[role] = .some(newValue) }
    }

    /// For when columns have moved. A choice whose column has gone is guessed again.
    mutating func follow(_ newIndex: (Int) -> Int?) {
        for case (let role, let index?) in chosen {
            chosen[role] = newIndex(index).map { .some($0) }
        }
    }

    mutating func guess(from columns: [Column]) {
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
        guessed = [
            .title: title, .subtitle: subtitle, .picture: columns.firstIndex { $0.type == .image },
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
