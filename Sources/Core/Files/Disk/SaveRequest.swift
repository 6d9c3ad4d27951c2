import RowanSupport

/// Where and how to save.
package struct SaveRequest: Sendable {
    /// What decides the format that is written.
    package enum FormatChoice: Equatable, Sendable {
        /// The source's own, whatever the destination is called.
        case own
        /// The one that the destination's name stands for, or else the source's own.
        case byName
        /// The one that `--to` calls so.
        case identified(String)
    }

    package var destination: FileLocation
    /// What has to be there still. With none, whatever is there is replaced.
    package var expected: FileStamp?
    /// Whether `destination` is where the edits were last saved, or the file that was opened.
    package var isInPlace: Bool
    package var format: FormatChoice = .own
    package var convertsToUTF8: Bool = false
    package var consents: Set<SideEffect> = []
    /// Whether the results of formulas that the edits make stale are worked out anew.
    package var recalculates: Bool = true
    /// It counts only where the save converts the table to CSV or TSV.
    package var formulas: FormulaHandling = .count()
    /// Lines that are no records, such as git's conflict markers, by the row that they go before. Only a format with a
    /// record on each line writes them.
    package var extraLines: [Int: [String]] = [:]
    /// How many of the first rows show how a new one is spelled.
    package var modelRowCount: Int = 1
    /// Called before each step, for tests to make it fail.
    var willPerform: @Sendable (FileReplacement.Phase) throws -> Void = { _ in }

    package init(to destination: FileLocation, isInPlace: Bool, expecting expected: FileStamp?) {
        self.destination = destination
        self.isInPlace = isInPlace
        self.expected = expected
    }

    package func requireUnchanged() throws {
        guard let expected, !expected.isSameVersion(as: FileStamp(of: destination)) else { return }
        throw DataError.changedOnDisk
    }

    /// Throws `DataError.sideEffect` unless the user has agreed to it.
    package func requireConsent(to effect: SideEffect, _ message: @autoclosure () -> String) throws
    {
        guard consents.contains(effect) else { throw DataError.sideEffect(effect, message()) }
    }
}
