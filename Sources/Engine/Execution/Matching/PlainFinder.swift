import CScan
import RowanPlans
import RowanTables

/// Looks for plain text. It searches a whole batch at once, and then sees which cells it has hit.
final class PlainFinder: Finder {
    /// The combining accents of kana, which the kernel passes over with the rest of their block.
    private static let voicingMarks = ["\u{3099}", "\u{309A}"].map { Array($0.utf8) }

    private let wanted: [UInt8]
    private let wantsKana: Bool
    /// Such text is found without folding the batch first.
    private let isCaselessASCII: Bool
    private let matchesCase: Bool
    private let kernel = scan_best_kernel()
    private var foldedBatch: [UInt8] = []
    private var foldedCell: [UInt8] = []
    /// The cells with a match that `search` has found, in rising order.
    private var hits: [(row: Int, column: Int)] = []

    init(_ pattern: TextPattern) {
        var bytes: [UInt8] = []
        pattern.text.withBytes {
            CaseFolding.fold($0, keepsCase: pattern.matchesCase, into: &bytes)
        }
        wanted = bytes
        matchesCase = pattern.matchesCase
        isCaselessASCII = !matchesCase && bytes.allSatisfy { $0 < 0x80 }
        wantsKana = pattern.text.unicodeScalars.contains { (0x3040...0x30FF).contains($0.value) }
    }

    func narrow(_ rows: inout [Int], in cells: BatchCells, column: Int?) {
        guard !wanted.isEmpty else { return }
        search(rows, in: cells, column: column, findsEveryCell: false)
        rows.removeAll(keepingCapacity: true)
        for hit in hits where hit.row != rows.last { rows.append(hit.row) }
    }

    func matchingCells(of rows: [Int], in cells: BatchCells, column: Int?) -> [(
        row: Int, column: Int
    )] {
        search(rows, in: cells, column: column, findsEveryCell: true)
        return hits
    }

    private func search(_ rows: [Int], in cells: BatchCells, column: Int?, findsEveryCell: Bool) {
        hits.removeAll(keepingCapacity: true)
        guard !wanted.isEmpty, let first = rows.first, let last = rows.last else { return }
        if isCaselessASCII {
            markCaseless(first...last, in: cells, column: column)
        } else {
            markFolded(first...last, in: cells, column: column, findsEveryCell: findsEveryCell)
        }
        guard rows.count <= last - first else { return }
        var next = 0
        hits = hits.filter { hit in
            while rows[next] < hit.row { next += 1 }
            return rows[next] == hit.row
        }
    }

    private func markCaseless(_ rows: ClosedRange<Int>, in cells: BatchCells, column: Int?) {
        guard let text = cells.text.baseAddress else { return }
        let length = wanted.count
        let places = UnsafeMutablePointer<Int>.allocate(capacity: cells.text.count + 1)
        defer { places.deallocate() }
        let count = scan_find_caseless(kernel, text, cells.text.count, wanted, length, places)
        var walker = CellWalker(rows, in: cells)
        var settled = -1
        var found = exchange(&hits, with: [])
        for place in UnsafeBufferPointer(start: places, count: count) {
            guard let span = walker.advance(to: place) else { break }
            guard place >= span.lowerBound, walker.cell != settled,
                walker.isSearched(column: column)
            else { continue }
            let end = place + length
            guard text[place] >= 0x80 || end <= span.upperBound else { continue }
            settled = walker.cell
            // An accent that follows would make the last letter another.
            let isPlain = text[place] < 0x80 && (end == span.upperBound || text[end] < 0xCC)
            if isPlain || foldsToMatch(cells[walker.cell]) {
                found.append((walker.row, walker.column))
            }
        }
        hits = found
    }

    private func foldsToMatch(_ cell: UnsafeBufferPointer<UInt8>) -> Bool {
        CaseFolding.fold(cell, keepsCase: matchesCase, into: &foldedCell)
        return foldedCell.withUnsafeBufferPointer { find(wanted, in: $0, from: 0) } != nil
    }

    private func markFolded(
        _ rows: ClosedRange<Int>, in cells: BatchCells, column: Int?, findsEveryCell: Bool
    ) {
        var folded = foldedBatch
        var skipped = [Int]()
        foldedBatch = []
        if folded.count <= cells.text.count {
            folded = Array(repeating: 0, count: cells.text.count + 4096)
        }
        CaseFolding.foldInPlace(cells.text, into: &folded, skipped: &skipped)
        if wantsKana {
            skipped =
                (skipped
                + Self.voicingMarks.flatMap {
                    occurrences(of: $0, in: cells.text).map(\.lowerBound)
                }).sorted()
        }
        let settled = markByCell(rows, in: cells, column: column, holding: skipped)
        let hasHitsByCell = !hits.isEmpty
        folded.withUnsafeBufferPointer {
            mark(
                rows, in: cells, column: column, skipping: settled[...],
                findsEveryCell: findsEveryCell,
                text: matchesCase ? cells.text : .init(rebasing: $0[..<cells.text.count]))
        }
        foldedBatch = folded
        if hasHitsByCell { hits.sort(by: <) }
    }

