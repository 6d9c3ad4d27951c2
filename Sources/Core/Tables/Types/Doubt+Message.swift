import Translation

extension ColumnGuess.Doubt {
    /// `column` has the spelling that was settled on. Its number counts from 1.
    package func message(about column: Column, number: Int) -> String {
        let name = column.label(number: number)
        switch self {
        case .spelling(let cell) where column.type.isDate:
            return column.spelling.dateOrder == .dayFirst
                ? tr("In %s, day and month cannot be told apart; %s is read day first", name, cell)
                : tr(
                    "In %s, day and month cannot be told apart; %s is read month first", name, cell)
        case .spelling(let cell):
            return column.spelling.hasDecimalComma
                ? tr(
                    "In %s, decimal and thousands marks cannot be told apart; %s is read with a decimal comma",
                    name, cell)
                : tr(
                    "In %s, decimal and thousands marks cannot be told apart; %s is read with a decimal point",
                    name, cell)
        case .yearPlace(let cell):
            return tr(
                "In %s, the year could be first or last; %s is read as %s", name, cell,
                Self.day(of: cell, in: column))
        case .language(let cell):
            return tr(
                "In %s, the names of the months could be in several languages; %s is read as %s",
                name, cell,
                Self.day(of: cell, in: column))
        case .typedAmount(let cell):
            return tr(
                "In %s, amounts are typed as text beside real numbers, and the mark in %s could be for decimals or thousands; it is read as %s",
                name, cell, ColumnType.number(cell, column.spelling)?.plain ?? cell)
        case .hoursOrMinutes(let cell):
            return tr(
                "In %s, only some durations have seconds; %s is read as hours and minutes", name,
                cell)
        case .mixedDateOrders:
            return tr(
                "In %s, some dates have the day first and others the month, so they are read as text",
                name)
        case .mixedUnits(let units):
            return tr(
                "In %s, the amounts have different units (%s), and are compared and added by their numbers alone",
                name,
                units.prefix(5).joined(separator: ", "))
        case .unmarkedPercentage(let cell):
            return tr(
                "In %s, %s has no percent sign as the others have, and is not read as a percentage",
                name, cell)
        case .unmarkedDebits(let cell):
            return tr(
                "In %s, credits such as %s are read as positive, and so are the amounts with no mark",
                name, cell)
        }
    }

    private static func day(of cell: String, in column: Column) -> String {
        cell.withBytes { DateParser.parse($0, spelling: column.spelling) }?.isoDay ?? cell
    }
}
