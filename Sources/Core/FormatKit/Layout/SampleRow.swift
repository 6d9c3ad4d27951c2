import RowanTables

/// A row of a sheet or a text, as the detectors of layout see it. It has at least one cell.
package struct SampleRow: Sendable {
    /// Where it starts: an offset in a text, or a sheet's row.
    package var start: Int
    package let followsEmptyLine: Bool
    package private(set) var cells: [SampleCell]
    /// The columns of each of its cells that is merged with others across.
    package var merges: [Range<Int>] = []

    package init(start: Int, followsEmptyLine: Bool, cells: [SampleCell]) {
        self.start = start
        self.followsEmptyLine = followsEmptyLine
        self.cells = cells
    }

    package init(row: Int, of batch: RecordBatch, width: Int, followsEmptyLine: Bool = false) {
        let cells = (0..<max(width, 1)).map { column in
            batch.withBytes(row: row, column: column) {
                SampleCell(text: ArraySlice($0), quoting: .none)
            }
        }
        self.init(start: row, followsEmptyLine: followsEmptyLine, cells: cells)
    }

    /// A cell that the row lacks is blank.
    package subscript(column: Int) -> SampleCell { column < cells.count ? cells[column] : .blank }

    package var isComment: Bool {
        cells[0].quoting == .none && cells[0].text.first == UInt8(ascii: "#")
    }

    package var startsWithLoneHash: Bool { isComment && cells[0].text.count == 1 }
    package var filledCount: Int { cells.count { !$0.isBlank } }
    var filledColumns: [Int] { cells.indices.filter { !cells[$0].isBlank } }
    /// Its cells without the spaces around them, as far as the last that is filled.
    package var texts: [String] {
        cells.prefix((filledColumns.last ?? -1) + 1).map { String($0.string.trimmed) }
    }

    /// Whether it is only a ruled line, such as the one under the names.
    package var isRule: Bool {
        cells.contains { $0.text.count > 2 && !$0.isBlank }
            && cells.allSatisfy { $0.text.allSatisfy(\.isPartOfRule) }
    }

    /// Whether it numbers a page, as "Page 2 of 9" does, and has no figure of its own.
    var isPageMark: Bool {
        let words = cells.flatMap { $0.text.split(separator: .space) }
        return !cells.contains(where: \.isNumber)
            && zip(words, words.dropFirst()).contains {
                $0.lazy.map(\.lowercased).elementsEqual("page".utf8) && $1.allSatisfy(\.isDigit)
            }
    }

    /// Its first words, for a message.
    package var excerpt: String {
        cells.lazy.filter { !$0.isBlank }.prefix(8).map(\.string.trimmed).joined(separator: " ")
            .excerpt
    }

    /// The row as the table in a region sees it. A title or a note to the left of a table that has no neighbour is its own.
    package func cropped(to region: TableRegion) -> SampleRow {
        guard region.columns != TableRegion.allColumns else { return self }
        var row = cropped(to: region.columns)
        if !region.hasNeighbours, row.filledCount == 0,
            let lone = cells.first(where: { !$0.isBlank })
        {
            row.cells[0] = lone
        }
        return row
    }

    /// Only some columns, of which it gets at least one even if it lacks them.
    func cropped(to columns: Range<Int>) -> SampleRow {
        var row = self
        row.cells = Array(cells[columns.clamped(to: cells.indices)])
        if row.cells.isEmpty { row.cells = [.blank] }
        row.merges = merges.filter { $0.overlaps(columns) }.map {
            $0.clamped(to: columns).shifted(by: -columns.lowerBound)
        }
        return row
    }

    func padded(to width: Int) -> SampleRow {
        var row = self
        row.cells += repeatElement(.blank, count: max(width - cells.count, 0))
        return row
    }
}

extension RandomAccessCollection<SampleRow> where Index == Int {
    /// From the first column in which any row is filled to the last.
    var usedColumns: Range<Int> {
        let first = compactMap { $0.cells.firstIndex { !$0.isBlank } }.min() ?? 0
        let last = compactMap { $0.cells.lastIndex { !$0.isBlank } }.max() ?? 0
        return first..<Swift.max(first, last) + 1
    }

    /// Whether an empty line or an empty row is just above a row.
    func isAfterGap(_ index: Int) -> Bool {
        self[index].followsEmptyLine
            || index > startIndex && self[index - 1].cells.allSatisfy(\.isBlank)
    }
}

extension UInt8 {
    var isPartOfRule: Bool { isBlank || "-=_+|:`".utf8.contains(self) }
}
