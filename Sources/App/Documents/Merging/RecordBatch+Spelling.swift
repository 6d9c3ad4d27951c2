import RowanCompare
import RowanSupport
import RowanTables
import Translation

extension RecordBatch {
    /// A cell of a batch of one row, as a conflict shows it. Cells that are not equal look different.
    func spelling(at place: Int?, by equality: CellEquality) -> String {
        let text = text(at: place)
        guard let place, equality.tellsKinds else { return text }
        if text.isEmpty, kind(row: firstRow, column: place) == .null { return "null" }
        return switch withCells({ $0.notation(row: firstRow, column: place) }) {
        case .absent where equality == .notation: tr("(not there)")
        case .string
        where text.isEmpty || text.withBytes({ JSONText.isOneValue(Array($0)[...], isFinal: true) }):
            "\"\(text)\""
        default: text
        }
    }
}
