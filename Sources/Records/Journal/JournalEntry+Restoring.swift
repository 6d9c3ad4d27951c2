import Translation

extension JournalEntry {
    private static var damage: RecordsError { .refused(tr("The journal does not fit the file")) }

    /// Whether a document is of the very file that the edits were made to, or of that with more at its end.
    package func fits(_ document: Document) -> Bool {
        guard let stamp = stamp.map(FileStamp.init) else { return document.stamp == nil }
        if stamp.isSameVersion(as: document.stamp) || document.starts(with: fingerprint) {
            return true
        }
        let hasSameContent = fingerprint.map { $0 == document.origin?.file?.fingerprint }
        return hasSameContent != false
            && stamp.isSameAfterMounting(
                as: document.stamp,
                ignoresChange: hasSameContent == true && !isSameInode(as: document))
    }

    /// On one inode, a later time of change means that somebody wrote and then set the time back.
    private func isSameInode(as document: Document) -> Bool {
        stamp?.prefix { $0 != " " } == document.stamp?.text.prefix { $0 != " " }
    }

    /// The document, read as it was when the edits were made, and the command that makes them again.
    package func restore(over opened: Document) throws -> (document: Document, command: EditCommand)
    {
        guard fits(opened) else { throw RecordsError.changedOnDisk }
        let document = try readAsBefore(opened)
        guard fits(document) else { throw RecordsError.changedOnDisk }
        let status = try document.waitUntilCounted()
        let numbers = try columnNumbers(
            among: status.columns, byName: document.format.delimiter == nil)
        try check(rows, count: status.rowCount)

        var edits: [Edit] = [.arrangeRows(IdentityOrder(rows))]
        if document.abilities.allows(.changeColumns) {
            let order =
                numbers.map { $0..<$0 + 1 } + [
                    min(storedColumnCount, status.columns.count)..<RecordID.storedLimit
                ]
            try check(order, count: status.columns.count)
            edits.append(.arrangeColumns(IdentityOrder(order)))
        }
        let present = RangeSet(rows).subtracting(RangeSet(status.rowCount..<RecordID.storedLimit))
        for (number, column) in zip(numbers, columns) {
            if let name = column.newName { edits.append(.name(column: number, name)) }
            let runs = column.values.sorted { $0.records.lowerBound < $1.records.lowerBound }.map {
                ValueRun($0.records, Field($0.text, kind: Field.Kind(rawValue: $0.kind) ?? .text))
            }
            guard
                zip(runs, runs.dropFirst()).allSatisfy({
                    $0.numbers.upperBound <= $1.numbers.lowerBound
                }),
                RangeSet(runs.map(\.numbers)).isSubset(of: present),
                !runs.contains(where: \.numbers.isEmpty)
            else { throw Self.damage }
            edits.append(.set(column: number, runs))
        }
        return (document, EditCommand(title: tr("Restored the changes"), edits: edits))
    }

    private func readAsBefore(_ opened: Document) throws -> Document {
        let status = try opened.waitUntilCounted()
        if Reading(opened.format, isCounted: reading.footerLines != nil) == reading {
            return opened
        }
        let pinned = try opened.reopened(with: options(like: opened.options))
        let pinnedStatus = try pinned.waitUntilCounted()
        // Most files are read now as they were then, and need no format chosen for them.
        var formats = (pinned.format, opened.format)
        (formats.0.details.skipsBlankLines, formats.1.details.skipsBlankLines) = (nil, nil)
        let isSame =
            formats.0 == formats.1 && pinnedStatus.rowCount == status.rowCount
            && pinnedStatus.columns.map(\.name) == status.columns.map(\.name)
        return isSame ? opened : pinned
    }

    /// `chosen` are the user's own choices for the file.
    private func options(like chosen: ReadOptions) -> ReadOptions {
        var options = ReadOptions()
        options.delimiter = reading.delimiter
        options.encoding = reading.encoding
        options.table = reading.table
        options.hasHeader = reading.hasHeader
        options.headerRows = reading.headerRows.map { min(max($0, 1), ReadOptions.mostHeaderRows) }
        options.skippedLines = reading.skippedLines.map { max($0, 0) }
        options.footerLines = reading.footerLines.map { max($0, 0) }
        if reading.delimiter != nil {
            options.quote = reading.quote.map(ReadOptions.Quote.character) ?? .unquoted
        }
        options.details =
            reading.details
            ?? detailsOfVersionOne(isDelimiterChosen: chosen.delimiter == reading.delimiter)
        if version == 1 { options.footerLines = 0 }
        return options
    }

    /// Version 1 knew no keyed objects, and took a line of blanks for a record. What it detected of lists and
    /// of runs of spaces follows from the rest.
    private func detailsOfVersionOne(isDelimiterChosen: Bool) -> ReadOptions.Details {
        var details = ReadOptions.Details(skipsBlankLines: false, isKeyed: false)
        guard !isDelimiterChosen else { return details }
        if reading.delimiter == .comma, storedColumnCount == 1 { details.isOneColumn = true }
        if reading.delimiter == .space { details.skipsLeadingSpaces = true }
        return details
    }

    private func columnNumbers(among stored: [Column], byName: Bool) throws -> [Int] {
        let blanks = RecordID.blanks(columns.count, generation: 1)
        return try zip(columns, blanks).map { column, blank in
            guard let index = column.index else {
                guard !byName else { throw Self.damage }
                return blank
            }
            let isThere = stored.indices.contains(index)
            if isThere, !byName || stored[index].name == column.storedName { return index }
            if byName, let found = stored.firstIndex(where: { $0.name == column.storedName }) {
                return found
            }
            // A column that nothing was written in may have left no trace in the file.
            guard !byName || column.values.isEmpty else { throw Self.damage }
            return blank
        }
    }

    /// An order has each number once, and names no row past the file's last but in its final run.
    private func check(_ runs: [Range<Int>], count: Int) throws {
        let isSound = runs.dropLast().allSatisfy { run in
            guard run.lowerBound >= 0, run.upperBound < 1 << 60, !run.isEmpty else { return false }
            let start = run.lowerBound % RecordID.generationSize
            return start + run.count
                <= (start < RecordID.storedLimit ? count : RecordID.generationSize)
        }
        guard isSound, let last = runs.last, (0...count).contains(last.lowerBound),
            last.upperBound == RecordID.storedLimit,
            RangeSet(runs).numberCount == runs.reduce(0, { $0 + $1.count })
        else { throw Self.damage }
    }
}
