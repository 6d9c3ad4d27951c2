import RowanSQL

/// The names that could stand where the caret is. Places count Unicode scalars.
package struct SQLCompletion: Equatable {
    private static let limit = 12

    /// What has been typed of the name.
    package private(set) var range: Range<Int> = 0..<0
    /// As they are to be written, the likeliest first.
    package private(set) var names: [String] = []

    init() {}

    init(in text: String, caret: Int, tables: [(table: SQLTable, columns: [String])]) {
        let before = Array(text.unicodeScalars.prefix(caret))
        var quote = Unicode.Scalar?.none
        var start = 0
        for (index, scalar) in before.enumerated() {
            if quote == nil, scalar == "\"" || scalar == "'" {
                quote = scalar
                start = index
            } else if scalar == quote
                || quote == nil
                    && !(scalar.properties.isAlphabetic || scalar == "_"
                        || ("0"..."9").contains(scalar))
            {
                quote = nil
                start = index + 1
            }
        }
        guard quote != "'" else { return }
        let typed = String(String.UnicodeScalarView(before[start...].drop { $0 == "\"" }))
            .lowercased()
        let lead = String(String.UnicodeScalarView(before[..<start].suffix(200))).lowercased()
        let whole = text.prefix(20_000).lowercased()
        let plain = tables.filter { $0.table.schema == nil }
        var candidates: [String]
        if let owner = lead.firstMatch(of: /("[^"]+"|\w+)\.$/)?.1.replacing("\"", with: "") {
            let aliased = whole.matches(
                of: /(?:from|join|,)\s+(?:\w+\.)?("[^"]+"|\w+)\s+(?:as\s+)?(\w+)/
            ).filter { $0.2 == owner }.map { $0.1.replacing("\"", with: "") }
            candidates =
                tables.filter { ([owner] + aliased).contains($0.table.name.lowercased()[...]) }
                .flatMap(\.columns)
                + tables.filter { $0.table.schema?.lowercased()[...] == owner }.map(\.table.name)
        } else if lead.contains(/\b(from|join)\s+$/) {
            candidates = plain.map(\.table.name) + tables.compactMap(\.table.schema)
        } else {
            guard !typed.isEmpty || quote != nil else { return }
            let named = tables.filter { whole.contains($0.table.name.lowercased()) }
            candidates =
                (named.isEmpty ? plain : named).flatMap(\.columns) + plain.map(\.table.name)
        }
        var seen: Set = [quote == nil ? typed : ""]
        candidates = candidates.filter {
            $0.lowercased().hasPrefix(typed) && seen.insert($0.lowercased()).inserted
        }
        range = start..<before.count
        names = candidates.prefix(Self.limit).map(SQLText.name)
    }
}
