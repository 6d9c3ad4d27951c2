import RowanSteps
import RowanSupport
import RowanTables
import Translation

/// The columns of several files as one table's: theirs by name, then those that their folders give, and last one for the file.
struct CombinedColumns: Sendable {
    /// Where one file's cells go.
    struct Mapping: Sendable {
        /// For each column of cells, its place in the file. The list may end early.
        var places: [Int?] = []
        /// By the combined column's place, for those that the file spells in another way.
        var conversions: [Int: Conversion] = [:]
        /// By the combined column's place, how the file's numbers or dates are read.
        var readings: [Int: Column] = [:]
        /// The cells of the columns that come from its path.
        var constants: [String] = []
        /// Whether its columns are the first ones, in order and as they are.
        var isIdentity = false

        func place(of column: Int) -> Int? { column < places.count ? places[column] : nil }
    }

    private(set) var columns: [Column] = []
    /// How many of them have cells in the files.
    private(set) var cellColumnCount = 0
    private(set) var mappings: [Mapping] = []
    private(set) var doubts: [Finding] = []
    /// For each column of cells, the files that have it and its place in each.
    private(set) var holders: [[(member: Int, place: Int)]] = []

    init(of members: [Member], aliases: [ColumnAlias], usualSpellings: [TypeChoice]) throws {
        let names = try matchNames(of: members, aliases: aliases)
        cellColumnCount = names.count
        columns = names.enumerated().map { place, name in
            column(
                named: name, at: place, of: members,
                usual: usualSpellings.last { $0.column.nameKey == name.nameKey })
        }
        addColumnsFromPaths(of: members)
        for index in mappings.indices {
            let mapping = mappings[index]
            mappings[index].isIdentity =
                mapping.conversions.isEmpty
                && mapping.places.elementsEqual(members[index].columns.indices.map { $0 })
        }
    }

    private mutating func matchNames(of members: [Member], aliases: [ColumnAlias]) throws
        -> [String]
    {
        var names: [String] = []
        var known: [String: [Int]] = [:]
        var last: (columns: [String], places: [Int]) = ([], [])
        for (index, member) in members.enumerated() {
            let own = member.columns.map(\.name)
            if !member.hasHeader, own.count == last.places.count {
                // With no names of its own, it has the columns of the file before it.
            } else if own != last.columns {
                var used: [String: Int] = [:]
                let keys = Set(own.map(\.nameKey))
                let places = own.map { original in
                    let name =
                        aliases.first {
                            $0.other.nameKey == original.nameKey && !keys.contains($0.name.nameKey)
                        }?.name ?? original
                    let key = name.nameKey
                    let occurrence = used[key, default: 0]
                    used[key] = occurrence + 1
                    if occurrence == known[key]?.count ?? 0 {
                        known[key, default: []].append(names.count)
                        names.append(name)
                        holders.append([])
                    }
                    return known[key, default: []][occurrence]
                }
                last = (own, places)
            }
            guard names.count < Limits.columns else { throw DataError.tooManyColumns }
            var mapping = Mapping(
                places: Array(repeating: nil, count: (last.places.max() ?? -1) + 1))
            for (place, column) in last.places.enumerated() {
                mapping.places[column] = place
                holders[column].append((index, place))
            }
            mappings.append(mapping)
        }
        return names
    }

