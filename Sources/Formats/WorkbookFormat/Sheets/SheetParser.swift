import RowanSupport
import Translation

struct Sheet: Sendable {
    let name: String
    let isHidden: Bool
    /// False for a chart that has a tab of its own.
    var hasCells = true
}

/// Reads one sheet of a workbook into a builder, a step at a time.
protocol SheetParser: AnyObject {
    /// All the sheets that have been found so far.
    var sheets: [Sheet] { get }
    /// The one that is read. It is nil until that has been found.
    var chosen: Int? { get }
    var fraction: Double { get }
    /// Those of all the sheets.
    var namedTables: [NamedTable] { get }

    /// Returns false once there is no more.
    func step() throws -> Bool

    /// Called after the last step. The sheet's own formulas need not be among them. It may take long if it
    /// `needsOtherSheets`.
    func formulas(needsOtherSheets: Bool) throws -> WorkbookFormulas
}

extension SheetParser {
    var namedTables: [NamedTable] { [] }
}

extension [Sheet] {
    /// With no name, it is the first that has cells and is not hidden.
    func index(ofSheet name: String?) throws -> Int {
        guard let name else {
            guard !isEmpty else { throw DataError.damagedWorkbook(tr("it has no sheets")) }
            return firstIndex { !$0.isHidden && $0.hasCells } ?? firstIndex(where: \.hasCells) ?? 0
        }
        guard let index = firstIndex(where: { $0.name == name }) else {
            throw DataError.noSuchTable(name, among: map(\.name))
        }
        return index
    }
}
