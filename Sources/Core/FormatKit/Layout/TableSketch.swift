/// What some rows are like if they are read as a table: its names, and which of its columns hold values.
struct TableSketch {

    let columns: Range<Int>
    /// The lone lines above it.
    let titles: [String]
    /// Its first row after those, which may be the header.
    let firstRow: SampleRow
    let records: ArraySlice<SampleRow>
    /// Places in the whole sheet or text.
    let valueColumns: [Int]
    /// Whether its first row has names over values.
    let hasNames: Bool
    private let hasNumbersAsNames: Bool

    /// `rows` are not empty.
    init(_ rows: ArraySlice<SampleRow>, titles: [String]) {
        let columns = rows.usedColumns
        let detector = HeaderDetector(
            rows.prefix(40).map { $0.cropped(to: columns).padded(to: columns.count) },
            width: columns.count)
        let index = min(detector.titles.count, rows.count - 1)
        let header = detector.header(at: index, options: ReadOptions())
        self.columns = columns
        self.titles = titles
        firstRow = rows[rows.startIndex + index]
        records = rows.dropFirst(index + header.rowCount)
        valueColumns = detector.valueColumns(
            below: index + max(header.rowCount, 1) - 1, upTo: detector.rows.count
        ).map { $0 + columns.lowerBound }
        hasNames = !records.isEmpty && (detector.startsTable(index) || header.hasSpans)
        hasNumbersAsNames =
            detector.isRunOfLabels(index) || firstRow.cells.count(where: \.isYear) > 1
    }

    /// Whether it is only some settings or facts above a table, such as an account's number and its period.
    func isPreamble(to next: TableSketch) -> Bool {
        guard next.hasNames else { return false }
        guard records.count > 1 else {
            return !hasNames || columns.count < 3 || firstRow.filledCount < columns.count
        }
        guard columns.count == 2 || !hasNames && firstRow.cells.contains(where: \.isData) else {
            return false
        }
        let values = ([firstRow] + records).map { $0[columns.upperBound - 1] }
        let areAlike =
            values.dropFirst().allSatisfy {
                $0.hasNoValue || $0.isNumber && !$0.text.starts(with: "00".utf8)
            }
            || values.dropFirst().allSatisfy { $0.hasNoValue || $0.isDate || $0.isTime }
        return firstRow[columns.lowerBound].text.last == UInt8(ascii: ":")
            || !(hasNames && areAlike) && values.contains { $0.text.contains(where: \.isDigit) }
    }

    /// Whether a row has a value where this table's records do, so that it cannot start another table.
    func takes(_ row: SampleRow) -> Bool {
        valueColumns.contains { row[$0].isData && !row[$0].isYear }
            && row.cells.count(where: \.isData) < 3
            || !valueColumns.isEmpty
                && valueColumns.allSatisfy { row[$0].isData && row[$0].wholeNumber == nil }
    }

    /// Whether the rows after a gap are a table of their own, and not more of this one.
    func isFollowed(by next: TableSketch) -> Bool {
        // The first header may have that of another table beside it.
        guard !(firstRow.texts + [""]).starts(with: next.firstRow.texts + [""]) else {
            // Under a title of its own the same header starts another table, unless the title only heads a new page.
            let words = Set(next.titles.flatMap { $0.lowercased().split { !$0.isLetter } })
            return !titles.isEmpty && !next.titles.allSatisfy(titles.contains)
                && words.isDisjoint(with: ["page", "continued", "cont", "seite"])
        }
        guard !next.records.isEmpty else { return false }
        if next.hasNumbersAsNames {
            return next.hasNames
                && (hasNumbersAsNames || next.columns != columns || !next.titles.isEmpty)
        }
        let names = next.firstRow.cells[next.columns.clamped(to: next.firstRow.cells.indices)]
        let looksLikeHeader =
            next.columns != columns || !next.titles.isEmpty
            || names.allSatisfy {
                $0.isBlank
                    || $0.isWord && $0.text.contains { $0.isLetter || $0 >= 0x80 }
                        && !$0.text.contains(where: \.isLineEnd)
            }
                && Set(names.map(\.text)).count == names.count
        guard looksLikeHeader, !valueColumns.contains(where: { next.firstRow[$0].isData }) else {
            return false
        }
        guard next.hasNames else {
            let isDense = ([next.firstRow] + next.records).allSatisfy {
                $0.filledCount == next.columns.count
            }
            let replacesValues = valueColumns.contains { column in
                next.records.allSatisfy { $0[column].isWord }
            }
            return next.records.count > 1 && records.count > 1 && isDense
                && next.firstRow.cells.allSatisfy { !$0.isData } && !couldBeRecord(next)
                && (replacesValues
                    || valueColumns.isEmpty
                        && (next.columns != columns
                            && records.allSatisfy { $0.filledCount != next.columns.count }
                            || !next.titles.isEmpty && records.allSatisfy { $0.filledCount != 1 }))
        }
        return next.columns != columns && !columns.contains(next.columns) || !couldBeRecord(next)
    }

    /// Whether the first row of the other rows has words that a record would have, and a header would not.
    private func couldBeRecord(_ next: TableSketch) -> Bool {
        func isCapital(_ cell: SampleCell) -> Bool { cell.string.first?.isUppercase == true }
        return next.firstRow.filledColumns.contains { column in
            let cell = next.firstRow[column]
            let recurs = (records.prefix(100) + next.records.prefix(100)).contains {
                $0[column].text == cell.text
            }
            guard valueColumns.contains(column) else { return recurs }
            return recurs || cell.isStatus
                || next.columns == columns && next.titles.isEmpty && isCapital(firstRow[column])
                    && isCapital(cell) != isCapital(next.firstRow[columns.lowerBound])
        }
    }
}
