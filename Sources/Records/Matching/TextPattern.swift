/// Text to look for in cells.
package struct TextPattern: Equatable, Sendable {
    package var text: String
    package var isRegular: Bool
    package var matchesCase: Bool

    package init(_ text: String, isRegular: Bool = false, matchesCase: Bool = false) {
        (self.text, self.isRegular, self.matchesCase) = (text, isRegular, matchesCase)
    }

    /// A finder is for one thread. One that `isHasty` soon gives up on a hard regular expression.
    func makeFinder(isHasty: Bool = false) throws -> any Finder {
        isRegular ? try RegularFinder(self, isHasty: isHasty) : PlainFinder(self)
    }
}

protocol Finder: AnyObject {
    /// Keeps the rows that have a match in `column`, or without one in any cell.
    func narrow(_ rows: inout [Int], in cells: BatchCells, column: Int?) throws
    func ranges(in cell: UnsafeBufferPointer<UInt8>) throws -> [Range<Int>]
    /// Nil if the cell has no match.
    func replacing(in cell: UnsafeBufferPointer<UInt8>, with replacement: [UInt8]) throws
        -> [UInt8]?
}

/// Finds what to mark in the texts that are on the screen.
package struct MatchMarker {
    private let finder: any Finder

    package init(_ pattern: TextPattern) throws {
        finder = try pattern.makeFinder(isHasty: true)
    }

    /// Offsets in UTF-8.
    package func ranges(in text: String) -> [Range<Int>] {
        (try? text.withBytes(finder.ranges))?.filter { !$0.isEmpty } ?? []
    }
}
