import RowanPlans
import RowanTables

extension TextPattern {
    /// A finder is for one thread. With `hasLowStepLimit` it soon gives up on a slow regular expression.
    package func makeFinder(hasLowStepLimit: Bool = false) throws -> any Finder {
        isRegex ? try RegexFinder(self, hasLowStepLimit: hasLowStepLimit) : PlainFinder(self)
    }
}

package protocol Finder: AnyObject {
    /// Keeps the rows that have a match in `column`, or without one in any cell.
    func narrow(_ rows: inout [Int], in cells: BatchCells, column: Int?) throws
    func ranges(in cell: UnsafeBufferPointer<UInt8>) throws -> [Range<Int>]
    /// The cells of these rows that have a match, row by row.
    func matchingCells(of rows: [Int], in cells: BatchCells, column: Int?) throws -> [(
        row: Int, column: Int
    )]
    func replace(
        in cell: UnsafeBufferPointer<UInt8>, with replacement: [UInt8],
        appendingTo result: inout [UInt8]
    ) throws
}

/// Finds what to mark in the texts that are on the screen.
package struct MatchMarker {
    private let finder: any Finder

    package init(_ pattern: TextPattern) throws {
        finder = try pattern.makeFinder(hasLowStepLimit: true)
    }

    /// The matches in `text`, as ranges of UTF-8 offsets.
    package func ranges(in text: String) -> [Range<Int>] {
        (try? text.withBytes(finder.ranges))?.filter { !$0.isEmpty } ?? []
    }
}

extension TextPattern {
    /// A regular expression for the characters, other than ASCII, that decide whether ASCII is found in a text: those that are folded into
    /// it, as ß is, and the accents that would join its last letter.
    package static let charactersNearASCII: String =
        #"[\p{M}\x{DF}\x{130}\x{131}\x{149}\x{17F}\x{1F0}\x{37E}\x{1E96}-\x{1E9A}\x{1E9E}\x{1FEF}\x{212A}\x{FB00}-\x{FB06}]"#
}
