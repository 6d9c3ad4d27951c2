import RowanTables

/// Finds the rows that only lay a table out: empty ones, ruled lines, and the header where it comes again.
struct FillerFinder {
    /// A new page may have so many lines of titles above its header.
    private static let mostTitles = 3

    private let header: [[[UInt8]]]

    private let firstTitle: String?

    init(_ hints: LayoutHints) {
        firstTitle = hints.titles.example
        header = hints.header.map { $0.map { Array($0.utf8) } }
    }

    /// Besides the `suspects` it looks at both ends of the table, and with none at every row.
    func fillers(in table: any Table, suspects: [Range<Int>]?) throws -> NonRecords {
        let all = 0..<table.rowCount
        let more = table.extent.isExact ? suspects ?? [all] : []
        var empty: [Range<Int>] = []
        var headers: [Range<Int>] = []
        var batch = RecordBatch(firstRow: 0)
        for range in RangeSet(
            table.rowsToSurvey
                + more.map { ($0.lowerBound..<$0.upperBound + header.count).clamped(to: all) }
        ).ranges {
            var rest = range
            while let first = rest.first {
                if !batch.rows.contains(first) {
                    batch = try table.batch(containing: first, cellLimit: 256)
                }
                let rows = rest.clamped(to: batch.rows)
                batch.withCells { cells in
                    for row in rows {
                        if Self.isEmpty(row, in: cells) {
                            empty.extend(with: row..<row + 1)
                        } else if isHeader(row, in: cells, after: headers.last) {
                            headers.extend(with: row..<row + 1)
                        }
                    }
                }
                rest = rows.upperBound..<rest.upperBound
            }
        }
        var found = NonRecords()
        found.insert(RangeSet(empty), as: .empty)
        found.insert(RangeSet(headers), as: .repeatedHeader)
        found.insert(try titles(above: headers, in: table), as: .note)
        return found
    }

    private static func isEmpty(_ row: Int, in cells: BatchCells) -> Bool {
        var longestRule = Int?.none
        for index in cells.cells(inRow: row) where !cells[index].isBlank {
            guard cells[index].allSatisfy(\.isPartOfRule) else { return false }
            longestRule = max(longestRule ?? 0, cells[index].count)
        }
        // A dash or two stand for a value that is missing.
        return longestRule ?? .max > 2
    }

    /// The later rows of a header count only under its first.
    private func isHeader(_ row: Int, in cells: BatchCells, after last: Range<Int>?) -> Bool {
        let isUnderHeader = last?.upperBound == row
        return header.prefix(isUnderHeader ? header.count : 1).contains { names in
            (0..<max(names.count, cells.cells(inRow: row).count)).allSatisfy { column in
                // Files that were joined end to end may each have brought a byte order mark, which counts as a space.
                let text = cells[row, column].withoutSpacesAround
                let name = column < names.count ? names[column] : []
                return text.elementsEqual(name)
                    || column == 0 && text.first == .doubleQuote
                        && text.dropFirst().dropLast().elementsEqual(name)
            }
        }
    }

    /// The lone words just above a header that comes again, such as "Page 2".
    private func titles(above headers: [Range<Int>], in table: any Table) throws -> RangeSet<
        Int
    > {
        var titles: [Range<Int>] = []
        var batch = RecordBatch(firstRow: 0)
        for header in headers {
            for row in (0..<header.lowerBound).suffix(Self.mostTitles).reversed() {
                if !batch.rows.contains(row) {
                    batch = try table.batch(containing: row, cellLimit: 256)
                }
                let sample = SampleRow(row: row, of: batch, width: table.columns.count)
                guard sample.filledCount == 0 || isTitle(sample) else { break }
                titles.append(row..<row + 1)
            }
        }
        return RangeSet(titles)
    }

    /// A record may have only its name too, above all in a narrow table.
    private func isTitle(_ row: SampleRow) -> Bool {
        row.excerpt == firstTitle || row.isPageMark
            || row.cells.count > 2 && row.filledCount == 1
                && row.cells.contains { $0.isWord && $0.text.contains(.space) }
    }
}
