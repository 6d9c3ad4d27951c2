/// Sizes past which a file is refused. The manual states them.
enum Limits {
    static let columns: Int = 100_000
    static let groups: Int = 2_000_000
    static let jsonDepth: Int = 1000
    static let jsonRecordBytes: Int = 1 << 30
    static let clipboardBytes: Int = 128 << 20
    /// A larger file is edited without a private copy.
    static let preservedBytes: Int = 4 << 30
    /// The most cells that a journal copies from a version of the file that a save has replaced.
    static let journalCells: Int = 1_000_000
    /// The most runs of rows and of values that a journal holds.
    static let journalRuns: Int = 2_000_000
    static let replacedCells: Int = 10_000_000
    static let reorderedRows: Int = 20_000_000
}
