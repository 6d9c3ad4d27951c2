import RowanSupport

// A sheet's own numbers have a decimal point, and the amounts that are typed as text beside them may have either mark.

/// How a sheet stores those of a column's cells that are written like `1.234`.
package enum Thousandths: Equatable, Sendable {
    /// As numbers, if there are any.
    case stored
    /// As text, in which the point may mark thousands.
    case typed
    /// Their texts cannot tell the two apart. `example` is one that is typed.
    case both(example: String)
}

extension Spelling {
    /// Whether a cell is a number with a decimal point, as JSON would write it.
    package func isPlainNumber(_ cell: UnsafeBufferPointer<UInt8>) -> Bool {
        guard JSONScanner.isNumber(cell) else { return false }
        guard hasDecimalComma, cell.contains(.period) else { return true }
        guard let thousandths else { return false }
        return !cell.mayMarkThousands || thousandths != .typed && cell.last != 0x30
    }

    @inline(__always)
    func number(in cell: UnsafeBufferPointer<UInt8>) -> NumberParser.Number? {
        thousandths == nil
            ? NumberParser.parse(cell, hasDecimalComma: hasDecimalComma, unit: unit)
            : numberWithEitherMark(in: cell)
    }

    private func numberWithEitherMark(in cell: UnsafeBufferPointer<UInt8>) -> NumberParser.Number? {
        let isComma = hasDecimalComma && !isPlainNumber(cell)
        return NumberParser.parse(cell, hasDecimalComma: isComma, unit: unit)
            ?? NumberParser.parse(cell, hasDecimalComma: !isComma, unit: unit)
    }
}

extension ColumnGuess {
    /// Chooses the decimal mark of the typed amounts, by those that only one mark can read.
    mutating func settleTypedAmounts(beside stored: Thousandths) {
        var own = Spelling(hasDecimalComma: true)
        own.thousandths = stored == .stored ? .stored : .typed
        var commaCount = 0
        var pointCount = 0
        var ambiguous: String?
        for cell in cells
        where cell.utf8.contains(where: { $0 == .comma || $0 == .period })
            && !cell.withBytes(own.isPlainNumber)
        {
            let values = [false, true].map { isComma in
                cell.withBytes {
                    NumberParser.parse($0, hasDecimalComma: isComma, unit: unit ?? "")
                }?.value
            }
            guard values[0] != values[1] else { continue }
            if values[0] == nil {
                commaCount += 1
            } else if values[1] == nil {
                pointCount += 1
            } else if ambiguous == nil {
                ambiguous = cell
            }
        }
        guard commaCount > 0 || ambiguous != nil else { return }
        thousandths = stored
        hasDecimalComma = commaCount > pointCount
        if case .both(let example) = stored, commaCount > 0 || pointCount == 0 {
            doubt = .typedAmount(cell: example)
        } else if (commaCount == 0) == (pointCount == 0) {
            doubt = ambiguous.map(Doubt.typedAmount)
        }
    }
}

extension UnsafeBufferPointer<UInt8> {
    /// Whether it is written like `1.234` or `-12.500`, which a decimal comma would make thousands.
    package var mayMarkThousands: Bool {
        guard count >= 5, count <= 8, self[count &- 4] == .period else { return false }
        let digits = drop { $0 == UInt8(ascii: "-") }
        return digits.first != 0x30 && (5...7).contains(digits.count)
            && digits.count(where: \.isDigit) == digits.count - 1
    }
}
