import RowanSQL
import RowanSupport
import RowanTables

/// An expression as a spreadsheet's user may write it, to be turned into SQL.
struct SheetFormula {
    private static let operators = [";": ",", "×": "*", "÷": "/", "−": "-"]

    let hasEqualsSign: Bool
    private let tokens: [String]
    /// By their names' keys.
    private let columns: [String: Column]

    init(_ expression: String, over all: [Column]) {
        hasEqualsSign = expression.trimmed.hasPrefix("=")
        tokens = (hasEqualsSign ? expression.trimmed.dropFirst() : expression[...]).matches(
            of: /(?s)'(?:[^']|'')*'|"(?:[^"]|"")*"|“[^”]*”|\[[^\[\]]*\]|--[^\n]*|\w+|\s+|./
        ).map { String($0.0) }
        columns = Dictionary(zip(all.sqlNames.map(\.nameKey), all)) { first, _ in first }
    }

    /// With `asSpreadsheet`, `&` joins texts, a text may be in double quotes and a column in square brackets, and `;` parts arguments.
    func sql(countingEmptyAsZero: Bool, asSpreadsheet: Bool) -> String {
        let words = tokens.indices.map { index -> String in
            var token = tokens[index]
            let isQuoted =
                token.count > 1
                && (token.first == "\"" || asSpreadsheet && "“[".contains(token.prefix(1)))
            let name =
                isQuoted ? token.dropFirst().dropLast().replacing("\"\"", with: "\"") : token[...]
            let column =
                tokens[(index + 1)...].first { !$0.allSatisfy(\.isWhitespace) } == "("
                ? nil : columns[String(name).nameKey]
            if asSpreadsheet, isQuoted, column != nil || token.first != "[" {
                token =
                    column == nil ? SQLText.string(String(name)) : SQLText.identifier(String(name))
            }
            if asSpreadsheet { token = Self.operators[token] ?? token }
            return countingEmptyAsZero && column?.type.isNumber == true
                && (isQuoted || token.first?.isNumber == false) ? "coalesce(\(token), 0)" : token
        }
        guard asSpreadsheet, words.contains("&") else { return words.joined() }
        // For each open bracket, what is settled of it, and the operands of its last argument.
        var levels: [(done: String, operands: [String])] = [("", [""])]
        func endArgument(with mark: String) {
            let level = levels.removeLast()
            levels.append(
                (
                    level.done
                        + (level.operands.count == 1
                            ? level.operands[0]
                            : "concat(\(level.operands.joined(separator: ",")))") + mark, [""]
                ))
        }
        func add(_ text: String) {
            levels[levels.count - 1].operands[levels[levels.count - 1].operands.count - 1] += text
        }
        for word in words {
            switch word {
            case "&": levels[levels.count - 1].operands.append("")
            case "(": levels.append(("(", [""]))
            case ",", "=", "<", ">": endArgument(with: word)
            case ")" where levels.count > 1:
                endArgument(with: word)
                add(levels.removeLast().done)
            default: add(word)
            }
        }
        endArgument(with: "")
        return levels.map { $0.done + $0.operands.joined(separator: "&") }.joined()
    }
}
