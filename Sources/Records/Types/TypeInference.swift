/// Gives columns their types, from a sample: at first of the top rows, at last of the whole file.
struct TypeInference: Sendable {
    private static let cellLimit = 2048
    private static let stretchCount = 16

    let reader: any RecordReader

    func run(on status: DocumentStatus, isFinal: Bool) throws -> (
        columns: [Column], warnings: [Warning]
    ) {
        var columns = status.columns
        var samples = [[String]](repeating: [], count: columns.count)
        try reader.forEach(
            of: Self.sampleRows(of: status, isFinal: isFinal), cellLimit: Self.cellLimit
        ) { row, batch in
            for column in samples.indices {
                samples[column].append(batch.text(row: row, column: column))
            }
        }
        let guesses = zip(columns, samples).map { ColumnGuess(name: $0.name, cells: $1) }

        // A column that could be read either way follows the others in the file.
        let (commas, orders) = (
            Set(guesses.compactMap(\.hasDecimalComma)), Set(guesses.compactMap(\.dateOrder))
        )
        let usesSemicolons = reader.format.delimiter == ";"
        let usual = Spelling(
            hasDecimalComma: commas.count == 1 ? commas == [true] : usesSemicolons,
            dateOrder: orders == [.monthFirst] ? .monthFirst : .dayFirst)

        var warnings: [Warning] = []
        for (index, guess) in guesses.enumerated() {
            var column = columns[index]
            column.spelling = Spelling(
                hasDecimalComma: guess.hasDecimalComma ?? usual.hasDecimalComma,
                dateOrder: guess.dateOrder ?? usual.dateOrder)
            (column.type, column.profile) = (guess.type, ColumnProfile(of: samples[index]))
            if let cell = guess.ambiguousCell {
                let isDate = [.date, .datetime].contains(guess.type)
                if !isDate {
                    column.type =
                        ColumnType.number(cell, column.spelling)?.isWhole == true
                        ? .integer : .decimal
                }
                if isDate ? orders.count != 1 : commas.count != 1 && usesSemicolons {
                    warnings.append(
                        Self.ambiguity(of: cell, in: column, number: index + 1, isDate: isDate))
                }
            }
            columns[index] = column
        }
        return (columns, warnings)
    }

    /// Stretches of rows from the first to the last, which for a small table are all of them.
    private static func sampleRows(of status: DocumentStatus, isFinal: Bool) -> [Int] {
        let cellBudget = !isFinal ? 3000 : status.rowCount < 20_000 ? 30_000 : 8000
        let count = max(cellBudget / max(status.columns.count, 1), isFinal ? stretchCount : 4)
        guard isFinal, count < status.rowCount else {
            return Array(0..<min(count, status.rowCount))
        }
        let length = count / stretchCount
        return (0..<stretchCount).flatMap { stretch in
            let start = (status.rowCount - length) * stretch / (stretchCount - 1)
            return start..<start + length
        }
    }

    private static func ambiguity(of cell: String, in column: Column, number: Int, isDate: Bool)
        -> Warning
    {
        let name = column.name.isEmpty ? "column \(number)" : "“\(column.name.prefix(60))”"
        let message =
            isDate
            ? "In \(name), day and month cannot be told apart; \(cell) is read "
                + (column.spelling.dateOrder == .dayFirst ? "day first" : "month first")
            : "In \(name), decimal and thousands marks cannot be told apart; \(cell) is read with a decimal "
                + (column.spelling.hasDecimalComma ? "comma" : "point")
        return Warning(message: message, row: nil)
    }
}
