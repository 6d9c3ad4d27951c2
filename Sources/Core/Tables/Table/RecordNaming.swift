extension [ListedColumn] {
    /// The columns that together name a record of this table. There are none if nothing looks like a name.
    package func namingColumns(ofTable table: String) -> [ListedColumn] {
        let plain = filter { $0.parent == nil }
        func first(_ isNamedSo: (String) -> Bool) -> ListedColumn? {
            plain.first { isNamedSo($0.name.nameWords.joined()) }
        }
        if let given = first(["firstname", "givenname", "forename"].contains),
            let family = first(["lastname", "familyname", "surname"].contains)
        {
            return [given, family]
        }
        let words = ["name", "title", "label", "subject", "description"]
        let owner = table.nameWords.joined()
        let texts = plain.filter {
            !$0.isPrimaryKey && $0.declaredType.lowercased().contains(/^$|char|text|clob/)
        }
        let found =
            words.lazy.compactMap { word in first { $0 == word || $0 == owner + word } }.first
            ?? words.lazy.compactMap { word in first { $0.hasSuffix(word) } }.first
            ?? (texts.count == 1 ? texts[0] : nil)
        return found.map { [$0] } ?? []
    }
}
