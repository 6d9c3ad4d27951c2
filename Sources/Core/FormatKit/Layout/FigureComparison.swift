/// How the figures of a row that claims to be a total compare with those of some records.
struct FigureComparison {
    var exact: [Int] = []
    /// How many agree in a way that is unlikely to be chance, perhaps only as well as rounding allows.
    var tellingCount = 0
    var nearCount = 0
    /// How many look like a mean or a rate of the records, and so say nothing.
    var neutralCount = 0
    var wrongCount = 0
    var mostParts = 0
    /// Whether any is within a quarter of the sum of several.
    var isClose = false
    /// Whether any that is exact is more than zeros adding up to zero.
    var hasAmount = false

    /// `before` holds the running figures of the records before each step, and the records are those from `start` to `end`.
    init(
        _ figures: RowFigures, entry index: Int, from start: Int, to end: Int,
        in before: [RowFigures.Figure]
    ) {
        let width = figures.columns.count
        for column in 0..<width {
            let own = figures[index, column]
            let last = before[end * width + column]
            let sum = last.sum - before[start * width + column].sum
            let count = Int(last.count &- before[start * width + column].count)
            guard own.count > 0, count > 0 else { continue }
            let mean = sum / Double(count)
            let expected = figures.entries[index].label?.role == .mean ? mean : sum
            let difference = abs(own.sum - expected)
            let unit = (0..<min(own.places, 20)).reduce(1.0) { unit, _ in unit / 10 }
            let isTelling = count > 1 && own.sum != 0 && (count > 2 || abs(own.sum) >= 10 * unit)
            if count > 1, difference < abs(expected) / 4 { isClose = true }
            if difference < 0.499 * unit + 1e-12 * abs(last.sum) {
                exact.append(figures.columns[column])
                mostParts = max(mostParts, count)
                if own.sum != 0 { hasAmount = true }
                if isTelling { tellingCount += 1 }
            } else if isTelling,
                difference
                    <= max(
                        0.0005 * abs(expected), min(unit * Double(count) / 2, 0.003 * abs(expected))
                    )
            {
                nearCount += 1
            } else if abs(own.sum) < abs(sum),
                (abs(mean) / 3...abs(mean) * 3).contains(abs(own.sum))
            {
                neutralCount += 1
            } else {
                wrongCount += 1
            }
        }
    }

}
