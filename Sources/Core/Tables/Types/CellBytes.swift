import RowanSupport

// The part of what `CellReader` says that needs no column, and so also holds for a cell's text in a dictionary.
extension UnsafeBufferPointer<UInt8> {
    /// Whether it has nothing but white space. A null has no text, so it is blank too.
    @inlinable package var isBlank: Bool {
        guard let first else { return true }
        return Int8(bitPattern: first) <= 0x20 && withoutSpacesAround.isEmpty
    }

    /// Whether it stands for a formula's result that is not known.
    @inlinable package var isUnavailable: Bool { first == 0x28 && isAwaitingText }

    /// Whether there is anything to compare, count or copy.
    @inlinable package var hasContent: Bool { !isBlank && !isUnavailable }

    @usableFromInline var isAwaitingText: Bool { elementsEqual(Field.awaiting.text.utf8) }

    /// The currency or the word beside a number. A percent sign is part of the value, and is no unit.
    package var unit: String {
        guard contains(where: { $0 > 0x39 || $0 == 0x24 }) else { return "" }
        let marks =
            allSatisfy { $0 < 0x80 }
            ? String(decoding: filter { $0.isLetter || $0 == 0x24 }, as: UTF8.self)
            : String(decoding: self, as: UTF8.self).filter {
                $0.isLetter || $0.isCurrencySymbol || $0 == "°"
            }
        return ["e", "cr", "dr", "db"].contains(marks.lowercased()) ? "" : marks
    }

    package var hasUnit: Bool { !unit.isEmpty }

    /// Without `Character.spaces` at its ends.
    @inlinable package var withoutSpacesAround: UnsafeBufferPointer<UInt8> {
        guard let first,
            Int8(bitPattern: first) <= 0x20 || Int8(bitPattern: self[count &- 1]) <= 0x20
        else { return self }
        return droppingSpaces
    }

    @usableFromInline var droppingSpaces: UnsafeBufferPointer<UInt8> {
        var rest = self
        while case let length = rest.lengthOfSpace(at: 0), length > 0 {
            rest = .init(rebasing: rest[length...])
        }
        while let last = rest.last, last <= .space || last >= 0x80,
            let length = (1...Swift.min(3, rest.count)).first(where: {
                rest.lengthOfSpace(at: rest.count - $0) == $0
            })
        {
            rest = .init(rebasing: rest.dropLast(length))
        }
        return rest
    }

    /// Zero unless a space starts there.
    @inline(__always)
    private func lengthOfSpace(at index: Int) -> Int {
        guard index < count else { return 0 }
        let first = self[index]
        guard first >= 0xC2 else { return first == .space || first &- .tab < 5 ? 1 : 0 }
        let length = first < 0xE0 ? 2 : 3
        guard index + length <= count,
            first == 0xC2 || (0xE1...0xE3).contains(first) || first == 0xEF
        else { return 0 }
        let scalar = String(decoding: self[index..<index + length], as: UTF8.self).unicodeScalars
            .first
        return scalar?.isSpace == true ? length : 0
    }
}

extension Unicode.Scalar {
    /// Unicode's white space, and the spaces that have no width.
    fileprivate var isSpace: Bool {
        properties.isWhitespace || self == "\u{200B}" || self == "\u{FEFF}"
    }
}

extension Character {
    /// All that a blank cell can hold, for a database that is to tell blank cells as Rowan does.
    package static let spaces: String = String(
        String.UnicodeScalarView(
            (Array(0...0x3000) + [0xFEFF]).compactMap(Unicode.Scalar.init).filter(\.isSpace)))
}

extension BatchCells {
    /// Whether any of these cells is binary data, whose hexadecimal digits must not be read as a value.
    @inlinable package func hasBlob(among rows: [Int], column: Int) -> Bool {
        !kinds.isEmpty && rows.contains { kind(row: $0, column: column) == .blob }
    }

    /// The cell as it is grouped and compared. A blob has `0x` before it, so it is no number and equals no text.
    @inlinable package func withKeyText<Result>(
        row: Int, column: Int, _ body: (UnsafeBufferPointer<UInt8>) -> Result
    ) -> Result {
        guard !kinds.isEmpty, kind(row: row, column: column) == .blob else {
            return body(self[row, column])
        }
        return (Array("0x".utf8) + self[row, column]).withUnsafeBufferPointer(body)
    }
}
