import RowanTables

/// Finds where the table starts among the first rows of a sheet or a text, and whether its first row names the columns.
package struct HeaderDetector {
    private static let maximumTitleCount = 100

    package let rows: [SampleRow]
    package let width: Int

    /// `width` is the number of cells that most rows have.
    package init(_ rows: [SampleRow], width: Int) {
        self.rows = rows
        self.width = width
    }

    /// The number of rows of titles and notes, and whether any of them might be records instead.
    package var titles: (count: Int, isDoubtful: Bool) {
        let plain = titlesAbovePlainHeader
        return stackedHeader(from: plain.count).map { ($0.lowerBound, false) } ?? plain
    }

    private var titlesAbovePlainHeader: (count: Int, isDoubtful: Bool) {
        guard width > 1, let first = firstRowOfTable, first > 0 else { return (0, false) }
        let above = rows.prefix(first)
        guard isAllNames(first) else {
            // No header follows, so only lines that are not even shaped like rows can be titles.
            let count = above.prefix { $0.cells.count == 1 || $0.isComment }.count
            return (
                count,
                count > 2 && !followsGap(count) && !above.prefix(count).allSatisfy(\.isComment)
            )
        }
        if followsGap(first) || namesValues(first) || isRunOfLabels(first) || isAboveUnits(first)
            || above.allSatisfy({ $0.isComment || $0.filledCount == 0 || $0.isRule })
        {
            return (
                first,
                first > 2 && rows[0].filledCount > 1 && namesValues(0, upTo: first)
                    && !above.contains(where: \.isComment)
            )
        }
        // Among rows of plain words, with no gap, only lone lines can be titles, and only a few unless no record is like them.
        let isAboveFullRows =
            rows.count > first + 1 && rows[first...].prefix(20).allSatisfy { $0.filledCount != 1 }
        let couldBeTitles =
            above.allSatisfy { $0.filledCount <= 1 }
            && (isAboveFullRows && first <= 6 && !(0..<first).allSatisfy(isOneWord)
                || first <= 2 && (width > 2 || above.allSatisfy { $0.cells.count == 1 }))
        return couldBeTitles ? (first, true) : (above.prefix(while: \.isComment).count, false)
    }

    /// Such a row may be a header that has no name for its second column.
    private func isOneWord(_ index: Int) -> Bool {
        let word = rows[index][0].text
        return rows[index].merges.isEmpty && !word.contains(.space)
            && (word.first?.lowercased == word.first
                || rows[index + 1].cells.contains { $0.text.first?.lowercased == $0.text.first })
    }

    private var firstRowOfTable: Int? {
        guard let first = rows.indices.prefix(Self.maximumTitleCount).first(where: isFull) else {
            return nil
        }
        if isOverUnfilledRow(first) { return first }
        // Notes as wide as the table, with a gap between them and a row that is plainly the header.
        guard let later = rows.indices.dropFirst(first + 1).prefix(12).first(where: followsGap),
            isFull(later), namesValues(later),
            !namesValues(first, upTo: later),
            !hasRecord(likeThoseUnder: later, among: rows[first..<later])
        else { return first }
        return later
    }

    /// Whether this is a header over a row that has been added, and has yet to be filled in.
    package func isOverUnfilledRow(_ index: Int) -> Bool {
        index + 1 < rows.count && rows[index + 1].filledCount == 0
            && !rows[index + 1].followsEmptyLine
            && rows[index].filledCount * 2 >= width && rows[index].filledCount > 1
            && !rows[index].cells.contains(where: \.isData)
    }

    /// Names are assumed, unless the row looks just like those under it.
    package func isHeader(_ index: Int) -> Bool {
        guard index < rows.count else { return false }
        let cells = rows[index].cells
        guard index + 1 < rows.count else { return !cells.contains(where: \.isData) }
        let columns = valueColumns(below: index, upTo: rows.count)
        let filled = columns.filter { !cells[$0].text.isEmpty }
        // A header may leave its first column unnamed, but hardly all its columns of values.
        guard !filled.isEmpty else {
            return columns.allSatisfy { $0 == 0 } && !cells.contains(where: \.isAddress)
        }
        return namesValues(index) || isRunOfLabels(index)
    }

    private func isFull(_ index: Int) -> Bool {
        let row = rows[index]
        let isFollowedByNames = index + 1 < rows.count && isAllNames(index + 1)
        // "#fff" and "#12" are cells, where "# made by" is a note.
        let isAmongNotes =
            row.cells[0].text.starts(with: "# ".utf8)
            && rows[index...].dropFirst().first?.isComment == true
        if row.isComment,
            row.cells.count - (row.startsWithLoneHash && row.cells.count > width ? 1 : 0) != width
                || isAmongNotes && !isAboveUnits(index)
                || isFollowedByNames && !isAboveUnits(index) && row.cells[0].text.count > 1
                    && namesValues(index + 1)
        {
            return false
        }
        // A logger describes itself in a line of its own width, above the names and their units.
        if row.filledCount > width, isFollowedByNames, rows[index + 1].cells.count == width,
            startsTable(index + 1)
        {
            return false
        }
        if row.isRule || isFollowedByNames && (describesDevice(index) || isTitleInCells(index)) {
            return false
        }
        // A header may lack the name of a first or a last column.
        if row.cells.count < width {
            return row.cells.count > 1 && index + 1 < rows.count && !followsGap(index + 1)
                && rows[index + 1].cells.count >= width && !namesValues(index + 1)
        }
        // A spreadsheet pads its titles to the table's width.
        let isTitle =
            row.filledCount == 0
            || !row.cells[0].text.isEmpty && (row.filledCount == 1 || row.filledCount * 3 <= width)
        let isCentredTitle =
            row.filledCount == 1 && width > 2 && isFollowedByNames && namesValues(index + 1)
        return !isTitle && !isCentredTitle
    }

    /// Whether the row has a serial number or the like, and the next one has all the names.
    private func describesDevice(_ index: Int) -> Bool {
        let names = rows[index + 1]
        guard names.cells.allSatisfy({ $0.isWord && !$0.isUnit }), !isRunOfLabels(index) else {
            return false
        }
        let cells = rows[index].cells.filter { !$0.isYear }
        let hasCode = cells.contains { $0.text.split { !$0.isDigit }.contains { $0.count > 2 } }
        return cells.dropFirst().contains(where: \.isNumber) && !cells[0].isData
            && startsTable(index + 1)
            || hasCode && isAboveUnits(index + 1) && rows[index + 2].cells.contains(where: \.isUnit)
    }

    func followsGap(_ index: Int) -> Bool { rows.isAfterGap(index) }

    private func isAllNames(_ index: Int) -> Bool {
        let row = rows[index]
        return row.filledCount * 2 > row.cells.count
            && (namesValues(index) || isRunOfLabels(index) || !row.cells.contains(where: \.isData))
    }

    /// Whether the row has words over columns of values, or dates or times over numbers. A record may have the odd
    /// word too, such as "Pending", so its cells that are like those under them count against it.
    func namesValues(_ index: Int, upTo end: Int? = nil) -> Bool {
        let cells = rows[index].cells
        let under = index + 1..<(end ?? rows.count)
        let filled = valueColumns(below: index, upTo: under.upperBound).filter {
            !cells[$0].hasNoValue
        }
        func isMomentOverNumbers(_ column: Int) -> Bool {
            (cells[column].isDate || cells[column].isTime && !cells[column].isNumber)
                && !self.cells(inColumn: column, rows: under).contains {
                    cells[column].isDate ? $0.isDate : !$0.isNumber
                }
        }
        // "No" is a common name for a column of numbers.
        func isWordOverValues(_ column: Int) -> Bool {
            cells[column].isTruthWord
                && !self.cells(inColumn: column, rows: under).contains(where: \.isTruthWord)
        }
        let names = filled.filter {
            !cells[$0].isData || isMomentOverNumbers($0) || isWordOverValues($0)
        }
        let others = filled.filter { !names.contains($0) }
        guard !names.isEmpty, others.count >= names.count else { return !names.isEmpty }
        guard !others.contains(where: { cells[$0].isDate }) else { return false }
        // Numbers can be names too: years, depths or wavelengths, to the right of what they are of.
        let numbers = others.map { cells[$0].wholeNumber }
        return names.first == 0
            || others.first != 0 && !numbers.contains(nil)
                && Self.areLabels(numbers.compactMap { $0 })
    }

    private static func areLabels(_ numbers: [Int]) -> Bool {
        numbers.allSatisfy(SampleCell.years.contains)
            || numbers.count > 2 && step(of: numbers) != nil
    }

    /// The difference between each number and the next, if that is always the same and not zero.
    private static func step(of numbers: [Int]) -> Int? {
        let steps = Set(zip(numbers, numbers.dropFirst()).map { $1 &- $0 })
        return steps.count == 1 && steps != [0] ? steps.first : nil
    }

    /// Whether any of `others` has values wherever the rows under `header` do.
    package func hasRecord(likeThoseUnder header: Int, among others: some Sequence<SampleRow>)
        -> Bool
    {
        let columns = valueColumns(below: header, upTo: rows.count)
        return others.contains { row in
            columns.allSatisfy { $0 < row.cells.count && row.cells[$0].isData }
        }
    }

    /// Years, or a rising run of whole numbers, over columns that hold something else.
    func isRunOfLabels(_ index: Int) -> Bool {
        let cells = rows[index].cells
        let under = index + 1..<rows.count
        let columns = valueColumns(below: index, upTo: rows.count).filter {
            !cells[$0].text.isEmpty
        }
        let labels = columns.compactMap { cells[$0].wholeNumber }
        guard !labels.isEmpty, labels.count == columns.count, Set(labels).count == labels.count
        else { return false }
        if cells[0].text.isEmpty, labels == Array(0..<labels.count) { return true }
        let isOverFractions = columns.allSatisfy {
            self.cells(inColumn: $0, rows: under).allSatisfy { $0.wholeNumber == nil }
        }
        if labels.count > 2, labels == labels.sorted(), isOverFractions,
            labels[0] == 0 || !cells[0].isData
        {
            return true
        }
        if !cells[0].isData, isScale(labels, over: columns, rows: under) { return true }
        guard labels.allSatisfy(SampleCell.years.contains), cells.count > 1 else { return false }
        let isOverOthers = columns.allSatisfy {
            self.cells(inColumn: $0, rows: under).contains {
                $0.wholeNumber.map { !(1500...2500).contains($0) } ?? true
            }
        }
        // Counts can be as large as years, but they do not go up in step.
        guard !isOverOthers, let step = Self.step(of: labels),
            labels.count > 2 || step.magnitude == 1
        else {
            return isOverOthers
        }
        return !rows[under].prefix(20).contains { row in
            let numbers = columns.compactMap {
                $0 < row.cells.count ? row.cells[$0].wholeNumber : nil
            }
            return Self.step(of: numbers).map { $0.magnitude <= 10 } ?? false
        }
    }

    /// Whether whole numbers rise as ages or hours do, over rows that do not. The fewer and the less even they are, the
    /// more the values under them have to differ.
    private func isScale(_ labels: [Int], over columns: [Int], rows under: Range<Int>) -> Bool {
        func rises(_ numbers: [Int]) -> Bool {
            numbers.count == labels.count && zip(numbers, numbers.dropFirst()).allSatisfy(<)
        }
        guard labels.count > 2, under.count > 1, rises(labels), (0...200).contains(labels[0]) else {
            return false
        }
        let others = rows[under].prefix(20).map { row in columns.compactMap { row[$0].wholeNumber }
        }
        let values = others.flatMap { $0 }
        let areApart =
            values.count { !(labels[0]...labels[labels.count - 1]).contains($0) } * 4 > values.count
            * 3
        guard Self.step(of: labels) != nil else {
            return labels.count > 3 && areApart && others.count > 2
                && !others.contains(where: rises)
        }
        return (labels.count > 3 || areApart)
            && !others.contains { rises($0) && Self.step(of: $0) != nil }
    }

    /// The columns in which nearly every filled cell under a row is a number or a date.
    package func valueColumns(below index: Int, upTo end: Int) -> [Int] {
        rows[index].cells.indices.prefix(100).filter { column in
            let under = cells(inColumn: column, rows: index + 1..<end)
            return !under.isEmpty && under.count(where: \.isData) * 10 >= under.count * 9
        }
    }

    /// Notes among or under the records do not count, and neither does what follows a gap.
    private func cells(inColumn column: Int, rows range: Range<Int>) -> [SampleCell] {
        let end = range.dropFirst(2).prefix(20).first {
            followsGap($0) && !followsGap($0 - 1) && rows[$0 - 2].filledCount > 0
        }
        return rows[range.lowerBound..<(end ?? range.upperBound)].prefix(20).compactMap { row in
            guard column < row.cells.count, !row.cells[column].hasNoValue, !row.isRule else {
                return nil
            }
            // The header may come again.
            if rows[..<range.lowerBound].suffix(4).contains(where: {
                $0[column].text == row[column].text && $0[0].text == row[0].text
            }), !row[column].isData {
                return nil
            }
            let isNote =
                column == 0 && width > 1 && !row.cells[0].isData
                && (row.isComment || row.filledCount == 1)
            return isNote
                || !row.cells[column].isData && MissingValue.isFootnote(row.cells[column].string)
                    && row.cells.contains(where: \.isData) && column > 0
                ? nil : row.cells[column]
        }
    }
}
