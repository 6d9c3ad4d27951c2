import RowanTables
import Translation

/// The sheet that a workbook opens at: the one that is asked for, or else the first that has a real table.
struct SheetChoice {
    private static let mostPassedOver = 6
    private static let frontMatterNames: Set<String> = [
        "cover", "coversheet", "coverpage", "title", "readme", "contents", "tableofcontents", "toc",
        "index", "notes", "about",
        "info", "information", "instructions", "introduction", "intro", "metadata", "definitions",
        "deckblatt", "inhalt", "sommaire", "lisezmoi",
    ]

    private(set) var parsing: SheetParsing
    /// Names the sheets that were passed over, if any were.
    private(set) var findings: [Finding] = []

    init(
        sheet name: String?, makeParser: (_ sheet: String?, SheetBuilder) throws -> any SheetParser
    ) throws {
        func open(_ name: String?) throws -> SheetParsing {
            var parsing = try SheetParsing { try makeParser(name, $0) }
            try parsing.read(past: 0)
            return parsing
        }
        parsing = try open(name)
        guard name == nil, parsing.parser.sheets.count > 1, let first = parsing.parser.chosen,
            try Self.isFrontMatter(parsing)
        else { return }
        var passed = [parsing.parser.sheets[first].name]
        for sheet in parsing.parser.sheets[(first + 1)...].filter({ !$0.isHidden && $0.hasCells })
            .prefix(Self.mostPassedOver)
        {
            // A later sheet that is damaged must not keep the first from opening.
            guard let next = try? open(sheet.name) else { return }
            guard try Self.isFrontMatter(next) else {
                parsing = next
                let list = passed.map { "“\($0.excerpt)”" }.joined(separator: ", ")
                findings = [
                    Finding(
                        .layout,
                        tr(
                            "The first table is in the sheet “%s”, after %s", sheet.name.excerpt,
                            list))
                ]
                return
            }
            passed.append(sheet.name)
        }
    }

    /// Whether a sheet is empty, has only lines of prose or a few facts, or is called a cover or the like and has no figures.
    private static func isFrontMatter(_ parsing: SheetParsing) throws -> Bool {
        let sample = try parsing.sampler.rows(in: 0..<Int.max)
        guard sample.isWhole, let index = parsing.parser.chosen else { return false }
        let rows = sample.rows.filter { $0.filledCount > 0 }
        let full = rows.filter { $0.filledCount > 1 }.map { $0.cells.filter { !$0.isBlank } }
        let name = parsing.parser.sheets[index].name.lowercased().filter(\.isLetter)
        if frontMatterNames.contains(name) {
            return full.count { $0.dropFirst().contains(where: \.isNumber) } * 2
                < max(full.count, 1) || full.count < 2
        }
        guard full.isEmpty else {
            return full.allSatisfy { $0.count == 2 && $0[0].text.last == UInt8(ascii: ":") }
        }
        // A list has a name over short values, with no gaps.
        let wordyCount = rows.count { $0.excerpt.count(where: \.isWhitespace) > 2 }
        return rows.count < 2 || wordyCount * 3 >= rows.count
            || sample.rows.count - rows.count > 1 && rows.count < 12
    }
}
