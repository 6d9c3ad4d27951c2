import Documents
import RowanExecution
import RowanFiles
import RowanFormatKit
import RowanSteps
import RowanSupport
import RowanTables

/// A source that has just been opened, and how to show it. Making one reads the disk.
struct OpenedSource: Sendable {
    var source: TableSource
    var view = RememberedView()
    /// The steps that have been taken on it, if any have.
    var run: StepRun?
    var zoom: Int?
    /// Whether the file was read as the user once chose, and not as it was detected.
    var usesRememberedFormat = false
    /// Why the columns do not have the types that the user chose for them before.
    var typeFailure: (any Error)?

    /// For work that shows no notice, and whose answer depends on the types.
    func typedSource() throws -> TableSource {
        if let typeFailure { throw typeFailure }
        return source
    }
}

extension OpenedSource {
    /// The options that are `given` count for more than those that are remembered.
    init(
        _ file: FileLocation, options given: ReadOptions, formats: [Format], store: ViewStore?,
        remembersTable: Bool = true, sharingOriginalWith other: TableSource? = nil
    ) throws {
        func open(with options: ReadOptions) throws -> TableSource {
            if let other, let origin = other.origin {
                return try TableSource(
                    location: other.location, origin: origin, options: options, formats: formats,
                    stamp: other.stamp)
            }
            return try file == .untitled
                ? .untitled() : TableSource(opening: file, options: options, formats: formats)
        }
        // A server that cannot be reached must not be waited for twice, nor be given a wrong password twice.
        func openUnlessUnsuited(with options: ReadOptions) throws -> TableSource? {
            do { return try open(with: options) } catch let error as DataError
                where error.isAboutConnection
            { throw error } catch { return nil }
        }
        guard let store, file.exists else {
            self.init(source: try open(with: given))
            return
        }
        let memory = store.memory(of: file)
        let table = given.table ?? (remembersTable ? memory.table : nil)
        let stored = memory.tables[table ?? ""]?.view ?? RememberedView()
        var options = given.completed(by: stored.reading)
        let overridesDetection = options != given
        options.table = table
        // The file may have been replaced by one that the old choices do not suit.
        if options != given, let remembered = try openUnlessUnsuited(with: options),
            !overridesDetection || stored.describes(remembered.status.columns)
        {
            self.init(source: remembered, usesRememberedFormat: overridesDetection)
        } else {
            self.init(source: try open(with: given))
        }
        zoom = memory.zoom
        // A text that was once read as one table may have several now.
        guard
            var view =
                (memory.tables[source.summary.table ?? ""]
                ?? (given.table == nil ? memory.tables[""] : nil))?.view
        else { return }
        if given.encoding != nil { view.stamp = source.stamp }
        adopt(view)
    }

    /// For a source that has been opened again, with the format in `view`.
    init(_ source: TableSource, keeping view: RememberedView) {
        self.init(source: source)
        adopt(view)
    }

    /// Each part of the command line's query takes the place of the remembered one.
    mutating func follow(_ start: StartingPoint, progress: WorkProgress) throws {
        view.state.mode = start.mode ?? view.state.mode
        if start.row != nil { view.state.cursor = nil }
        guard start.query != PlanRequest() else { return }
        var query = try start.query.query(for: source.stored, progress: progress)
        view = view.fitted(to: source.status.columns)
        view.state.cursor = nil
        view.state.showsNewColumns = query.columns == nil
        query.columns = query.columns ?? view.state.query.columns
        if start.query.conditions.isEmpty {
            query.filters = view.state.query.filters
            query.expression = view.state.query.expression
        }
        if query.sort.isEmpty { query.sort = view.state.query.sort }
        view.state.query = query
    }

    private mutating func adopt(_ stored: RememberedView) {
        dropEncoding(chosenFor: stored.stamp)
        // A column may be first seen far down the file.
        if !source.isOnDemand, stored.needsMore(than: source.status.columns) {
            _ = try? source.waitUntilCounted()
        }
        view = stored.fitted(to: source.status.columns)
        guard !source.status.columns.isEmpty, !view.types.isEmpty else { return }
        // The table still opens, or a choice that fails would lock the user out of it for good.
        do {
            try source.chooseTypes(
                view.types.compactMap { TypeChoice(for: $0, text: $1) } + source.options.types)
        } catch {
            typeFailure = error
        }
    }

    /// Saving in the old encoding would garble a file that has become UTF-8 since.
    private mutating func dropEncoding(chosenFor stamp: FileStamp?) {
        var options = source.options
        options.encoding = nil
        guard options != source.options, stamp?.isSameVersion(as: source.stamp) == false,
            let detected = try? source.reopened(with: options), detected.summary.encoding == "UTF-8"
        else { return }
        source = detected
        usesRememberedFormat =
            usesRememberedFormat && ReadOptions().completed(by: options) != ReadOptions()
    }
}

extension TypeChoice {
    /// Nil for a column that an edit has added, since types are chosen for the columns of the file.
    init?(for column: ColumnID, text: String) {
        guard let place = column.storedPlace else { return nil }
        self.init(column: "#\(place + 1)", text: text)
    }
}
