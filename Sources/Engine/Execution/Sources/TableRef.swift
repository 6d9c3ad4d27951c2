import RowanEdits
import RowanFiles
import RowanFormatKit
import RowanSupport
import RowanTables
import Synchronization
import Translation

/// Names another table: a file with the options that it is read with, or a table that is open, with its unsaved edits.
///
/// It is opened when it is first needed, and its copies share that. Two are equal if they are known to have the same cells.
package struct TableRef: Equatable, Sendable {
    /// The table with all its rows counted.
    package struct Opened: Sendable {
        package let source: TableSource
        package let table: EditedTable
    }

    private final class Shared: Sendable {
        let opened = Mutex<Opened?>(nil)
    }

    /// What a message calls it.
    package var title: String
    /// Nil unless it is opened from a file or an address, and was not open already.
    package private(set) var file: (location: FileLocation, options: ReadOptions)?
    private var snapshot:
        (source: TableSource, options: ReadOptions, edits: Edits, results: FormulaResults)?
    private let makeSource: @Sendable () throws -> TableSource
    private var shared = Shared()

    package init(
        _ title: String, file: (FileLocation, ReadOptions)? = nil,
        opening makeSource: @escaping @Sendable () throws -> TableSource
    ) {
        self.title = title
        self.file = file
        self.makeSource = makeSource
    }

    package init(_ location: FileLocation, options: ReadOptions = ReadOptions(), formats: [Format])
    {
        self.init(location.description, file: (location, options)) {
            try TableSource(opening: location, options: options, formats: formats)
        }
    }

    package init(
        _ title: String, source: TableSource, edits: Edits = Edits(), results: FormulaResults = [:]
    ) {
        self.init(title) { source }
        snapshot = (source, source.options, edits, results)
    }

    /// Another table of a source's file, as it is saved.
    package init(_ title: String, table: String, beside source: TableSource) {
        self.init(title) { try source.opening(table: table) }
    }

    package static func == (left: TableRef, right: TableRef) -> Bool {
        guard let one = left.snapshot, let other = right.snapshot else {
            return left.shared === right.shared
        }
        return one.source === other.source && one.options == other.options
            && one.edits.types == other.edits.types
            && one.edits.nextGeneration == other.edits.nextGeneration
            && !one.edits.differs(from: other.edits) && one.results == other.results
    }

    /// The same reference, to be opened anew because its file has changed.
    package var renewed: TableRef {
        var renewed = self
        renewed.shared = Shared()
        return renewed
    }

    package var isOpen: Bool { shared.opened.withLock { $0 != nil } }

    /// Whether it was taken from an open table that had been edited.
    package var hasEdits: Bool { snapshot.map { !$0.edits.isEmpty || !$0.results.isEmpty } == true }

    /// The version of its file that has been read, if any has.
    package var stamp: FileStamp? { shared.opened.withLock { $0?.source.stamp } }

    package func open(progress: WorkProgress = WorkProgress()) throws -> Opened {
        if let known = shared.opened.withLock({ $0 }) { return known }
        let source = try makeSource()
        let opened = Opened(
            source: source,
            table: try source.whole(
                source.table(with: snapshot?.edits ?? Edits(), results: snapshot?.results ?? [:]),
                progress: progress))
        shared.opened.withLock { $0 = opened }
        return opened
    }

    /// What is odd about the table, after its title.
    package func findings() throws -> [Finding] {
        let source = try open().source
        var findings = source.status.warnings
        if file?.options.table == nil, file != nil, source.status.tables.count > 1,
            let name = source.summary.table
        {
            findings.append(Finding(.firstTable, tr("Of its tables, only “%s” is taken", name)))
        }
        return findings.map { $0.reworded { "\(title): \($0)" } }
    }
}

/// It is written as its place in a list that the coder has in its context. Whoever stores that list says where its tables are.
extension TableRef: Codable {
    package init(from decoder: any Decoder) throws {
        let number = try Int(from: decoder)
        guard let tables = decoder.userInfo[of: Locked<[TableRef]>.self]?.value, number > 0,
            number <= tables.count
        else {
            throw DataError.damaged(tr("There is no other table %s", number))
        }
        self = tables[number - 1]
    }

    package func encode(to encoder: any Encoder) throws {
        try encoder.userInfo[of: Locked<[TableRef]>.self]?.withLock { tables in
            tables.append(self)
            return tables.count
        }.encode(to: encoder)
    }
}
