import RowanFormatKit
import RowanTables

extension Arguments {
    func readOptions() throws(UsageError) -> ReadOptions {
        guard !has(.header) || !has(.noHeader) else {
            throw UsageError(message: "--header and --no-header contradict each other")
        }
        guard !has(.headerRows) || !has(.noHeader) else {
            throw UsageError(message: "--header-rows and --no-header contradict each other")
        }
        var options = ReadOptions()
        options.delimiter = try character(.delimiter)
        options.quote =
            ["", "none"].contains(text(.quote))
            ? .unquoted : try character(.quote).map(ReadOptions.Quote.character)
        if let delimiter = options.delimiter,
            options.quote ?? .character(UInt8(ascii: "\"")) == .character(delimiter)
        {
            throw UsageError(message: "The delimiter cannot also be the quote")
        }
        options.encoding = text(.encoding)
        options.hasHeader = has(.header) ? true : has(.noHeader) ? false : nil
        options.skippedLines = try number(.skip, atLeast: 0)
        options.headerRows = try number(.headerRows, atLeast: 1)
        guard options.headerRows ?? 1 <= ReadOptions.maximumHeaderRows else {
            throw UsageError(
                message: "--header-rows takes at most \(ReadOptions.maximumHeaderRows)")
        }
        options.footerLines = try number(.skipFooter, atLeast: 0)
        options.table = text(.table)
        options.keepsTotals = has(.keepTotals)
        options.files.patterns = texts(.files)
        options.files.leftOut = texts(.leaveOut)
        options.aliases = try texts(.same).map { text throws(UsageError) in
            let names = text.split(separator: "=", maxSplits: 1).map(String.init)
            guard names.count == 2 else {
                throw UsageError(
                    message: "--same takes NAME=OTHER, as in amount=revenue, not '\(text)'")
            }
            return ColumnAlias(names[0], other: names[1])
        }
        for text in texts(.type) {
            guard let sign = text.lastIndex(of: "="),
                let choice = TypeChoice(
                    column: String(text[..<sign]), text: String(text[sign...].dropFirst()))
            else {
                throw UsageError(message: "--type takes COL=TYPE, as in zip=text, not '\(text)'")
            }
            options.types.append(choice)
        }
        return options
    }

    private func character(_ option: Option) throws(UsageError) -> UInt8? {
        guard let text = text(option) else { return nil }
        let bytes = Array((["tab": "\t", "\\t": "\t", "space": " "][text] ?? text).utf8)
        guard bytes.count == 1, bytes[0] < 0x80, !"\r\n".utf8.contains(bytes[0]) else {
            throw UsageError(message: "\(option.spelling) takes one ASCII character, not '\(text)'")
        }
        return bytes[0]
    }
}
