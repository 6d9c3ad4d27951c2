import RowanTables
import Translation

/// Makes each run of spaces inside a cell one plain space, and trims its ends. Line breaks stay.
package struct SqueezeSpaces: Step {
    package static let name: String = "squeeze"
    package var columns: [ColumnID]

    package init(in columns: [ColumnID]) { self.columns = columns }

    package var isRowByRow: Bool { true }

    package func wording(in table: any Table) -> String? {
        tr("Squeeze the spaces in %s", table.labels(of: columns))
    }

    package func propose(in context: StepContext) throws -> Proposal {
        try context.changeCells(in: context.areas(or: columns)) {
            tr("Squeezed the spaces in %s", $0)
        } newCells: { columns, rows, progress in
            try NewCells.rewriting(columns, of: rows, onlyWords: true, progress: progress) { _ in
                let scratch = Scratch()
                return { cell, _ in Self.squeezed(cell.withoutSpacesAround, in: scratch) }
            }
        }
    }

    private static func squeezed(_ cell: UnsafeBufferPointer<UInt8>, in scratch: Scratch)
        -> UnsafeBufferPointer<UInt8>
    {
        let mayChange = cell.indices.contains {
            cell[$0] >= 0xC2 || cell[$0] == .tab
                || cell[$0] == .space && $0 > 0 && cell[$0 - 1] == .space
        }
        guard mayChange, cell.isValidUTF8 else { return cell }
        scratch.bytes.removeAll(keepingCapacity: true)
        for scalar in String(decoding: cell, as: UTF8.self).unicodeScalars {
            guard
                scalar == "\t" || scalar == " "
                    || !scalar.isASCII && scalar.properties.generalCategory == .spaceSeparator
            else {
                scratch.bytes += scalar.utf8
                continue
            }
            if scratch.bytes.last != .space { scratch.bytes.append(.space) }
        }
        return scratch.kept
    }
}
