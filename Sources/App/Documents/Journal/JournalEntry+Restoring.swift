import RowanEdits
import RowanExecution
import RowanFiles
import RowanFormatKit
import RowanSupport
import RowanTables
import Translation

extension JournalEntry {
    private static var damage: DataError { .refused(tr("The journal does not fit the file")) }

    private var reading: Reading { header.reading }

    /// The table that the edits were made to, in a file that has tables.
    package var table: String? { reading.table }

    /// Whether a source is of the very file that the edits were made to, or of that with more at its end. A
    /// folder must have the same files as its records, whatever else has been written there.
    package func fits(_ source: TableSource) -> Bool {
        let fingerprint = header.fingerprint
        if let fingerprint, let listing = source.listing { return fingerprint == listing }
        guard let stamp = header.stamp.map(FileStamp.init) else { return source.stamp == nil }
        if stamp.isSameVersion(as: source.stamp) || source.starts(with: fingerprint) {
            return true
        }
        let hasSameContent = fingerprint.map { $0 == source.origin?.file?.fingerprint }
        return hasSameContent != false
            && stamp.isSameAfterMounting(
                as: source.stamp,
                ignoresChange: hasSameContent == true && !isSameInode(as: source))
    }

    /// On one inode, a later time of change means that somebody wrote and then set the time back.
    private func isSameInode(as source: TableSource) -> Bool {
        header.stamp?.prefix { $0 != " " } == source.stamp?.text.prefix { $0 != " " }
    }

    /// The source, read as it was when the edits were made, and the command that makes them again.
    package func restore(over opened: TableSource) throws -> (
        source: TableSource, command: EditCommand
    ) {
        guard fits(opened) else { throw DataError.changedOnDisk }
        if let rows = header.serverRows { return try restore(rows, like: opened) }
        let source = try readAsBefore(opened)
        guard fits(source) else { throw DataError.changedOnDisk }
        let status = try source.waitUntilCounted()
        let ids = try columnIDs(
            among: status.columns, byName: !source.summary.isFreeForm)
        let renumbering = Renumbering(rows, fileRows: fileRows)
        let rows = renumbering.rows
        try check(rows, count: status.rowCount)

        var edits: [Edit] = [.arrangeRows(IdentityOrder(rows))]
        if source.abilities.allows(.changeColumns) {
            let order =
                ids.map(\.numbers) + [
                    min(header.storedColumnCount, status.columns.count)..<RecordID.storedLimit
                ]
            try check(order, count: status.columns.count)
            edits.append(.arrangeColumns(IdentityOrder(order)))
        } else {
            let added = zip(ids, header.columns).filter { $1.index == nil }.map(\.0)
            edits.append(
                .insertColumns(
                    zip(added, status.columns.count...).map {
                        .init(position: $1, numbers: $0.numbers)
                    }))
        }
        let present = RangeSet(rows).subtracting(RangeSet(status.rowCount..<RecordID.storedLimit))
        for (id, column) in zip(ids, header.columns) {
            if let name = column.newName { edits.append(.name(column: id, name)) }
            if let choice = column.type.flatMap({ TypeChoice(column: "", text: $0) }) {
                let model = Column(name: "").typed(by: [], choice: choice, number: 1)
                edits.append(.type(column: id, like: model))
            }
            let values =
                try column.key.map { renumbering.apply(to: cells[$0] ?? ValueRuns()) }
                ?? Self.runs(of: column.values ?? [], among: present)
            guard values.numbers.isSubset(of: present) else { throw Self.damage }
            edits.append(.patch(column: id, values))
        }
        return (source, EditCommand(title: tr("Restored the changes"), edits: edits))
    }

    private static func runs(of values: [Values], among present: RangeSet<Int>) throws -> ValueRuns
    {
        let runs = values.sorted { $0.records.lowerBound < $1.records.lowerBound }.map {
            ValueRun($0.records, Field($0.text, kind: Field.Kind(rawValue: $0.kind) ?? .text))
        }
        guard
            zip(runs, runs.dropFirst()).allSatisfy({
                $0.numbers.upperBound <= $1.numbers.lowerBound
            }),
            RangeSet(runs.map(\.numbers)).isSubset(of: present),
            !runs.contains(where: \.numbers.isEmpty)
        else { throw damage }
        return ValueRuns(runs)
    }

    private func readAsBefore(_ opened: TableSource) throws -> TableSource {
        let status = try opened.waitUntilCounted()
        if Reading(of: opened, isCounted: reading.footerLines != nil) == reading {
            return opened
        }
        let pinned = try opened.reopened(with: options(toRead: opened))
        let pinnedStatus = try pinned.waitUntilCounted()
        // Most files are read now as they were then, and need no format chosen for them.
        var formats = (pinned.summary, opened.summary)
        formats.0.details.skipsBlankLines = nil
        formats.1.details.skipsBlankLines = nil
        let isSame =
            formats.0 == formats.1 && pinnedStatus.rowCount == status.rowCount
            && pinnedStatus.columns.map(\.name) == status.columns.map(\.name)
        return isSame ? opened : pinned
    }

    private func options(toRead opened: TableSource) throws -> ReadOptions {
        let chosen = opened.options
        var options = ReadOptions()
        options.keepsTotals = chosen.keepsTotals
        options.delimiter = reading.delimiter
        options.encoding = reading.encoding
        options.table = reading.table
        options.hasHeader = reading.hasHeader
        options.headerRows = reading.headerRows.map {
            min(max($0, 1), ReadOptions.maximumHeaderRows)
        }
        options.skippedLines = reading.skippedLines.map { max($0, 0) }
        options.footerLines = reading.footerLines.map { max($0, 0) }
        if reading.delimiter != nil {
            options.quote = reading.quote.map(ReadOptions.Quote.character) ?? .unquoted
        }
        options.details =
            reading.details
            ?? detailsOfVersionOne(isDelimiterChosen: chosen.delimiter == reading.delimiter)
        if header.version == 1 { options.footerLines = 0 }
        guard header.version < 4, opened.summary.isFreeForm else { return options }
        // Until then a text or a sheet was one table, with all its columns.
        options.separatesTables = false
        options.details.columns = TableRegion.allColumns
        return reading.delimiter == nil
            ? try pinningHeader(in: options, ofSheetIn: opened) : options
    }

    /// Version 1 knew no keyed objects, and took a line of blanks for a record. What it detected of lists and
    /// of runs of spaces follows from the rest.
    private func detailsOfVersionOne(isDelimiterChosen: Bool) -> ReadOptions.Details {
        var details = ReadOptions.Details(skipsBlankLines: false, isKeyed: false)
        guard !isDelimiterChosen else { return details }
        if reading.delimiter == .comma, header.storedColumnCount == 1 { details.isOneColumn = true }
        if reading.delimiter == .space { details.skipsLeadingSpaces = true }
        return details
    }

    private func columnIDs(among stored: [Column], byName: Bool) throws -> [ColumnID] {
        let blanks = RecordID.blanks(header.columns.count, generation: 1)
        return try zip(header.columns, blanks).map { column, blank in
            guard let index = column.index else { return blank }
            let isThere = stored.indices.contains(index)
            if isThere, !byName || stored[index].name == column.storedName { return index }
            if byName, let found = stored.firstIndex(where: { $0.name == column.storedName }) {
                return found
            }
            // A column that nothing was written in may have left no trace in the file.
            let hasValues = column.key.map { cells[$0] != nil } ?? (column.values?.isEmpty == false)
            guard !byName || !hasValues else { throw Self.damage }
            return blank
        }.map(ColumnID.init(number:))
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
