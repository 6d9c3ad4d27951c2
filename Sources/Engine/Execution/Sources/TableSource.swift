import RowanEdits
import RowanFiles
import RowanFormatKit
import RowanPlans
import RowanSupport
import RowanTables
import Synchronization
import Translation

/// One table of a file, opened by its format. Its first rows can be read at once, and the rest as they are
/// counted.
///
/// Every member can be used from any thread. Opening and waiting may block.
package final class TableSource: Sendable {
    package let location: FileLocation
    package let format: Format
    /// The version of the file that was opened. Nil for a source that cannot be opened again, such as a pipe.
    package let stamp: FileStamp?
    /// The formats that it was chosen from, which reading it again chooses from too.
    package let formats: [Format]
    package let origin: Origin?
    package let reader: any RecordReader
    private let currentOptions: Mutex<ReadOptions>
    private let columnCache = ColumnCache()
    /// Set for a working copy, which takes every edit and is never saved where it is.
    private var workingAbilities: EditAbilities? {
        copyHasNulls.map { EditAbilities(hasNulls: $0) }
    }
    private let copyHasNulls: Bool?
    /// The source whose reader a working copy shares. Letting go of that would stop its counting.
    private let original: TableSource?
    /// For a working copy, the source that its steps began with.
    private let copied: TableSource?

    /// If it `defersCounting`, only the first rows are counted until something waits for more.
    package convenience init(
        opening location: FileLocation, options: ReadOptions = ReadOptions(),
        formats: [Format], defersCounting: Bool = false
    ) throws {
        // The stamp is taken first, so that a change during the opening counts as one after it.
        let stamp = FileStamp(of: location)
        try self.init(
            location: location, origin: Origin(location), options: options, formats: formats,
            stamp: stamp, defersCounting: defersCounting)
    }

    /// A table that has been worked out from another. It cannot be saved, or read again.
    package convenience init(derived table: any Table, title: String) throws {
        let reader = WholeTableReader(
            table, summary: FormatSummary(identifier: "derived", title: title), knowsTypes: true)
        let format = Format(
            name: tr("derived tables"), recognizes: { _ in false }, open: { _ in reader })
        try self.init(location: .untitled, format: format, reader: reader)
    }

    package convenience init(
        location: FileLocation, origin: Origin, options: ReadOptions, formats: [Format],
        stamp: FileStamp? = nil, defersCounting: Bool = false
    ) throws {
        let (format, reader) = try formats.open(SourceInput(origin, at: location, options: options))
        if defersCounting { reader.tracker.deferLoading() }
        try self.init(
            location: location, format: format, reader: reader, options: options, formats: formats,
            origin: origin, stamp: origin.isStream ? nil : stamp, needsProfiles: !defersCounting)
    }

    package init(
        location: FileLocation, format: Format, reader: any RecordReader,
        options: ReadOptions = ReadOptions(), formats: [Format] = [], origin: Origin? = nil,
        stamp: FileStamp? = nil, needsProfiles: Bool = true, model: [Column]? = nil
    ) throws {
        self.location = location
        self.format = format
        self.reader = reader
        self.formats = formats
        self.origin = origin
        self.stamp = stamp
        currentOptions = Mutex(options)
        copyHasNulls = nil
        original = nil
        copied = nil
        if let table = options.table, reader.summary.table == nil {
            throw DataError.noSuchTable(table, among: [])
        }
        try reader.start()
        try reader.tracker.inferTypes(
            with: TypeInference(
                reader: reader, options: options, needsProfiles: needsProfiles, model: model
            ).apply)
    }

    /// A copy of another source, to be worked on without changing that. With `table`, it is what some steps have made of it.
    package init(workingCopyOf source: TableSource, holding table: (any Table)? = nil) throws {
        // A server would answer questions with no regard to the edits, so its rows are fetched.
        let fetched =
            try table == nil && source.isOnDemand
            ? TableCopy(
                of: source.stored.whenCounted(progress: WorkProgress.current ?? WorkProgress()))
            : nil
        let reshaped = try (table ?? fetched).map {
            try TableSource(derived: $0, title: tr("New table"))
        }
        let original = reshaped ?? source
        location = source.location
        format = Format(
            name: tr("the source of a recipe or a reshaped table"),
            saving: .asCopy(fileExtension: "csv"), recognizes: { _ in false },
            open: { _ in original.reader })
        reader = original.reader
        formats = source.formats
        origin = reshaped == nil ? source.origin : nil
        stamp = nil
        var options = original.options
        options.files = source.options.files
        currentOptions = Mutex(options)
        copyHasNulls = source.hasNulls
        self.original = original
        copied = source.root
    }

    deinit { if original == nil { stopLoading() } }

    package var isWorkingCopy: Bool { original != nil }
    /// The source that it is a working copy of, or else itself.
    package var root: TableSource { copied ?? self }

    package var options: ReadOptions { currentOptions.withLock { $0 } }
    package var summary: FormatSummary { reader.summary }
    package var status: SourceStatus { reader.tracker.status }

    /// Nil unless the source is text whose encoding had to be guessed.
    package var encodingGuess: EncodingGuess? {
        reader.capability((any TextReading).self)?.text.encoding.guess
    }

    /// Nil unless the table is a server's.
    package var remote: (any RemoteTable)? {
        isOnDemand ? reader.capability((any RemoteTable).self) : nil
    }
    /// Whether its rows come only as they are asked for, and are numbered in that order.
    package var isOnDemand: Bool { reader.tracker.isOnDemand }

    /// Whether it tells a null from an empty text. A table that has rules of its own does, even if it is read-only.
    package var hasNulls: Bool { abilities.hasNulls || stored.hasOwnRules }

    package var abilities: EditAbilities {
        if let workingAbilities { return workingAbilities }
        if format.copyExtension != nil { return EditAbilities(hasNulls: reader.declaresTypes) }
        return (reader as? any RecordWriter)?.abilities ?? .readOnly(because: readOnlyReason)
    }

    package var readOnlyReason: String { tr("Rowan reads %s, but does not write it", format.name) }

    /// The table as far as it has been counted, without any edits.
    package var stored: StoredTable { StoredTable(reader, status: status) }

    /// The table with edits laid over it, as far as `status` has counted it.
    package func table(
        with edits: Edits = Edits(), status: SourceStatus? = nil, results: FormulaResults = [:]
    ) -> EditedTable {
        EditedTable(
            StoredTable(reader, status: status ?? self.status), edits: edits, abilities: abilities,
            attachment: columnCache, results: results)
    }

    /// The folder that paths in cells start from.
    package var baseFolder: FileLocation {
        if case .folder = origin { location } else { location.folder }
    }

    /// Infers the columns' types again with these choices. The records keep their numbers and their text, so
    /// edits still apply.
    package func chooseTypes(_ choices: [TypeChoice]) throws {
        try infer { $0.types = choices }
    }

    /// Makes the rows of totals records, or leaves them out again. Edits still apply.
    package func chooseToKeepTotals(_ keepsTotals: Bool) throws {
        try infer { $0.keepsTotals = keepsTotals }
    }

    private func infer(after change: (inout ReadOptions) -> Void) throws {
        var changed = options
        change(&changed)
        try reader.tracker.inferTypes(with: TypeInference(reader: reader, options: changed).apply)
        currentOptions.withLock { change(&$0) }
    }

    /// Opens the same file again, or for a stream the bytes that it gave.
    package func reopened(with options: ReadOptions) throws -> TableSource {
        guard let origin, origin.isStream else {
            return try TableSource(opening: location, options: options, formats: formats)
        }
        return try TableSource(
            location: location, origin: origin, options: options, formats: formats)
    }

    /// Another table of the same file as it is saved, or this one.
    package func opening(table name: String) throws -> TableSource {
        guard name != summary.table else { return self }
        var options = options
        options.table = name
        options.types = []
        return try reopened(with: options)
    }

    /// One of its tables with all the rows, to be read. A server's read-only table is copied afresh: with no key, a row
    /// that comes again with other cells, such as the time of day, could not be told from a new one.
    package func whole(_ table: EditedTable, progress: WorkProgress) throws -> EditedTable {
        guard isOnDemand, !table.extent.isExact, !abilities.allows(.setCells) else {
            return try table.whenCounted(progress: progress)
        }
        var options = options
        options.table = summary.table
        let fresh = try reopened(with: options)
        return try withExtendedLifetime(fresh) { try fresh.table().whenCounted(progress: progress) }
    }

    /// Pauses the counting, to leave the cores to something more urgent.
    package func setLoadingPaused(_ isPaused: Bool) {
        reader.tracker.setPaused(isPaused)
    }

    package func stopLoading() {
        reader.tracker.stop(because: DataError.cancelled)
    }

    /// Blocks until more than `row` rows are counted, or all of them.
    @discardableResult
    package func waitUntilCounted(past row: Int = .max) throws -> SourceStatus {
        try reader.count(past: row, progress: WorkProgress.current ?? WorkProgress())
        return try reader.tracker.wait { $0.rowCount > row }
    }
}
