/// A type, and perhaps a spelling, that the user gives a column.
package struct TypeChoice: Codable, Equatable, Sendable {
    /// The column's name, or `#N` for its place.
    package let column: String
    package let type: ColumnType
    package let text: String
    package var hasDecimalComma: Bool?
    package var dateOrder: Spelling.DateOrder?

    /// `text` is a type's name, which `:dmy`, `:mdy` or `:ymd` may follow for dates, and `:point` or `:comma` for numbers.
    package init?(column: String, text: String) {
        let parts = text.split(separator: ":", omittingEmptySubsequences: false)
        guard let type = ColumnType(rawValue: String(parts[0])), parts.count <= 2 else {
            return nil
        }
        self.column = column
        self.type = type
        self.text = text
        switch (type, parts.dropFirst().first) {
        case (_, nil): break
        case (.date, let order?), (.datetime, let order?):
            guard let order = Spelling.DateOrder(rawValue: String(order)) else { return nil }
            dateOrder = order
        case (.integer, "point"), (.decimal, "point"): hasDecimalComma = false
        case (.integer, "comma"), (.decimal, "comma"): hasDecimalComma = true
        default: return nil
        }
    }

    /// The type and the spelling that a column has.
    package init(like column: Column) {
        self.column = column.name
        type = column.type
        text = column.typeText
        if type == .integer || type == .decimal {
            hasDecimalComma = column.spelling.hasDecimalComma
        }
        if type.isDate { dateOrder = column.spelling.dateOrder }
    }
}

extension Column {
    /// Its type and spelling, as `--type` would give them.
    package var typeText: String {
        switch type {
        case .integer, .decimal: "\(type):\(spelling.hasDecimalComma ? "comma" : "point")"
        case .date, .datetime: "\(type):\(spelling.dateOrder.rawValue)"
        default: type.rawValue
        }
    }

    /// The column with the type that a sample of its cells suggests, or with the one that is chosen. Its number
    /// counts from 1.
    package func typed(by sample: [Field], choice: TypeChoice? = nil, number: Int) -> Column {
        let guess = ColumnGuess(for: self, fields: sample, choice: choice)
        var column = self
        column.type = guess.type
        column.spelling = guess.spelling(completedBy: spelling)
        column.profile = ColumnProfile(of: sample, guess: guess)
        column.profile.doubt = guess.doubt?.message(about: column, number: number)
        return column
    }
}
