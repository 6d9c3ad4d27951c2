import RowanSupport
import RowanTables
import Translation

/// Which columns only some of a table's files have, and which of those are likely to be one under two names.
struct ColumnCoverage: Sendable {
    private static let mostReported = 8

    private(set) var partial: [(name: String, fileCount: Int)] = []
    private(set) var renames: [ColumnAlias] = []
    private(set) var findings: [Finding] = []

    init(of combined: CombinedColumns, in members: [Member]) {
        let fileCount = members.count { !$0.columns.isEmpty }
        let places = combined.holders.indices.filter { combined.holders[$0].count < fileCount }
        let holders = places.prefix(200).map {
            (place: $0, members: Set(combined.holders[$0].map(\.member)))
        }
        partial = places.map { (combined.columns[$0].name, combined.holders[$0].count) }
        var paired = Set<Int>()
        var sentences: [String] = []
        for (place, own) in holders where !paired.contains(place) {
            let apart = holders.filter {
                $0.place > place && !paired.contains($0.place) && $0.members.isDisjoint(with: own)
            }.map(\.place)
            let samePlace = apart.first {
                combined.holders[$0][0].place == combined.holders[place][0].place
            }
            let name = combined.columns[place].name
            guard !name.isEmpty,
                let other = combined.columns.likelyPlace(
                    ofRenamed: combined.columns[place], from: samePlace, among: apart),
                !combined.columns[other].name.isEmpty
            else { continue }
            paired.insert(other)
            renames.append(ColumnAlias(name, other: combined.columns[other].name))
        }
        for (place, own) in holders.prefix(Self.mostReported) {
            let label = combined.columns[place].label(number: place + 1)
            let lacking = members.indices.filter {
                !own.contains($0) && !members[$0].columns.isEmpty
            }
            sentences.append(
                own.count <= lacking.count
                    ? tr(
                        "%s is only in %s", label,
                        own.sorted().map { members[$0].file.path }.listed())
                    : tr(
                        "%s is missing from %s", label,
                        lacking.map { members[$0].file.path }.listed()))
        }
        if places.count > Self.mostReported {
            let count = places.count - Self.mostReported
            sentences.append(
                trn(
                    "%s more column is only in some files",
                    "%s more columns are only in some files", count: count, count.grouped))
        }
        sentences += renames.prefix(Self.mostReported).map {
            tr("“%s” may be another name for “%s”", $0.other.excerpt, $0.name.excerpt)
        }
        findings =
            sentences.isEmpty
            ? []
            : [Finding(.partialColumns, sentences.joined(separator: ". "), count: places.count)]
        // The window leads with what its button does.
        if !renames.isEmpty {
            findings[0].headline = sentences.reversed().joined(separator: ".\n")
        }
    }

    /// Throws for a file that is plainly no part of the table, such as a note that lies beside the exports.
    static func requireNoStrangers(
        in combined: CombinedColumns, among members: [Member], tableEndings: Set<String>
    ) throws {
        for (index, member) in members.enumerated()
        where members.count > 1 && !member.columns.isEmpty {
            let ending = member.file.location.ending
            let sharesColumn = combined.mappings[index].places.enumerated().contains {
                $1 != nil && combined.holders[$0].count > 1
            }
            guard !sharesColumn, !tableEndings.contains(ending),
                members.contains(where: { $0.file.location.ending != ending })
            else { continue }
            throw DataError.unreadableFile(
                member.file.path, reason: tr("It has none of their columns"))
        }
    }
}
