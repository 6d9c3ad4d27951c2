/// Finds the references in a formula in Excel's syntax. It calculates nothing, and accepts any text.
struct FormulaParser {
    private typealias Corner = (column: Formula.Bound?, row: Formula.Bound?)

    private static let opaqueFunctions: Set<String> = [
        "indirect", "offset", "cell", "evaluate", "multiple.operations",
    ]

    private let bytes: [UInt8]
    private let cell: CellAddress
    private var index = 0
    private var formula = Formula()
    /// What has been said of the place of the next reference.
    private var sheets: [String] = []
    private var isInOtherWorkbook = false
    /// For each bracket that is open, its function and where each of its arguments starts among the references.
    private var calls: [(function: String, arguments: [Int])] = []
    private var lastWord = ""

    static func parse(_ text: some Sequence<UInt8>, at cell: CellAddress) -> Formula {
        var parser = FormulaParser(bytes: Array(text), cell: cell)
        while parser.index < parser.bytes.count { parser.takeToken() }
        return parser.formula
    }

    private init(bytes: [UInt8], cell: CellAddress) {
        self.bytes = bytes
        self.cell = cell
    }

    private var next: Unicode.Scalar? { index < bytes.count ? Unicode.Scalar(bytes[index]) : nil }

    private var isInWord: Bool {
        index < bytes.count
            && (bytes[index].isLetter || bytes[index].isDigit || bytes[index] >= 0x80
                || "_.$\\?".utf8.contains(bytes[index]))
    }

    private mutating func takeToken() {
        let start = index
        if isInWord {
            if takeReference() { return }
            index = start
            takeWord()
        } else if next == "\"" {
            _ = takeQuoted()
        } else if next == "'" {
            let name = takeQuoted()
            if skip("!") { note(sheets: name) }
        } else if next == "[" {
            let items = takeBrackets()
            isInOtherWorkbook = isInWord || next == "!"
            if !isInOtherWorkbook { formula.tableReferences.append(.init(table: "", items: items)) }
        } else if skip("#") {
            _ = word()
            _ = skip("!")
            forgetPlace()
        } else {
            // Between anything but two plain corners, a colon spans cells that are not named.
            if next == ":" { formula.isOpaque = true }
            followCalls()
            index += 1
        }
        formula.text += bytes[start..<index]
    }

    /// SUMIF adds up a range as large as its first, from wherever its third starts.
    private mutating func followCalls() {
        let count = formula.references.count
        if next == "(" {
            calls.append((exchange(&lastWord, with: ""), [count]))
        } else if next == "," || next == ";", !calls.isEmpty {
            calls[calls.count - 1].arguments.append(count)
        } else if next == ")", let (function, starts) = calls.popLast(),
            ["sumif", "averageif"].contains(function), starts.count == 3, starts[2] < count
        {
            let sizes = [starts[0] < starts[1] ? starts[0] : nil, starts[2]].map { index in
                index.map {
                    [
                        formula.references[$0].rows?.resolved(from: cell.row).count,
                        formula.references[$0].columns?.resolved(from: cell.column).count,
                    ]
                }
            }
            if sizes[0] != sizes[1] { formula.isOpaque = true }
        }
    }

    private mutating func takeWord() {
        let name = word()
        lastWord = name
        let end = index
        if skip(":"), case let last = word(), skip("!") { return note(sheets: name + ":" + last) }
        index = end
        if skip("!") { return note(sheets: name) }
        if next == "[" {
            let items = takeBrackets()
            if !isInOtherWorkbook {
                formula.tableReferences.append(.init(table: name, items: items))
            }
        } else if Self.opaqueFunctions.contains(name), next == "(" {
            formula.isOpaque = true
        } else if !isInOtherWorkbook, name.utf8.first?.isDigit == false {
            // A function may be a defined name too.
            formula.names.append(name)
        }
        forgetPlace()
    }

    private mutating func takeReference() -> Bool {
        guard let first = takeCorner() else { return false }
        let end = index
        var last = skip(":") ? takeLastCorner() : nil
        if last == nil || (last?.row == nil) != (first.row == nil)
            || (last?.column == nil) != (first.column == nil) || !isAtEndOfReference
        {
            last = nil
            index = end
        }
        guard isAtEndOfReference, last != nil || first.row != nil && first.column != nil else {
            return false
        }
        formula.references.append(
            Formula.Reference(
                offset: formula.text.count, sheets: sheets, isInOtherWorkbook: isInOtherWorkbook,
                rows: first.row.map { .init(first: $0, last: last?.row ?? $0) },
                columns: first.column.map { .init(first: $0, last: last?.column ?? $0) },
                isRange: last != nil))
        forgetPlace()
        return true
    }

    /// Some programs name the sheet a second time, as in `Sales!A1:Sales!B2`.
    private mutating func takeLastCorner() -> Corner? {
        let start = index
        if sheets != [next == "'" ? takeQuoted() : word()] || !skip("!") { index = start }
        return takeCorner()
    }

    private var isAtEndOfReference: Bool { !isInWord && next != "(" && next != "[" && next != "!" }

    private mutating func takeCorner() -> Corner? {
        let column = takeBound(from: cell.column, limit: CellAddress.columnLimit, radix: 26) {
            $0.isLetter ? Int($0 & 0x1F) : nil
        }
        let row = takeBound(from: cell.row, limit: CellAddress.rowLimit, radix: 10) {
            $0.isDigit ? Int($0 - 0x30) : nil
        }
        return column == nil && row == nil ? nil : (column, row)
    }

    private mutating func takeBound(from own: Int, limit: Int, radix: Int, digit: (UInt8) -> Int?)
        -> Formula.Bound?
    {
        let start = index
        let isFixed = skip("$")
        var number = 0
        while index < bytes.count, number <= limit, let value = digit(bytes[index]) {
            number = number * radix + value
            index += 1
        }
        guard (1...limit).contains(number) else {
            index = start
            return nil
        }
        return Formula.Bound(value: number - 1 - (isFixed ? 0 : own), isFixed: isFixed)
    }

    private mutating func word() -> String {
        let start = index
        while isInWord { index += 1 }
        return String(decoding: bytes[start..<index], as: UTF8.self).lowercased()
    }

    private mutating func takeQuoted() -> String {
        let quote = Unicode.Scalar(bytes[index])
        var inside: [UInt8] = []
        index += 1
        while index < bytes.count, !skip(quote) || next == quote {
            inside.append(bytes[index])
            index += 1
        }
        return String(decoding: inside, as: UTF8.self).lowercased()
    }

    /// The texts of the innermost brackets.
    private mutating func takeBrackets() -> [String] {
        var items = [String]()
        var item = [UInt8]?.none
        var depth = 0
        repeat {
            if skip("[") {
                depth += 1
                item = []
            } else if skip("]") {
                depth -= 1
                if let text = item.take() {
                    items.append(String(decoding: text, as: UTF8.self).lowercased())
                }
            } else {
                if next == "'", index + 1 < bytes.count { index += 1 }
                item?.append(bytes[index])
                index += 1
            }
        } while depth > 0 && index < bytes.count
        return items
    }

    private mutating func note(sheets name: String) {
        isInOtherWorkbook = isInOtherWorkbook || name.contains("[")
        sheets = name.split(separator: ":").map(String.init)
    }

    private mutating func forgetPlace() {
        sheets = []
        isInOtherWorkbook = false
    }

    private mutating func skip(_ mark: Unicode.Scalar) -> Bool {
        guard next == mark else { return false }
        index += 1
        return true
    }
}
