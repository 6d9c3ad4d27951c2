/// Tells the zeros that a library may have written for want of a result from those that were worked out.
///
/// A program that gives results gives them for a whole column, or wherever it repeats a formula. So a zero is real if
/// its column or its formula has another result anywhere in the sheet.
struct ZeroResults {
    /// Where a result comes from.
    struct Origin: Hashable {
        let column: Int
        /// The same for all the cells of one array, or that one formula is filled into.
        let formulaHash: Int
    }

    private var zeros = Set<Origin>()
    private var calculatedColumns = Set<Int>()
    private var calculatedFormulas = Set<Int>()

    var isEmpty: Bool { zeros.isEmpty }

    var areAllReal: Bool { zeros.allSatisfy(isCalculated) }

    func isCalculated(_ origin: Origin) -> Bool {
        calculatedColumns.contains(origin.column) || calculatedFormulas.contains(origin.formulaHash)
    }

    /// Takes the cell that the reader has just read.
    mutating func take(cellOf reader: WorksheetReader) {
        guard reader.cell.hasValue, reader.value.count > 0, let origin = reader.resultOrigin else {
            return
        }
        guard !reader.isZero else {
            zeros.insert(origin)
            return
        }
        calculatedColumns.insert(origin.column)
        calculatedFormulas.insert(origin.formulaHash)
    }
}
