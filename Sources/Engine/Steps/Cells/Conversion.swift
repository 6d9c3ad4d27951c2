import RowanTables

/// Writes the numbers or dates of one column so that another column reads the same values.
package struct Conversion: Sendable {
    private let source: CellReader
    private let target: CellReader
    private let respelling: Respelling
    private let isOfNumbers: Bool

    /// Nil if it is not needed. A column that is in doubt has no reading to keep.
    package init?(from source: Column, to target: Column) {
        guard Self.isNeeded(from: source, to: target), source.profile.doubt == nil else {
            return nil
        }
        self.source = CellReader(source)
        self.target = CellReader(target)
        isOfNumbers = source.type.isNumber
        respelling = Respelling(
            of: source, as: .init(hasDecimalComma: target.spelling.hasDecimalComma))
    }

    static func isNeeded(from source: Column, to target: Column) -> Bool {
        source.type.isOfSameKind(as: target.type) && source.spelling != target.spelling
    }

    /// Nil for a cell that can stay as it is. A number keeps its unit, and only its marks change places.
    package func text(for cell: UnsafeBufferPointer<UInt8>) -> String? {
        guard let key = source.key(for: cell), target.key(for: cell) != key else { return nil }
        guard isOfNumbers, cell.hasUnit else { return respelling.text(for: cell) }
        let swapped = cell.indices.map { index -> UInt8 in
            guard cell.dropFirst(index + 1).first?.isDigit == true else { return cell[index] }
            return cell[index] == .comma ? .period : cell[index] == .period ? .comma : cell[index]
        }
        return swapped.withUnsafeBufferPointer(target.key) == key
            ? String(decoding: swapped, as: UTF8.self) : nil
    }
}
