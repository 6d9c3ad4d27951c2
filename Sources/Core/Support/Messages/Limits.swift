import Translation

/// Sizes past which a file is refused. The manual states them.
package enum Limits {
    package static let columns: Int = 100_000
    package static let groups: Int = 2_000_000
    /// The most values of the key that goes across a pivot.
    package static let columnsAcross: Int = 1000
    /// The most columns that splitting one makes.
    package static let splitColumns: Int = 200
    /// The most rows of a table that keys are looked up in.
    package static let lookupRows: Int = 20_000_000
    /// The most files that make one table.
    package static let files: Int = 20_000
    /// The most different values of one column that are searched for misspellings.
    package static let similarValues: Int = 1_000_000
    /// The most rows that one step of a recipe corrects by hand.
    package static let corrections: Int = 100_000
    /// The most rows that unpivoting, splitting into rows or a join makes.
    package static let reshapedRows: Int = 4_000_000_000
    /// The most cells that are transposed, which happens in memory.
    package static let transposedCells: Int = 20_000_000
    package static let nestingDepth: Int = 1000
    package static let nestedRecordBytes: Int = 1 << 30
    package static let clipboardBytes: Int = 128 << 20
    /// A larger file is edited without a private copy.
    package static let preservedBytes: Int = 4 << 30
    /// The most cells that a journal copies from a version of the file that a save has replaced.
    package static let journalCells: Int = 1_000_000
    /// The most runs of rows that a journal holds.
    package static let journalRuns: Int = 2_000_000
    package static let replacedCells: Int = 100_000_000
    package static let replacedBytes: Int = 2 << 30
    /// The memory for the columns that queries have used, in all open tables together.
    package static let cachedBytes: Int = 512 << 20
    /// The memory for a sort's keys and rows. A larger sort goes through a temporary file.
    package static let sortingBytes: Int = 220 << 20
    /// The most that the cells of one sheet, or of one query's result, take in a temporary file.
    package static let spooledBytes: Int = 16 << 30
    package static let reorderedRows: Int = 20_000_000
    /// The most rows of one of a server's tables that are copied to this machine.
    package static let fetchedRows: Int = 20_000_000
    /// The most values of a server's column that a list or a summary fetches.
    package static let fetchedValues: Int = 100_000

    /// Throws if compressed data expands further than tables do.
    package static func requireExpansion(of compressedSize: Int, to size: Int) throws {
        let ratio = 500
        guard size > 1 << 30, size / ratio > compressedSize else { return }
        throw DataError.refused(
            tr(
                "The data expands to over 1 GB and %s times its size, the most that Rowan unpacks",
                ratio))
    }

    /// Throws if one edit would set more than it may.
    package static func requireOneStep(cells: Int, bytes: Int) throws {
        guard cells > replacedCells || bytes > replacedBytes else { return }
        throw DataError.refused(
            tr(
                "Rowan sets at most %s, with %s GB of text, in one step",
                replacedCells.counting(.cells), replacedBytes >> 30))
    }
}