    func ranges(in cell: UnsafeBufferPointer<UInt8>) -> [Range<Int>] {
        guard !wanted.isEmpty else { return [] }
        CaseFolding.fold(cell, keepsCase: matchesCase, into: &foldedCell)
        let found = foldedCell.withUnsafeBufferPointer { occurrences(of: wanted, in: $0) }
        guard !found.isEmpty, !cell.allSatisfy({ $0 < 0x80 }) else { return found }
        var sources: [Range<Int>] = []
        CaseFolding.fold(cell, keepsCase: matchesCase, into: &foldedCell) {
            sources += repeatElement($0, count: $1)
        }
        var ranges: [Range<Int>] = []
        // Both halves of a folded "ß" are one character.
        for range in found
        where sources[range.lowerBound].lowerBound >= ranges.last?.upperBound ?? 0 {
            ranges.append(
                sources[range.lowerBound].lowerBound..<sources[range.upperBound - 1].upperBound)
        }
        return ranges
    }

    func replace(
        in cell: UnsafeBufferPointer<UInt8>, with replacement: [UInt8],
        appendingTo result: inout [UInt8]
    ) {
        var next = 0
        func replace(_ range: Range<Int>) {
            result.append(contentsOf: UnsafeBufferPointer(rebasing: cell[next..<range.lowerBound]))
            replacement.withUnsafeBufferPointer { result.append(contentsOf: $0) }
            next = range.upperBound
        }
        if cell.allSatisfy({ $0 < 0x80 }) {
            // Most cells are ASCII, and too short for the kernel to pay.
            var start = 0
            while start + wanted.count <= cell.count {
                let isMatch = wanted.indices.allSatisfy {
                    wanted[$0] == (matchesCase ? cell[start + $0] : cell[start + $0].lowercased)
                }
                if isMatch { replace(start..<start + wanted.count) }
                start = max(start + 1, next)
            }
        } else {
            ranges(in: cell).forEach(replace)
        }
        result.append(contentsOf: UnsafeBufferPointer(rebasing: cell[next...]))
    }

    /// `settled` are cells that have been searched by themselves, in rising order.
    private func mark(
        _ rows: ClosedRange<Int>, in cells: BatchCells, column: Int?,
        skipping settled: ArraySlice<Int>, findsEveryCell: Bool,
        text: UnsafeBufferPointer<UInt8>
    ) {
        var walker = CellWalker(rows, in: cells)
        var start = 0
        var settled = settled
        while let found = find(wanted, in: text, from: start), let span = walker.advance(to: found)
        {
            guard found >= span.lowerBound else {
                start = span.lowerBound
                continue
            }
            while let cell = settled.first, cell < walker.cell { settled.removeFirst() }
            if found + wanted.count <= span.upperBound, walker.isSearched(column: column),
                settled.first != walker.cell
            {
                hits.append((walker.row, walker.column))
                start = findsEveryCell ? span.upperBound : walker.endOfRow
            } else {
                start = span.upperBound
            }
        }
    }

    /// For the cells with a character whose folding has another length. Returns those cells.
    private func markByCell(
        _ rows: ClosedRange<Int>, in cells: BatchCells, column: Int?, holding offsets: [Int]
    ) -> [Int] {
        var walker = CellWalker(rows, in: cells)
        var checked = [Int]()
        for offset in offsets {
            guard walker.advance(to: offset) != nil else { break }
            guard walker.cell != checked.last, walker.isSearched(column: column) else { continue }
            checked.append(walker.cell)
            if foldsToMatch(cells[walker.cell]) {
                hits.append((walker.row, walker.column))
            }
        }
        return checked
    }

    private func occurrences(of bytes: [UInt8], in text: UnsafeBufferPointer<UInt8>) -> [Range<Int>]
    {
        var found: [Range<Int>] = []
        while let start = find(bytes, in: text, from: found.last?.upperBound ?? 0) {
            found.append(start..<start + bytes.count)
        }
        return found
    }

    private func find(_ bytes: [UInt8], in text: UnsafeBufferPointer<UInt8>, from start: Int)
        -> Int?
    {
        guard let base = text.baseAddress else { return nil }
        let found = start + scan_find(kernel, base + start, text.count - start, bytes, bytes.count)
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
        self.cells = cells
        end = cells.cells(inRow: rows.upperBound).upperBound
        row = rows.lowerBound
        cell = cells.cells(inRow: rows.lowerBound).lowerBound
    }

    /// Goes to the first cell that ends after `offset`, and returns its span.
    mutating func advance(to offset: Int) -> Range<Int>? {
        // Counting eight at a time takes fewer branches that cannot be predicted.
        while cell &+ 8 <= end {
            var passed = 0
            for step in 0..<8 { passed &+= cells.spans[cell &+ step].upperBound <= offset ? 1 : 0 }
            cell &+= passed
            if passed < 8 { break }
        }
        while cell < end, cells.spans[cell].upperBound <= offset { cell &+= 1 }
        guard cell < end else { return nil }
        // Where each row is one cell, this finds it at once.
        if case let guess = cells.firstRow &+ cell, guess < cells.rows.upperBound,
            cells.cells(inRow: guess).contains(cell)
        {
            row = guess
        }
        while cells.cells(inRow: row).upperBound <= cell { row &+= 1 }
        return cells.spans[cell]
    }

    var column: Int { cells.firstColumn + cell - cells.cells(inRow: row).lowerBound }
    var endOfRow: Int { cells.spans[cells.cells(inRow: row).upperBound - 1].upperBound }

    func isSearched(column: Int?) -> Bool {
        cells.kind(ofCell: cell) != .blob
            && (column == nil || column == self.column)
    }
}
