import RowanFiles
import RowanTables
import Translation

/// Stops an export that the user has to be asked about.
package struct FormulaFound: Error {
    /// The start of the cell.
    package let example: String
}

/// The cells of an export that the user has to hear of.
struct ExportTally: Sendable {
    /// Those with bytes that were not UTF-8, and were written with U+FFFD in their place.
    var repairedCount = 0
    private(set) var formulaCount = 0
    /// The position is that of its row in the export, and -1 for the header.
    private(set) var firstFormula: (position: Int, text: String)?

    mutating func countFormula(_ cell: UnsafeBufferPointer<UInt8>, at position: Int) {
        formulaCount += 1
        guard position < firstFormula?.position ?? .max else { return }
        firstFormula = (position, String(decoding: cell.prefix(400), as: UTF8.self).excerpt)
    }

    mutating func add(_ other: ExportTally) {
        repairedCount += other.repairedCount
        formulaCount += other.formulaCount
        guard let first = other.firstFormula, first.position < firstFormula?.position ?? .max
        else { return }
        firstFormula = first
    }

    func formulaFindings(under handling: FormulaHandling) -> [Finding] {
        guard case .count(let advice) = handling, let example = firstFormula?.text else {
            return []
        }
        let note = trn(
            "A spreadsheet would run %s cell as a formula: “%s”",
            "A spreadsheet would run %s cells as formulas, such as “%s”", count: formulaCount,
            formulaCount.grouped, example)
        return [
            Finding(
                .formula, note + (advice.map { ". " + $0 } ?? ""), count: formulaCount,
                example: example)
        ]
    }
}
