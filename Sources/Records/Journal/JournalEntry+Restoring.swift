import Translation

extension JournalEntry {
    private static var damage: RecordsError { .refused(tr("The journal does not fit the file")) }

    /// Whether a file is the very one that the edits were made to.
    package func fits(_ stamp: FileStamp?) -> Bool {
        self.stamp.map { FileStamp(text: $0).isSameVersion(as: stamp) } ?? (stamp == nil)
    }

    /// The document, read as it was when the edits were made, and the command that makes them again.
    package func restore(over opened: Document) throws -> (document: Document, command: EditCommand)
    {
        let document =
            Reading(opened.format) == reading ? opened : try opened.reopened(with: options)
        guard fits(document.stamp) else { throw RecordsError.changedOnDisk }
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

    private var options: ReadOptions {
        var options = ReadOptions()
        (options.delimiter, options.encoding, options.table) = (
            reading.delimiter, reading.encoding, reading.table
        )
        (options.hasHeader, options.skippedLines) = (
            reading.hasHeader, reading.skippedLines.map { max($0, 0) }
        )
        if reading.delimiter != nil {
            options.quote = reading.quote.map(ReadOptions.Quote.character) ?? .unquoted
        }
        return options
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
