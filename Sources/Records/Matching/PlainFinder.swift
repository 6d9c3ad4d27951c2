import CScan

/// Looks for plain text. It searches a whole batch at once, and then sees which cells it has hit.
final class PlainFinder: Finder {
    private let wanted: [UInt8]
    private let matchesCase: Bool
    private let kernel = scan_best_kernel()
    private var foldedBatch: [UInt8] = []
    private var foldedCell: [UInt8] = []
    private var isHit: [Bool] = []

    init(_ pattern: TextPattern) {
        var bytes = Array(pattern.text.utf8)
        if !pattern.matchesCase { pattern.text.withBytes { CaseFolding.fold($0, into: &bytes) } }
        (wanted, matchesCase) = (bytes, pattern.matchesCase)
    }

    func narrow(_ rows: inout [Int], in cells: BatchCells, column: Int?) {
        guard !wanted.isEmpty, let first = rows.first, let last = rows.last else { return }
        isHit.removeAll(keepingCapacity: true)
        isHit += repeatElement(false, count: last - first + 1)
        if matchesCase {
            mark(first...last, in: cells, column: column, text: cells.text)
        } else {
            var (folded, skipped) = (foldedBatch, [Int]())
            foldedBatch = []
            if folded.count <= cells.text.count {
                folded = Array(repeating: 0, count: cells.text.count + 4096)
            }
            CaseFolding.foldInPlace(cells.text, into: &folded, skipped: &skipped)
            folded.withUnsafeBufferPointer {
                mark(
                    first...last, in: cells, column: column,
                    text: .init(rebasing: $0[..<cells.text.count]))
            }
            foldedBatch = folded
            markByCell(first...last, in: cells, column: column, holding: skipped)
        }
        let isHit = isHit
        rows.removeAll { !isHit[$0 - first] }
    }

    func ranges(in cell: UnsafeBufferPointer<UInt8>) -> [Range<Int>] {
        guard !wanted.isEmpty else { return [] }
        guard !matchesCase else { return occurrences(in: cell) }
        CaseFolding.fold(cell, into: &foldedCell)
        let found = foldedCell.withUnsafeBufferPointer(occurrences)
        guard !found.isEmpty, !cell.allSatisfy({ $0 < 0x80 }) else { return found }
        var sources: [Range<Int>] = []
        CaseFolding.fold(cell, into: &foldedCell) { sources += repeatElement($0, count: $1) }
        var ranges: [Range<Int>] = []
        // Both halves of a folded "ß" are one character.
        for range in found
        where sources[range.lowerBound].lowerBound >= ranges.last?.upperBound ?? 0 {
            ranges.append(
                sources[range.lowerBound].lowerBound..<sources[range.upperBound - 1].upperBound)
        }
        return ranges
    }

    func replacing(in cell: UnsafeBufferPointer<UInt8>, with replacement: [UInt8]) -> [UInt8]? {
        let found = ranges(in: cell)
        guard !found.isEmpty else { return nil }
        var (result, next) = ([UInt8](), 0)
        for range in found {
            result += cell[next..<range.lowerBound]
            result += replacement
            next = range.upperBound
        }
        return result + cell[next...]
    }

    private func mark(
        _ rows: ClosedRange<Int>, in cells: BatchCells, column: Int?,
        text: UnsafeBufferPointer<UInt8>
    ) {
        var (walker, start) = (CellWalker(rows, in: cells), 0)
        while let found = find(in: text, from: start), let span = walker.advance(to: found) {
            guard found >= span.lowerBound else {
                start = span.lowerBound
                continue
            }
            if found + wanted.count <= span.upperBound, walker.isSearched(column: column) {
                isHit[walker.row - rows.lowerBound] = true
            }
            start = span.upperBound
        }
    }

    /// For the cells with a character whose folding has another length.
    private func markByCell(
        _ rows: ClosedRange<Int>, in cells: BatchCells, column: Int?, holding offsets: [Int]
    ) {
        var (walker, checked) = (CellWalker(rows, in: cells), -1)
        for offset in offsets {
            guard walker.advance(to: offset) != nil else { return }
            guard walker.cell != checked, walker.isSearched(column: column) else { continue }
            checked = walker.cell
            CaseFolding.fold(cells[walker.cell], into: &foldedCell)
            if foldedCell.withUnsafeBufferPointer({ find(in: $0, from: 0) }) != nil {
                isHit[walker.row - rows.lowerBound] = true
            }
        }
    }

    private func occurrences(in text: UnsafeBufferPointer<UInt8>) -> [Range<Int>] {
        var found: [Range<Int>] = []
        while let start = find(in: text, from: found.last?.upperBound ?? 0) {
            found.append(start..<start + wanted.count)
        }
        return found
    }

    private func find(in text: UnsafeBufferPointer<UInt8>, from start: Int) -> Int? {
        guard let base = text.baseAddress else { return nil }
        let found =
            start + scan_find(kernel, base + start, text.count - start, wanted, wanted.count)
        return found < text.count ? found : nil
    }
}

/// Goes forward through the cells of some rows.
private struct CellWalker {
    private let cells: BatchCells
    private let end: Int
    private(set) var row: Int
    private(set) var cell: Int

    init(_ rows: ClosedRange<Int>, in cells: BatchCells) {
        (self.cells, end) = (cells, cells.cells(inRow: rows.upperBound).upperBound)
        (row, cell) = (rows.lowerBound, cells.cells(inRow: rows.lowerBound).lowerBound)
    }

    /// Goes to the first cell that ends after `offset`, and returns its span.
    mutating func advance(to offset: Int) -> Range<Int>? {
        while cell < end, cells.spans[cell].upperBound <= offset { cell &+= 1 }
        guard cell < end else { return nil }
        while cells.cells(inRow: row).upperBound <= cell { row &+= 1 }
        return cells.spans[cell]
    }

    func isSearched(column: Int?) -> Bool {
        cells.kind(ofCell: cell) != .blob
            && (column == nil || column == cell - cells.cells(inRow: row).lowerBound)
    }
}
