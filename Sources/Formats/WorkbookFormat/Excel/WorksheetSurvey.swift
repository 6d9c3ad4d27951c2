/// Reads a sheet for what it holds besides its values: its formulas, its zero results, and the shared texts that it uses.
final class WorksheetSurvey: WorksheetReader {
    private(set) var zeros = ZeroResults()
    private(set) var usedStrings = StringIndices()
    private var hasMore = true

    override func didRead(_ cell: Cell) {
        zeros.take(cellOf: self)
        if let index = sharedStringIndex { usedStrings.insert(index) }
    }

    /// It reads only as far as it must to tell.
    func isCalculated(_ origin: ZeroResults.Origin) throws -> Bool {
        while !zeros.isCalculated(origin) {
            guard hasMore else { return false }
            hasMore = try step()
        }
        return true
    }
}
