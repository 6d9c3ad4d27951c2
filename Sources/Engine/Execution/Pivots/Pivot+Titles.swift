import RowanPlans
import RowanTables
import Translation

extension Pivot {
    /// As a person would write it: "Amount by category and year". `name` gives a column's.
    package func title(naming name: (ColumnID) -> String) -> String {
        let figures = totals.map { $0.words(naming: name) }.inWords
        return
            (allKeys.isEmpty
            ? figures : tr("%s by %s", figures, allKeys.map { $0.words(naming: name) }.inWords))
            .asHeading
    }
}

extension Total {
    /// For the middle of a sentence.
    package func words(naming name: (ColumnID) -> String) -> String {
        let subject = column.map { name($0).asWords } ?? tr("rows")
        let figure =
            switch function {
            case .sum: subject
            case .count: column == nil ? tr("number of rows") : tr("count of %s", subject)
            case .mean: tr("average %s", subject)
            case .median: tr("median %s", subject)
            case .min: tr("lowest %s", subject)
            case .max: tr("highest %s", subject)
            case .distinct: tr("distinct values of %s", subject)
            }
        return switch show {
        case nil: figure
        case .share: tr("share of %s", figure)
        case .change: tr("change in %s", figure)
        case .running: tr("running %s", figure)
        }
    }
}

extension GroupColumn {
    /// Dates go by the period that they are gathered in.
    package func words(naming name: (ColumnID) -> String) -> String {
        switch period {
        case nil: name(column).asWords
        case .day: tr("day")
        case .week: tr("week")
        case .month: tr("month")
        case .quarter: tr("quarter")
        case .year: tr("year")
        }
    }
}

extension String {
    /// A column's name for the middle of a sentence: `order_date` and `OrderDate` are "order date". Acronyms and mixed words such as kWh stay.
    package var asWords: String {
        let spaced = prefix(200).replacing("_", with: " ").replacing(/([a-z]{2})([A-Z][a-z])/) {
            "\($0.1) \($0.2)"
        }
        let words = spaced.split(whereSeparator: \.isWhitespace).map {
            $0.count > 1 && !$0.dropFirst().contains(where: \.isUppercase)
                ? $0.lowercased() : String($0)
        }
        return words.isEmpty ? self : words.joined(separator: " ")
    }

    package var asHeading: String {
        prefix { $0 != " " }.contains(where: \.isUppercase)
            ? self : prefix(1).uppercased() + dropFirst()
    }
}

extension [String] {
    /// As "a, b and c".
    package var inWords: String {
        count < 2 ? joined() : tr("%s and %s", dropLast().joined(separator: ", "), self[count - 1])
    }
}
