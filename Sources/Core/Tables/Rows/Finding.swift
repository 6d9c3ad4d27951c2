import Translation

/// Something that the user should know about a table or an answer, with the cells that it is about.
package struct Finding: Equatable, Sendable {
    package enum Kind: Int, CaseIterable, Sendable {
        /// It only tells what was done, and is no reason to doubt the result.
        case note
        /// Something is odd, or could be read in two ways.
        case doubt
        /// Rows that are not records, and a reading of the layout that may be wrong.
        case layout, doubtfulLayout
        /// The further tables of a sheet or a text, for where no list shows them.
        case otherTables
        /// A file has several tables and none was named, so its first is used.
        case firstTable
        /// Cells that are not of their column's type.
        case misfit
        /// Cells that look like numbers or dates, and were compared as text.
        case lookalike
        /// Formulas whose results are not known.
        case unavailable
        /// Bytes that are not valid text.
        case invalidText
        /// Text that is not UTF-8, and whose encoding has been guessed.
        case guessedEncoding
        /// Cells that a spreadsheet would run.
        case formula
        /// Different spellings of one value, which were taken as one.
        case gathered
        /// Values that were written in another spelling, or take another type.
        case respelled, retyped
        /// Numbers that lose their unit, and times that lose the name of their zone.
        case lostUnit, lostZone
        /// Keys that the other table lacks, or has with different answers.
        case unmatched, ambiguous
        /// Columns that only some of a table's files have.
        case partialColumns
        /// Values that are nearly the same, and that the user has yet to approve or decline.
        case unapproved
    }

    package let kind: Kind
    /// A sentence without its full stop.
    package var message: String
    /// A shorter message for the window, where the user sees the rows that the full one gives as examples.
    package var headline: String?
    package var column: ColumnID?
    /// How many cells or rows it is about. It is zero if they were not counted.
    package var count: Int
    package var example: String?
    /// The first row concerned, counting from 0.
    package var row: Int?
    /// The test on `column` that finds its rows, if there is one.
    package var test: Filter.Test?
    /// The type for `column` that would take the cells into account.
    package var suggestedType: ColumnType?

    package init(
        _ kind: Kind, _ message: String, column: ColumnID? = nil, count: Int = 0,
        example: String? = nil,
        row: Int? = nil
    ) {
        self.kind = kind
        self.message = message
        self.column = column
        self.count = count
        self.example = example
        self.row = row
    }

    package var isNote: Bool { [.note, .layout, .otherTables].contains(kind) }
    package var isAboutLayout: Bool { kind == .layout || kind == .doubtfulLayout }

    /// The condition that finds its rows.
    package var filter: Filter? { column.flatMap { column in test.map { Filter(column, $0) } } }

    /// Files of one kind mostly give the same notes, so each is said once, after all the names that it is about.
    package static func gathered(_ notes: [(finding: Finding, name: String)]) -> [Finding] {
        var unsaid = Dictionary(grouping: notes, by: \.finding.message)
        return notes.compactMap { note in
            guard let names = unsaid.removeValue(forKey: note.finding.message)?.map(\.name) else {
                return nil
            }
            let subject =
                names.count > 3
                ? tr("%s and %s more", names[0], (names.count - 1).grouped)
                : names.joined(separator: ", ")
            return note.finding.reworded { "\(subject): \($0)" }
        }
    }

    /// The same finding in other words, such as with the name of its table before them.
    package func reworded(_ wording: (String) -> String) -> Finding {
        var finding = self
        finding.message = wording(message)
        finding.headline = headline.map(wording)
        return finding
    }
}

extension Sequence<Finding> {
    /// Their messages with a line for each, and the doubts before the notes.
    package var sentences: String {
        (filter { !$0.isNote } + filter(\.isNote)).map { ($0.headline ?? $0.message) + "." }.joined(
            separator: "\n")
    }
}
