import RowanModel
import RowanSQL

/// The commands and the options, in each of the forms that describe them.
enum Description: String, CaseIterable {
    case man, bash

    private static let introduction = """
        Rowan shows the records in a file of any size, and saves only the bytes that were changed. FILE is delimited text, \
        JSON, JSON Lines, SQLite, a workbook, Parquet, DuckDB, compressed text, a folder or an archive of tables, a folder of photos, - for standard input, \
        postgresql://user@host/database or trino://user@host:port/catalog/schema. COL is a column's name, or #N counting from 1.
        """
    private static let paragraphs = [introduction] + Command.all.map(\.summary)

    static var help: String {
        let synopsis = "Usage:\n" + Command.all.map { "  " + $0.synopsis }.joined(separator: "\n")
        let groups = OptionGroup.all.map { group in
            let lines = group.options.map { option in
                let head = "  " + usage(of: option) + " "
                return wrapped(
                    option.help,
                    after: head + String(repeating: " ", count: max(28 - head.count, 0)), indent: 28
                )
            }
            return ([wrapped("\(group.title) \(group.summary):")] + lines).joined(separator: "\n")
        }
        return
            ([synopsis] + paragraphs.map { wrapped($0) } + groups + [
                "The exit status is 1 for a failure and 2 for wrong usage."
            ]).joined(separator: "\n\n")
    }

    /// The start of a file, whose end is in the project's `data` folder.
    var text: String { (self == .man ? Self.manLines : Self.bashLines).joined(separator: "\n") }

    private static var manLines: [String] {
        func roff(_ text: String) -> String {
            "\\&" + text.replacing("-", with: "\\-").replacing("'", with: "\\(aq")
        }
        let head = [
            ".TH ROWAN 1 \"\" \"Rowan \(Product.version)\" \"User Commands\"", ".SH NAME",
            "rowan \\- browse and edit the records in CSV, JSON, SQLite, workbook and Parquet files",
            ".SH SYNOPSIS", ".nf",
        ]
        let options = OptionGroup.all.flatMap { group in
            [".SS " + group.title, roff("\(group.title) \(group.summary).")]
                + group.options.flatMap {
                    [".TP", "\\fB\(roff(usage(of: $0)))\\fR", roff($0.help + ".")]
                }
        }
        return head + Command.all.map { roff($0.synopsis) } + [".fi", ".SH DESCRIPTION"]
            + paragraphs.flatMap { [".PP", roff($0)] } + [".SH OPTIONS"] + options
    }

    /// Each command's options, and for each of those that takes a value what to offer.
    private static var bashLines: [String] {
        let entries = Command.all.flatMap { command in
            let key = command.name ?? "window"
            let options = command.options + [.help, .version]
            let values = options.filter { !$0.value.isEmpty }.flatMap { option in
                let offer =
                    switch option.completion {
                    case .nothing: ""
                    case .files: "/"
                    case .words(let words): words.joined(separator: " ")
                    }
                return ([option.spelling] + (option.letter.map { ["-\($0)"] } ?? [])).map {
                    "['\(key) \($0)']='\(offer)'"
                }
            }
            return ["[\(key)]='\(options.map(\.spelling).joined(separator: " "))'"] + values
        }
        return [
            "declare -gA _rowan_words=(",
            "[commands]='\(Command.all.compactMap(\.name).joined(separator: " "))'",
        ] + entries + [")"]
    }

    private static func usage(of option: Option) -> String {
        (option.letter.map { "-\($0), " } ?? "") + option.spelling
            + (option.value.isEmpty ? "" : " " + option.value)
    }

    private static func wrapped(_ text: String, after head: String = "", indent: Int = 0) -> String
    {
        var lines = [head]
        for (index, word) in text.split(separator: " ").enumerated() {
            if lines[lines.count - 1].count + word.count >= 96 {
                lines.append(String(repeating: " ", count: indent) + word)
            } else {
                lines[lines.count - 1] += (index == 0 ? "" : " ") + word
            }
        }
        return lines.joined(separator: "\n")
    }
}
