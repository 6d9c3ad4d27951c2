/// Headers that are more than one plain row of names.
extension HeaderDetector {
    private static let maximumRowCount = 3

    /// The header that starts at `index`, as the user has described it or else as it looks. It may have no rows.
    package func header(at index: Int, options: ReadOptions) -> Header {
        guard index < rows.count else { return Header(rowCount: 0) }
        if options.hasHeader == true, options.headerRows == nil { return Header() }
        let stacked = stackedHeader(from: index).flatMap { $0.lowerBound == index ? $0 : nil }
        let hasHeader =
            options.hasHeader
            ?? (options.headerRows != nil || stacked != nil || isHeader(index)
                || startsTable(index))
        return hasHeader
            ? header(at: index, rowCount: options.headerRows, stackedCount: stacked?.count)
            : Header(rowCount: 0)
    }

    private func header(at index: Int, rowCount chosen: Int?, stackedCount: Int?) -> Header {
        var header = Header(rowCount: min(chosen ?? 1, rows.count - index))
        let isUnderlined = index + 1 < rows.count && rows[index + 1].isRule
        header.hasSpans =
            chosen != 1 && !isUnderlined && (isAboveNames(index) || isAboveTextNames(index))
        if chosen == nil {
            if header.hasSpans || isUnderlined { header.rowCount = 2 }
            while header.rowCount < Self.maximumRowCount, !isUnderlined,
                isAboveUnits(index + header.rowCount - 1)
            {
                header.rowCount += 1
            }
            header.rowCount = max(header.rowCount, stackedCount ?? 0)
        }
        let own = index..<index + header.rowCount
        header.merges = rows[own].map(\.merges)
        header.hasSpans =
            header.hasSpans
            || (stackedCount != nil || chosen != nil)
                && names(in: own, hasSpans: true) != names(in: own, hasSpans: false)
        header.endsInComments = header.rowCount > 1 && (rows[index + 1].isComment || isUnderlined)
        header.skipsFirstColumn = header.rowCount == 1 && hasRowLabels(under: index)
        return header
    }

    /// Whether the first row of a table is names over values, even with units between.
    package func startsTable(_ index: Int) -> Bool {
        namesValues(index) || isRunOfLabels(index) || isAboveUnits(index) || isAboveNames(index)
    }

    /// Whether the row after this one gives the columns' units.
    func isAboveUnits(_ index: Int) -> Bool {
        guard width > 1, let (units, columns) = wordsOverValues(in: index + 1),
            rows[index].filledCount * 2 > width,
            rows[index].cells.count == rows[index + 1].cells.count
        else { return false }
        // Of two comments, the second may just as well be the names.
        if rows[index + 1].isComment {
            return units.contains(where: \.isUnit) && !rows[index].cells.contains(where: \.isUnit)
        }
        guard !rows[index].isComment else { return false }
        // A record would have something of its own in the first column.
        let lacksKey = columns.first == 0 || rows[index + 1].cells[0].text.isEmpty
        return units.allSatisfy(\.isUnit)
            && (lacksKey || units.count > 1 || units[0].text.first?.isLetter == false)
            || lacksKey && units.count > 1
                && (units.contains(where: \.isUnit) || Set(units.map(\.string)).count > 1)
    }

    /// Whether this row names groups of columns, and the next the columns in each.
    private func isAboveNames(_ index: Int) -> Bool {
        guard index + 2 < rows.count, !rows[index].isComment, rows[index].filledCount > 1 else {
            return false
        }
        let groups = rows[index].cells.map(\.string)
        let names = rows[index + 1].cells
        let columns = valueColumns(below: index + 1, upTo: rows.count)
        let filled = columns.filter { !names[$0].hasNoValue }
        let spanned = filled.filter {
            $0 > 0 && ($0 >= groups.count || groups[$0].isEmpty || groups[$0] == groups[$0 - 1])
        }
        let isYears = filled.allSatisfy {
            names[$0].wholeNumber.map((1900...2100).contains) == true
        }
        let repeats = Set(filled.map { names[$0].string }).count < filled.count
        return filled.count > 1 && filled.count == columns.count && !spanned.isEmpty
            && (isYears && repeats || !filled.contains { names[$0].isData })
    }

    /// The filled cells of a row in the columns of values under it, if none of them is a value.
    private func wordsOverValues(in index: Int) -> (words: [SampleCell], columns: [Int])? {
        guard index + 1 < rows.count, !rows[index].followsEmptyLine else { return nil }
        // A further row of words, such as "Avg" under the units, must not hide the values.
        let isAboveWords =
            index + 2 < rows.count && !rows[index + 1].cells.contains(where: \.isData)
        let columns = valueColumns(below: isAboveWords ? index + 1 : index, upTo: rows.count).filter
        { $0 < rows[index].cells.count }
        let words = columns.map { rows[index].cells[$0] }.filter { $0.isUnit || !$0.hasNoValue }
        return words.isEmpty || words.contains(where: \.isData) ? nil : (words, columns)
    }

    /// Every row has one cell more than the header, and that is no mere delimiter at its end.
    private func hasRowLabels(under index: Int) -> Bool {
        let body = rows[(index + 1)...].filter { !$0.isComment }
        let labels = Set(body.map(\.cells[0].text))
        return !body.isEmpty && body.allSatisfy { $0.cells.count == rows[index].cells.count + 1 }
            && labels.count == body.count && !labels.contains([])
            && body.count { $0.cells.last?.text.allSatisfy(\.isBlank) == false } * 2 > body.count
    }
}
