import RowanSupport
import RowanTables
import Translation

/// What writing to one column of a stored table has to know, and how typed text becomes its value.
struct ColumnShape: Sendable {
    struct Binding {
        let value: SQLValue
        /// Whether the value says something else than the text did. "1.50" and 1.5 say the same.
        var isDamaged = false
    }

    let name: String
    let type: DeclaredType
    let isGenerated: Bool
    let allowsNull: Bool

    /// `column` is what its cells look like.
    func binding(for field: Field, in column: Column, replacing old: SQLValue) -> Binding {
        guard field.kind == .text else {
            return Binding(value: field.kind == .null ? .null : .blob(field.blobBytes))
        }
        let text = field.text
        guard !text.isEmpty else {
            return Binding(value: isClearedToNull(column, replacing: old) ? .null : .text([]))
        }
        if old.field.kind == .blob || old == .null && type.isBlob && column.profile.filledCount == 0
        {
            let isHexadecimal =
                text.utf8.count.isMultiple(of: 2)
                && text.utf8.allSatisfy { $0.hexadecimalValue != nil }
            if isHexadecimal { return Binding(value: .blob(field.blobBytes)) }
            if old != .null { return Binding(value: .text(Array(text.utf8)), isDamaged: true) }
        }
        if type.isBoolean,
            old.isNumber || old == .null && !column.profile.categories.contains(text),
            let truth = ["false", "true"].firstIndex(of: text.lowercased())
        {
            return Binding(value: .integer(Int64(truth)))
        }
        switch type.affinity {
        case .text:
            return Binding(value: .text(Array(text.utf8)))
        case .none:
            // Here a number is one only by choice, so it stays text unless it can be had exactly.
            let wantsNumber = old == .null ? column.type.isNumber : old.isNumber
            let number =
                wantsNumber && text.withBytes(JSONScanner.isNumber) ? number(from: text) : nil
            return number.flatMap { $0.isDamaged ? nil : $0 }
                ?? Binding(value: .text(Array(text.utf8)))
        case .integer, .real, .numeric:
            guard var number = number(from: text) else {
                return Binding(value: .text(Array(text.utf8)))
            }
            let isAmongNumbers = type.isNumber || old.isNumber && column.type.isNumber
            if !isAmongNumbers, Field(text) != number.value.field { number.isDamaged = true }
            return number
        }
    }

    /// The value for a text that is known to be a number, or to be none. It throws if the column would convert that.
    func exactValue(of text: String, isNumber: Bool) throws -> SQLValue {
        let given = Int64(text).map(SQLValue.integer) ?? Double(text).map(SQLValue.real)
        let value = (isNumber ? given : nil) ?? .text(Array(text.utf8))
        let isKept =
            switch (type.affinity, value) {
            case (.none, _): true
            case (.text, _): !value.isNumber
            case (_, .text): number(from: text) == nil
            case (.real, .integer): false
            case (.integer, .real(let real)), (.numeric, .real(let real)):
                Int64(exactly: real) == nil
            default: true
            }
        guard isKept else {
            throw DataError.refused(
                isNumber
                    ? tr("The column would change the type of the number %s", text.excerpt)
                    : tr("The column would store the text “%s” as a number", text.excerpt))
        }
        return value
    }

    /// Text keeps the difference between empty and NULL, unless the column makes no use of it.
    private func isClearedToNull(_ column: Column, replacing old: SQLValue) -> Bool {
        if type.excludesEmptyText || old.field.kind == .blob { return true }
        return allowsNull
            && (column.type != .text || column.foreignKey != nil || column.profile.prefersNull)
    }

    /// What SQLite would convert the text to, if it takes that for a number. The conversion is made here,
    /// because SQLite's own does not always give the nearest double.
    private func number(from typed: String) -> Binding? {
        let text = typed.trimmed
        guard text.utf8.allSatisfy({ $0.isDigit || "+-.eE".utf8.contains($0) }),
            let real = Double(text)
        else { return nil }
        let digits = text.utf8.drop { "+-".utf8.contains($0) }
        let isCode =
            digits.first == 0x30 && digits.dropFirst().first?.isDigit == true
            || text.first == "+" && digits.prefix(while: \.isDigit).count > 6
        if type.affinity != .real, let whole = Int64(text) {
            return Binding(value: .integer(whole), isDamaged: isCode)
        }

        let exact = ColumnType.number(
            String(text.last == "." ? text.dropLast() : text), Spelling())?.value
        let isExact = exact != nil && exact == ColumnType.number("\(real)", Spelling())?.value
        // A column of doubles is asked for the nearest one, and may round a long fraction.
        let isRounded =
            type.affinity == .real && real.isNormal
            && (abs(real) < 1e15 || !digits.allSatisfy { $0.isDigit || $0 == .period })
        let isWhole =
            type.affinity != .real && type.affinity != .none && abs(real) < 1e18
            && real == real.rounded()
        return Binding(
            value: isWhole ? .integer(Int64(real)) : .real(real),
            isDamaged: isCode || !(isExact || isRounded))
    }
}
