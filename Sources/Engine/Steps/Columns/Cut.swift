import RowanExecution
import RowanPlans
import RowanSupport
import Translation

/// Where a cell is cut into pieces.
package enum Cut: Codable, Equatable, Sendable {
    case separator(text: String)
    /// After so many characters from the start, or for a negative number before so many from the end.
    case places(after: [Int])
    /// At each match of a regular expression.
    case pattern(text: String)

    /// From a list such as `3,7`. Nil if it is none.
    package init?(places list: String) {
        let numbers = list.split { $0 == "," || $0 == " " }.map { Int32($0).map(Int.init) ?? 0 }
        guard !numbers.isEmpty, !numbers.contains(0) else { return nil }
        self = .places(after: numbers)
    }

    var wording: String {
        switch self {
        case .separator(let text): "“\(text.excerpt)”"
        case .places(let places):
            tr("the places %s", places.map(String.init).joined(separator: ", "))
        case .pattern(let text): tr("the pattern “%s”", text.excerpt)
        }
    }
}

/// Cuts cells, on one thread.
struct Cutter {
    typealias Cell = UnsafeBufferPointer<UInt8>

    private var mark: [UInt8] = []
    private var places: [Int] = []
    private var finder: (any Finder)?

    init(_ cut: Cut) throws {
        switch cut {
        case .separator(""), .pattern(""), .places([]):
            throw DataError.refused(tr("Splitting needs the text to split at"))
        case .separator(let text): mark = Array(text.utf8)
        case .places(let after): places = after
        case .pattern(let text):
            finder = try TextPattern(text, isRegex: true, matchesCase: true).makeFinder()
        }
    }

    /// A cell that has no cut is one piece.
    @inline(__always)
    func forEachPiece(of cell: Cell, _ visit: (Cell) throws -> Void) throws {
        var start = 0
        guard !mark.isEmpty else {
            for gap in try gaps(in: cell) {
                try visit(.init(rebasing: cell[start..<gap.lowerBound]))
                start = gap.upperBound
            }
            return try visit(.init(rebasing: cell[start...]))
        }
        while start <= cell.count {
            let end = mark.withUnsafeBufferPointer { cell.firstIndex(of: $0, from: start) }
            try visit(.init(rebasing: cell[start..<end]))
            start = end + mark.count
        }
    }

    private func gaps(in cell: Cell) throws -> [Range<Int>] {
        if let finder {
            return try finder.ranges(in: cell).filter {
                !$0.isEmpty
                    || $0.lowerBound > 0 && $0.lowerBound < cell.count
                        && !UTF8.isContinuation(cell[$0.lowerBound])
            }
        }
        guard cell.isValidUTF8 else { return [] }
        let ends =
            cell.allSatisfy({ $0 < 0x80 })
            ? nil
            : String(decoding: cell, as: UTF8.self).reduce(into: [0]) {
                $0.append($0[$0.count - 1] + $1.utf8.count)
            }
        let length = (ends?.count ?? cell.count + 1) - 1
        // Each piece keeps its column, so a place before the start still makes one.
        let cuts = places.map { $0 < 0 ? max(length + max($0, -length), 0) : $0 }.sorted().filter {
            $0 < length
        }
        return cuts.map { ends?[$0] ?? $0 }.map { $0..<$0 }
    }
}

extension UnsafeBufferPointer<UInt8> {
    /// The end, if the mark is not there.
    @inline(__always)
    fileprivate func firstIndex(of mark: Self, from start: Int) -> Int {
        let first = mark[0]
        var index = start
        while index &+ mark.count <= count {
            if self[index] == first, mark.indices.allSatisfy({ self[index &+ $0] == mark[$0] }) {
                return index
            }
            index &+= 1
        }
        return count
    }
}
