package struct Column: Equatable, Sendable {
    /// The name in the file. It may be empty, or the same as another's.
    package var name: String
    package var type: ColumnType
    package var spelling: Spelling = Spelling()
    /// What a sample of the cells looked like.
    package var profile: ColumnProfile = ColumnProfile()
    package var foreignKey: ForeignKey?
    /// Whether the format says what the type is, so that it is not guessed.
    var isTypeDeclared: Bool = false

    package init(name: String, type: ColumnType = .text) {
        self.name = name
        self.type = type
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
        throw matches.isEmpty
            ? RecordsError.noSuchColumn(reference)
            : RecordsError.ambiguousColumn(reference, numbers: matches.map { $0 + 1 })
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
