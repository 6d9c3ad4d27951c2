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

    /// Characters that need no composing, and whose folding is their lower case: the usual letters of the Latin, Cyrillic, Chinese,
    /// Japanese and Korean scripts, and punctuation.
    private static let simpleCharacters: [ClosedRange<UInt32>] = [
        0...0xB4, 0xB6...0xDE, 0xE0...0x12F, 0x132...0x148, 0x14A...0x17E, 0x400...0x482,
        0x48A...0x4FF, 0x1EA0...0x1EFF, 0x2010...0x2044,
        0x20AC...0x20AC, 0x2116...0x2116, 0x2122...0x2122, 0x3000...0x3020, 0x3041...0x3096,
        0x30A0...0x30FF, 0x4E00...0x9FFF, 0xAC00...0xD7A3,
    ]

    /// A regular expression for every other character.
    package static let charactersBeyondLowerCase: String =
        "[^"
        + simpleCharacters.map {
            "\\x{\(String($0.lowerBound, radix: 16))}-\\x{\(String($0.upperBound, radix: 16))}"
        }.joined() + "]"

    /// Whether lowering its text is all that folding would do.
    package var foldsToLowerCase: Bool {
        text.unicodeScalars.allSatisfy { scalar in
            Self.simpleCharacters.contains { $0.contains(scalar.value) }
        }
    }
}
