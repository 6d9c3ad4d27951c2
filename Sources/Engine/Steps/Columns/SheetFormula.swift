import RowanSQL
import RowanSupport
import RowanTables

/// An expression as a spreadsheet's user may write it, to be turned into SQL.
struct SheetFormula {
    /// What stands between a pair of brackets, as far as it has been read.
    private struct Call {
        let name: String
        var arguments: [String] = []
        /// Of the last argument, what comes before its last comparison, and the texts after that which `&` joins.
        var settled = ""
        var operands = [""]

        mutating func add(_ text: String) { operands[operands.count - 1] += text }

        mutating func settle(before mark: String) {
            settled +=
                (operands.count == 1 ? operands[0] : "concat(\(operands.joined(separator: ",")))")
                + mark
            operands = [""]
        }

        mutating func endArgument() {
            settle(before: "")
            arguments.append(exchange(&settled, with: ""))
        }

        /// The functions that SQL lacks, or has with another meaning, are written out.
        var sql: String {
            let parts = arguments.map { "(\($0))" }
            let list = arguments.joined(separator: ",")
            return switch (name.lowercased(), parts.count) {
            case ("and", 2...), ("or", 2...): "(\(parts.joined(separator: " \(name) ")))"
            case ("if", 2): "if(\(list), NULL)"
            case ("sum", 2...): "(\(parts.map { "coalesce(\($0), 0)" }.joined(separator: " + ")))"
            case ("max", 2...): "greatest(\(list))"
            case ("min", 2...): "least(\(list))"
            case ("mod", 2): "((\(parts[0]) % \(parts[1]) + \(parts[1])) % \(parts[1]))"
            case ("weekday", 1): "(1 + dayofweek(\(list)))"
            default: "\(name)(\(list))"
            }
        }
    }

    private static let operators = [";": ",", "×": "*", "÷": "/", "−": "-"]

    /// With one, it is surely a spreadsheet's, and double quotes never name a column.
    let hasEqualsSign: Bool
    private var tokens: [String] = []
    /// By their names' keys.
    private let columns: [String: Column]

    init(_ expression: String, over all: [Column]) {
        hasEqualsSign = expression.trimmed.hasPrefix("=")
        columns = Dictionary(zip(all.sqlNames.map(\.nameKey), all)) { first, _ in first }
        let found = (hasEqualsSign ? expression.trimmed.dropFirst() : expression[...]).matches(
            of:
                /(?s)'(?:[^']|'')*'|"(?:[^"]|"")*"|“[^”]*”|\[[^\[\]]*\]|--[^\n]*|<>|!=|<=|>=|\w+|\s+|./
        ).map { String($0.0) }
        // A comma between digits is a decimal mark wherever it cannot part arguments.
        let hasSemicolons = found.contains(";")
        var depth = 0
        for (index, token) in found.enumerated() {
            depth += "([{".contains(token) ? 1 : ")]}".contains(token) ? -1 : 0
            let isDecimalMark =
                token == "," && (depth == 0 || hasSemicolons)
                && [tokens.last, found.dropFirst(index + 1).first].allSatisfy {
                    $0?.utf8.allSatisfy(\.isDigit) == true
                }
            tokens.append(isDecimalMark ? "." : token)
        }
    }

    /// With `asSpreadsheet`, `&` joins texts, a text may be in double quotes and a column in square brackets, and `;` parts arguments.
    func sql(countingEmptyAsZero: Bool, asSpreadsheet: Bool) -> String {
        let words = tokens.indices.map {
            word(at: $0, countingEmptyAsZero: countingEmptyAsZero, asSpreadsheet: asSpreadsheet)
        }
        guard asSpreadsheet else { return words.joined() }
        var calls = [Call(name: "")]
        for (index, word) in words.enumerated() {
            let last = calls.count - 1
            switch word {
            case "&": calls[last].operands.append("")
            case "(":
                calls.append(
                    Call(name: index > 0 && isFunction(at: index - 1) ? words[index - 1] : ""))
            case ",": calls[last].endArgument()
            case "=", "<", ">", "<=", ">=", "<>", "!=", " IS ", " IS NOT ":
                calls[last].settle(before: word)
            case ")" where last > 0:
                calls[last].endArgument()
                let call = calls.removeLast()
                calls[last - 1].add(call.sql)
            default: if !isFunction(at: index) { calls[last].add(word) }
            }
        }
        // With a bracket left open, DuckDB says what is wrong.
        guard calls.count == 1 else { return words.joined() }
        calls[0].endArgument()
        return calls[0].arguments.joined(separator: ",")
    }

    /// Whether `&` takes the token as it is, and not the result of a sum that it is part of.
    private func isJoinedAsText(at index: Int) -> Bool {
        let neighbours = [
            tokens[..<index].last { !$0.allSatisfy(\.isWhitespace) },
            tokens[(index + 1)...].first { !$0.allSatisfy(\.isWhitespace) },
        ]
        return neighbours.contains("&")
            && neighbours.allSatisfy { [nil, "&", "(", ")", ",", ";"].contains($0) }
    }

    /// Whether the token is set equal or unequal to a column of text, in which a spreadsheet ignores the letter case.
    private func isComparedWithText(at index: Int) -> Bool {
        let sides = [Array(tokens[..<index].reversed()), Array(tokens[(index + 1)...])]
        return sides.map { Array($0.filter { !$0.allSatisfy(\.isWhitespace) }.prefix(2)) }.contains
        { side in
            guard side.count == 2, ["=", "<>", "!="].contains(side[0]) else { return false }
            let name = side[1].hasPrefix("[") ? String(side[1].dropFirst().dropLast()) : side[1]
            return columns[name.nameKey]?.type == .text
        }
    }

    private func isFunction(at index: Int) -> Bool {
        tokens[index].first?.isLetter == true && tokens.dropFirst(index + 1).first == "("
    }

    private func word(at index: Int, countingEmptyAsZero: Bool, asSpreadsheet: Bool) -> String {
        var token = tokens[index]
        let next = tokens[(index + 1)...].first { !$0.allSatisfy(\.isWhitespace) }
        let isQuoted =
            token.count > 1
            && (token.first == "\"" || asSpreadsheet && "“[".contains(token.prefix(1)))
        let name = String(
            isQuoted ? token.dropFirst().dropLast().replacing("\"\"", with: "\"") : token[...])
        let isText = hasEqualsSign && isQuoted && token.first != "["
        let column = next == "(" || isText ? nil : columns[name.nameKey]
        if asSpreadsheet {
            // An empty cell is NULL, which equals nothing.
            if next == "\"\"", ["=", "<>", "!="].contains(token) {
                return token == "=" ? " IS " : " IS NOT "
            }
            if token == "\"\"" { return "NULL" }
            if token == "%", next.map({ "),;*/+-&=<>".contains($0.prefix(1)) }) != false {
                return " * 0.01"
            }
            if isQuoted, column != nil || token.first != "[" {
                token = column == nil ? SQLText.string(name) : SQLText.identifier(name)
            }
            if isQuoted, column == nil, isComparedWithText(at: index) { token += " COLLATE NOCASE" }
            token = Self.operators[token] ?? token
            if column?.type == .decimal, column?.spelling.hasDecimalComma == true,
                isJoinedAsText(at: index)
            {
                return "replace(\(token)::VARCHAR, '.', ',')"
            }
        }
        return countingEmptyAsZero && column?.type.isNumber == true
            && (isQuoted || token.first?.isNumber == false) ? "coalesce(\(token), 0)" : token
    }
}
