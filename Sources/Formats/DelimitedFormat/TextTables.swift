import RowanFiles
import RowanFormatKit
import RowanSupport

/// The tables of one text as far as they have been found, and which of them is read.
struct TextTables: Sendable {
    /// Each look costs a read, and a text with more gaps than this has them only for spacing.
    private static let mostGapsJudged = 2000
    /// Columns that are empty at the top are left out only of a text that is quickly checked to its end.
    private static let largestCroppedText = 8 << 20

    private let source: any ByteSource
    private let dialect: Dialect
    private var finder: TableFinder
    private var chosenIndex: Int
    private var judgedCount = 0
    private var isComplete: Bool

    /// Finds the table that the options name, or else the main one. There is no list if the options leave nothing to find.
    static func open(_ text: ScannableText, fileExtension: String, options: ReadOptions) throws -> (
        layout: DelimitedLayout, tables: TextTables?
    ) {
        func layout(_ options: ReadOptions, in region: TableRegion? = nil) throws -> DelimitedLayout
        {
            try LayoutDetector.layout(
                of: text, fileExtension: fileExtension, options: options, region: region)
        }
        var open = options
        if options.table != nil {
            // A table is found by its name as it was when it got that, whatever has been said of its rows since.
            open = ReadOptions()
            open.delimiter = options.details.gutters == nil ? options.delimiter : nil
            open.quote = open.delimiter == nil ? nil : options.quote
        }
        let whole = try layout(open)
        guard open.hasHeader != false, whole.columns.count > 1 else {
            return (open == options ? whole : try layout(options), nil)
        }
        var tables = try TextTables(
            text.source, from: LayoutDetector.top(of: text, options: open).offset, like: whole,
            separates: open.separatesTables && open.findsEnd)
        if let name = options.table {
            try tables.findAll()
            guard let index = tables.names.firstIndex(of: name) else {
                throw DataError.noSuchTable(name, among: tables.names)
            }
            tables.chosenIndex = index
        }
        var region = tables.chosen
        if try !region.hasNeighbours && region.columns.lowerBound > 0
            && !tables.isLeftEmpty(of: region)
        {
            region.columns = 0..<region.columns.upperBound
        }
        let isWhole =
            open == options && region.end == nil && region.columns == TableRegion.allColumns
            && region.start <= whole.tableStart && tables.names.isEmpty
        return (isWhole ? whole : try layout(options, in: region), tables)
    }

    private init(
        _ source: any ByteSource, from top: Int, like whole: DelimitedLayout, separates: Bool
    ) throws {
        self.source = source
        dialect = whole.dialect
        var sample = try SampleRows.rows(from: top, in: source, dialect: dialect)
        finder = TableFinder(sample.rows, from: top, isWhole: sample.isWhole, separates: separates)
        // What is above the table has turned out to be no other, and must not be taken for its first rows.
        if finder.regions.count == 1, finder.regions[0].start < whole.tableStart,
            top < whole.tableStart
        {
            sample = try SampleRows.rows(from: whole.tableStart, in: source, dialect: dialect)
            finder = TableFinder(
                sample.rows, from: top, isWhole: sample.isWhole, separates: separates)
        }
        chosenIndex = finder.mainIndex
        isComplete = sample.isWhole || !separates
    }

    var chosen: TableRegion { finder.regions[chosenIndex] }
    /// None while there is only one table.
    var names: [String] { finder.regions.count > 1 ? finder.regions.names : [] }
    var chosenName: String? { names.dropFirst(chosenIndex).first }

    /// Looks for tables after the gaps that an index has found so far.
    mutating func judge(_ gaps: [OddLines.Gap]) throws {
        guard !isComplete else { return }
        for gap in gaps.prefix(Self.mostGapsJudged).dropFirst(judgedCount) {
            judgedCount += 1
            guard gap.offset >= finder.position else { continue }
            let first = try SampleRows.rows(
                from: gap.offset, in: source, dialect: dialect, byteCount: 512
            ).rows.first
            guard first.map({ finder.mayStartTable(with: $0) }) != false else { continue }
            let sample = try SampleRows.rows(from: gap.offset, in: source, dialect: dialect)
            finder.read(afterGap: sample.rows, isWhole: sample.isWhole)
        }
    }

    /// Indexes the text from the chosen table's start to its very end, only to find its gaps.
    mutating func findAll(tracker: LoadTracker = LoadTracker()) throws {
        guard !isComplete else { return }
        let layout = DelimitedLayout(dialect: dialect, columns: [], start: chosen.start)
        let indexer = Indexer(
            grid: BlockGrid(source: source, start: layout.start), layout: layout,
            looksForStrayBytes: false, tracker: tracker)
        judgedCount = 0
        try judge(indexer.indexAll().oddLines.gaps)
        isComplete = true
    }

    /// Whether the columns before a table's have nothing but its titles and notes.
    private func isLeftEmpty(of region: TableRegion) throws -> Bool {
        let end = try region.end ?? source.size(upTo: Self.largestCroppedText)
        guard end < Self.largestCroppedText else { return false }
        let empty = repeatElement(dialect.delimiter, count: region.columns.lowerBound)
        let lines = try source.bytes(in: region.start..<end).split(whereSeparator: \.isLineEnd)
        func isFull(_ line: ArraySlice<UInt8>) -> Bool {
            line.starts(with: empty) && !line.allSatisfy { $0 == dialect.delimiter }
        }
        guard let first = lines.firstIndex(where: isFull), let last = lines.lastIndex(where: isFull)
        else { return false }
        return lines[first...last].allSatisfy { $0.starts(with: empty) }
            && lines[(last + 1)...].allSatisfy {
                $0.split(separator: dialect.delimiter).count < 2 || $0.first == dialect.quote
            }
    }
}
