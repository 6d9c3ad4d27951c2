/// A sheet that is being read. Sendable because only the holder of the lock around it uses it.
struct SheetParsing: @unchecked Sendable {
    let parser: any SheetParser
    let builder: SheetBuilder
    private(set) var hasMore = true

    init(makeParser: (SheetBuilder) throws -> any SheetParser) throws {
        builder = try SheetBuilder()
        parser = try makeParser(builder)
    }

    var sampler: SheetSampler {
        SheetSampler(spool: builder.spool, facts: builder.facts, isComplete: !hasMore)
    }

    mutating func step() throws {
        hasMore = try parser.step()
        if !hasMore { try builder.finish() }
    }

    /// Reads enough to find the layout of a table that starts at a row, and to have rows left to show.
    mutating func read(past row: Int) throws {
        let count = 2 * SheetSampler.rowLimit
        while hasMore, builder.filledRowCount < count || builder.spool.rowCount - count < row {
            try step()
        }
    }
}