    /// It is spelled as in the first file that shows how. The other files' cells are converted to that.
    private mutating func column(
        named name: String, at place: Int, of members: [Member], usual: TypeChoice?
    ) -> Column {
        let all = holders[place].map {
            (member: $0.member, column: members[$0.member].columns[$0.place])
        }
        let filled = all.filter { $0.column.profile.filledCount > 0 }.nonEmpty ?? all
        let type = Self.type(of: filled.map { ($0.column, members[$0.member].table.rowCount) })
        let alike = filled.filter { $0.column.type.isOfSameKind(as: type) }
        let proven = alike.filter(\.column.profile.provesSpelling).map(\.column)
        var column =
            proven.first ?? alike.first?.column ?? filled.first { $0.column.type == type }?.column
            ?? filled[0].column
        column.name = name
        column.type = type
        column.foreignKey = nil
        // Files follow each other in time, so their dates may well span years.
        if all.count > 1 { column.profile.days = nil }
        if all.contains(where: {
            $0.column.storedType != column.storedType
                || $0.column.declaredType != column.declaredType
        }) {
            column.storedType = nil
            column.declaredType = nil
        }
        if type == .text, filled.contains(where: { $0.column.type.isMeasured }),
            !column.profile.isMeantAsText
        {
            column.profile.lookalike =
                column.profile.lookalike
                ?? filled.first(where: \.column.type.isMeasured)?.column.type
        }
        // Files with different delimiters come from different programs, and say nothing of each other.
        var witnesses = Dictionary(grouping: alike.filter(\.column.profile.provesSpelling)) {
            members[$0.member].delimiter
        }
        .compactMapValues { files in
            Set(files.map { $0.column.typeText.drop { $0 != ":" } }).count == 1
                ? files[0].column : nil
        }
        if proven.isEmpty, Set(all.map { members[$0.member].delimiter }).count == 1,
            let usual = usual.flatMap({ Column(named: name, typeText: $0.text) }),
            usual.type.isOfSameKind(as: type)
        {
            witnesses[members[filled[0].member].delimiter] = usual
            column.follow(usual)
        }
        for (member, own) in filled {
            var reading = own
            // A file with too many odd cells to have got the type still has its own decimal mark.
            if type.isMeasured, own.profile.lookalike != nil,
                let typed = try? members[member].table.column(
                    ColumnID(place: mappings[member].place(of: place) ?? 0),
                    readAs: type.isNumber ? .decimal : .date)
            {
                reading = typed
            }
            if let doubt = own.profile.doubt {
                if !own.profile.provesSpelling, let witness = witnesses[members[member].delimiter] {
                    reading.follow(witness)
                    if !proven.isEmpty {
                        doubts.append(
                            Finding(
                                .note,
                                tr(
                                    "%s could be read in two ways, and is read as in the other files",
                                    column.label(number: place + 1)), row: member))
                    }
                } else {
                    doubts.append(Finding(.doubt, doubt, row: member))
                }
            }
            reading.profile.doubt = nil
            if reading.type.isMeasured { mappings[member].readings[place] = reading }
            mappings[member].conversions[place] = Conversion(from: reading, to: column)
        }
        return column
    }

    /// Files of numbers and files of text make text if those are codes, or have most of the rows. Otherwise the texts are cells that
    /// do not fit.
    private static func type(of columns: [(column: Column, rowCount: Int)]) -> ColumnType {
        let types = Set(columns.map(\.column.type))
        guard types.count > 1 else { return columns[0].column.type }
        let measured = columns.filter {
            $0.column.type.isMeasured || $0.column.profile.lookalike != nil
        }
        guard let first = columns.first(where: \.column.type.isMeasured)?.column.type,
            !columns.contains(where: \.column.profile.isMeantAsText),
            case let alike = measured.filter({
                ($0.column.profile.lookalike ?? $0.column.type).isOfSameKind(as: first)
            }),
            2 * alike.reduce(0, { $0 + $1.rowCount }) >= columns.reduce(0, { $0 + $1.rowCount })
        else { return .text }
        let widest: [ColumnType] =
            first.isNumber ? [.decimal, .integer] : first.isDate ? [.datetime] : [.duration]
        return widest.first(where: types.contains) ?? first
    }

    private mutating func addColumnsFromPaths(of members: [Member]) {
        // A column of the same name stands for a folder's key only if every file has it.
        var taken = Set(
            columns.indices.filter { holders[$0].count == members.count }.map {
                columns[$0].name.nameKey
            })
        let partitions = members.map(\.file.partitions)
        let keys = partitions.joined().map(\.key).filter { taken.insert($0.nameKey).inserted }
        for index in members.indices {
            mappings[index].constants =
                keys.map { key in
                    partitions[index].last { $0.key.nameKey == key.nameKey }?.value ?? ""
                } + [members[index].file.path]
        }
        for (index, key) in (keys + ["file"]).enumerated() {
            let names = Set(columns.map(\.name.nameKey))
            let name =
                (1...).lazy.map { $0 == 1 ? key : "\(key) (\($0))" }.first {
                    !names.contains($0.nameKey)
                } ?? key
            let sample = stride(from: 0, to: members.count, by: members.count / 100 + 1).map {
                Field(mappings[$0].constants[index])
            }
            let choice = index == keys.count ? TypeChoice(column: name, text: "text") : nil
            columns.append(
                Column(name: name).typed(
                    by: sample + sample, choice: choice, number: columns.count + 1))
        }
    }
}

extension Column {
    /// Takes another's answer to what its own cells leave open.
    fileprivate mutating func follow(_ other: Column) {
        spelling.hasDecimalComma = other.spelling.hasDecimalComma
        spelling.dateOrder = other.spelling.dateOrder
        profile.doubt = nil
    }
}
