import RowanSupport
import Translation

package struct Column: Equatable, Sendable {
    /// The name in the file. It may be empty, or the same as another's.
    package var name: String { didSet { caption = nil } }
    /// What people are shown in place of a name that is made for programs, such as `sum(amount)`.
    package var caption: String?
    /// Of a name that is joined from several rows of a header, the part that can stand for it.
    package var shortName: String?
    /// The type that the cells are read as: the one chosen by the user, declared or inferred.
    package var type: ColumnType
    package var spelling: Spelling = Spelling()
    /// What a sample of the cells looked like.
    package var profile: ColumnProfile = ColumnProfile()
    package var foreignKey: ForeignKey?
    /// The keys that lead to its values, if they are inside an object of the record.
    package var keyPath: [String] = []
    /// The type that the format states, which is then not inferred.
    package var declaredType: ColumnType?
    /// A database's word on the type. It settles what the cells leave open, since they need not obey it.
    package var typeHint: ColumnType?
    /// The exact SQL type that its file keeps it in, for an export that can keep that.
    package var storedType: String?
    /// Whether its format writes numbers with a decimal point, whatever texts are among them.
    package var hasDecimalPoint: Bool = false
    /// It matters only if it `hasDecimalPoint`.
    package var thousandths: Thousandths = .stored

    package init(name: String, type: ColumnType = .text) {
        self.name = name
        self.type = type
    }

    package init(name: String, declaredType: ColumnType) {
        self.init(name: name, type: declaredType)
        self.declaredType = declaredType
    }

    /// Whether its cells have a sum: numbers, durations, and times that can be taken for those.
    package var addsUp: Bool {
        type.isNumber || type == .duration || type == .time && !spelling.isOfDayOnly
    }

    /// Whether their cells would be compared in the same way, and get the same findings.
    package func isRead(like other: Column) -> Bool {
        type == other.type && spelling == other.spelling
            && profile.lookalike == other.profile.lookalike
            && profile.isMeantAsText == other.profile.isMeantAsText
    }

    /// Takes another column's type, spelling and profile.
    package mutating func read(like model: Column) {
        type = model.type
        spelling = model.spelling
        profile = model.profile
    }

    /// What a message calls it. Its number counts from 1.
    package func label(number: Int) -> String {
        name.isEmpty ? tr("column %s", number) : "“\(name.excerpt)”"
    }
}

extension [Column] {
    /// Finds a column by its name, or by `#N` counting from 1.
    package func index(of reference: String) throws -> Int {
        let matches = indices.filter { self[$0].name == reference }
        if matches.count == 1 { return matches[0] }
        if reference.hasPrefix("#"), let number = Int(reference.dropFirst()),
            number >= 1, number <= count
        {
            return number - 1
        }
        let alike = indices.filter {
            self[$0].name.trimmed.lowercased() == reference.trimmed.lowercased()
        }
        if alike.count == 1 { return alike[0] }
        let shortened = indices.filter {
            self[$0].shortName?.lowercased() == reference.lowercased()
        }
        if alike.isEmpty, shortened.count == 1 { return shortened[0] }
        throw matches.isEmpty
            ? DataError.noSuchColumn(reference)
            : DataError.ambiguousColumn(reference, numbers: matches.map { $0 + 1 })
    }

    /// What `index(of:)` finds a column by: its name, unless that is empty or is another's too.
    package func reference(at place: Int) -> String {
        let name = self[place].name
        return !name.isEmpty && (try? index(of: name)) == place ? name : "#\(place + 1)"
    }

    /// Names that tell the columns apart in any letter case. One that is blank or repeated gets a number.
    package var distinctNames: [String] { distinctNames(mindingCase: false) }

    /// With `mindingCase`, `x` and `X` are apart already. A blank one is named after its place, or after that among `places`.
    package func distinctNames(mindingCase: Bool, places: [Int]? = nil) -> [String] {
        func folded(_ name: String) -> String { mindingCase ? name : name.lowercased() }
        var reserved = Set(map { folded($0.name) })
        var used = Set<String>()
        var nextNumbers: [String: Int] = [:]
        return zip(self, places ?? [Int](indices)).map { column, place in
            let key = folded(column.name)
            guard key.isEmpty || !used.insert(key).inserted else { return column.name }
            let stem = key.isEmpty ? "Column" : column.name
            var number = key.isEmpty ? place + 1 : nextNumbers[key] ?? 2
            while !reserved.insert("\(folded(stem)) \(number)").inserted { number += 1 }
            nextNumbers[key] = number + 1
            return "\(stem) \(number)"
        }
    }

    /// Finds the columns in a list such as `name,#3`. A name may itself hold commas.
    package func indices(ofList list: String) throws -> [Int] {
        let names = Set(map(\.name))
        var pieces = list.split(separator: ",", omittingEmptySubsequences: false)[...]
        var found: [Int] = []
        while !pieces.isEmpty {
            let length =
                (1...Swift.min(pieces.count, 16)).first {
                    names.contains(pieces.prefix($0).joined(separator: ","))
                } ?? 1
            found.append(try index(of: pieces.prefix(length).joined(separator: ",")))
            pieces = pieces.dropFirst(length)
        }
        return found
    }
}

extension Table {
    /// See `[Column].index(of:)`.
    package func column(named reference: String) throws -> ColumnID {
        columnIDs[try columns.index(of: reference)]
    }

    /// What a message calls a column.
    package func label(of id: ColumnID) -> String {
        place(of: id).map { columns[$0].label(number: $0 + 1) } ?? ""
    }
}
