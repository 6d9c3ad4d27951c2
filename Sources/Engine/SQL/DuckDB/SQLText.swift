import RowanTables

/// Spells names and values so that they stay text in a statement.
package enum SQLText {
    private static let reservedWords: Set<Substring> = Set(
        """
        all analyse analyze and anti any array as asc asof asymmetric at authorization binary both by case cast \
        check collate collation column columns concurrently constraint create cross default deferrable desc \
        describe distinct do else end except false fetch for foreign freeze from full generated glob group having \
        ilike in initially inner intersect into is isnull join lambda lateral leading left like limit map natural \
        not notnull null offset on only or order outer overlaps pivot pivot_longer pivot_wider placing positional \
        primary qualify references returning right select semi show similar some struct summarize symmetric table \
        tablesample then to trailing true try_cast union unique unpack unpivot using variadic verbose when where \
        window with
        """.split(separator: " "))

    package static func identifier(_ name: String) -> String { withoutZeroBytes(name).asIdentifier }

    package static func string(_ text: String) -> String { withoutZeroBytes(text).asStringConstant }

    /// A name as a person would write it: in quotes only if it needs them.
    package static func name(_ name: String) -> String {
        let isPlain =
            name.utf8.first?.isDigit == false
            && name.utf8.allSatisfy { $0.isLetter || $0.isDigit || $0 == UInt8(ascii: "_") }
        return isPlain && !reservedWords.contains(name.lowercased()[...]) ? name : identifier(name)
    }

    /// The text without any white space around it, as Rowan's cells are trimmed.
    package static func trimmed(_ text: String) -> String {
        "trim(\(text), \(hidden(Character.spaces)))"
    }

    /// A string constant that has nothing but hexadecimal digits in its quotes.
    package static func hidden(_ text: String) -> String {
        "decode(from_hex('\(String(decoding: text.utf8.hexadecimal, as: UTF8.self))'))"
    }

    /// What stands for a query's result after FROM. DuckDB refuses anything but one SELECT there.
    package static func subquery(_ query: String) -> String { "query(\(hidden(query)))" }

    /// No statement can hold one.
    private static func withoutZeroBytes(_ text: String) -> String {
        String(decoding: text.utf8.map { $0 == 0 ? .space : $0 }, as: UTF8.self)
    }
}

extension [Column] {
    /// What a query calls the columns. A name has no spaces around it, unless those alone tell it from another.
    package var sqlNames: [String] {
        let counts = Dictionary(map { ($0.name.trimmed.lowercased(), 1) }, uniquingKeysWith: +)
        return map { column in
            Column(
                name: counts[column.name.trimmed.lowercased()] == 1
                    ? String(column.name.trimmed) : column.name)
        }.distinctNames
    }
}
