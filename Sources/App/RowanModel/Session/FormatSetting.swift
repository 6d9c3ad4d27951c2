import Documents
import RowanExecution
import RowanFormatKit
import RowanSteps
import RowanTables
import Translation

/// One line of the format popover: what a document was read with, and what else it could be.
package struct FormatSetting {
    package let titles: [String]
    package let chosen: Int?
    /// Whether it can be changed without reading the file again.
    private var isType = false
    /// A column that an edit has added, whose type is therefore an edit too.
    private var addedColumn: ColumnID?
    /// Changes the options to one of the choices.
    let apply: (Int, inout ReadOptions) -> Void

    /// Takes one of the choices, for the table that a session shows.
    @MainActor
    package func choose(_ index: Int, in session: TableSession) {
        if let addedColumn {
            guard let type = Self.types.dropFirst(index).first?.value else { return }
            return session.editor.perform { _ in
                StepOrder(ChooseType(column: addedColumn, type: type))
            }
        }
        var options = session.openTable.source.options
        apply(index, &options)
        // Confirming how the file is read leaves its columns as they are, so their types still hold.
        if !isType, index == chosen { options.types = session.openTable.source.options.types }
        if isType {
            options.types.last.map(session.viewing.choose)
        } else if options != session.openTable.source.options {
            session.tab?.opener.reopen(with: options)
        }
    }

    /// A current value that is not among the usual choices is added to them.
    private init<Value: Equatable>(
        _ usual: KeyValuePairs<String, Value>, current: Value,
        title: (Value) -> String = { "\($0)" },
        apply: @escaping (Value, inout ReadOptions) -> Void
    ) {
        let choices =
            usual.map { ($0, $1) }
            + (usual.contains { $1 == current } ? [] : [(title(current), current)])
        titles = choices.map(\.0)
        chosen = choices.firstIndex { $0.1 == current }
        self.apply = { apply(choices[$0].1, &$1) }
    }

    /// Nil for a setting that the format does not have.
    package static func named(_ name: Format.Setting, of source: TableSource) -> FormatSetting? {
        guard source.format.settings.contains(name) else { return nil }
        let format = source.summary
        switch name {
        case .encoding:
            return FormatSetting(encodings, current: format.encoding) { $1.encoding = $0 }
        case .delimiter:
            let usual: KeyValuePairs<String, Character> = [
                tr("Comma"): ",", tr("Semicolon"): ";", tr("Tab"): "\t", tr("Bar"): "|",
                tr("Space"): " ", tr("Colon"): ":",
            ]
            return FormatSetting(usual, current: format.delimiter ?? ",", title: \.debugDescription)
            {
                $1.delimiter = $0.asciiValue
                // Another way of splitting gives other columns.
                $1.types = []
            }
        case .quote:
            let usual: KeyValuePairs<String, Character?> = [
                tr("Double quote"): "\"", tr("Single quote"): "'", tr("None"): nil,
            ]
            return FormatSetting(usual, current: format.quote, title: \.spelled) {
                $1.quote = $0?.asciiValue.map(ReadOptions.Quote.character) ?? .unquoted
            }
        case .header:
            let usual: KeyValuePairs = [
                tr("Names the columns"): 1, tr("Is a record"): 0,
                tr("Names them, with the second"): 2,
                tr("Names them, with two more"): 3,
            ]
            return FormatSetting(usual, current: format.headerRows) {
                $1.hasHeader = $0 > 0
                $1.headerRows = $0 > 1 ? $0 : nil
            }
        case .skippedLines:
            return FormatSetting(lineCounts, current: format.skippedLines) {
                $1.skippedLines = $0
                $1.types = []
            }
        case .footerLines:
            return FormatSetting(lineCounts, current: format.footerLines) { $1.footerLines = $0 }

        }
    }

    package static func type(of column: Column, id: ColumnID) -> FormatSetting {
        var setting = FormatSetting(types, current: column.typeText) { text, options in
            if let choice = TypeChoice(for: id, text: text) { options.types.append(choice) }
        }
        setting.isType = true
        setting.addedColumn = id.storedPlace == nil ? id : nil
        return setting
    }

    /// The types under the headings of a short menu, each by its index among the titles.
    package static var typeGroups: [(title: String, indices: [Int])] {
        let groups: [(String, Set<ColumnType>)] = [
            (tr("Text"), [.text]), (tr("Number"), [.integer, .decimal]), (tr("Date"), [.date]),
            (tr("Date and time"), [.datetime]), (tr("Time"), [.time, .duration]),
            (tr("Yes/No"), [.toggle]),
            (tr("Other"), [.rating, .link, .image, .colour, .nested]),
        ]
        let all = types.map { TypeChoice(column: "", text: $0.value)?.type ?? .text }
        return groups.map { title, members in
            (title, all.indices.filter { members.contains(all[$0]) })
        }
    }

    private static let lineCounts: KeyValuePairs = [
        "0": 0, "1": 1, "2": 2, "3": 3, "4": 4, "5": 5, "6": 6, "7": 7, "8": 8, "9": 9, "10": 10,
        "11": 11, "12": 12,
    ]

    private static let types: KeyValuePairs = [
        tr("Text"): "text", tr("Integer, as 1,234"): "integer:point",
        tr("Integer, as 1.234"): "integer:comma",
        tr("Decimal, as 1.5"): "decimal:point",
        tr("Decimal, as 1,5"): "decimal:comma", tr("Date, day before month"): "date:dmy",
        tr("Date, month before day"): "date:mdy",
        tr("Date, year first"): "date:ymd",
        tr("Date and time, day before month"): "datetime:dmy",
        tr("Date and time, month before day"): "datetime:mdy",
        tr("Date and time, year first"): "datetime:ymd", tr("Time of day"): "time",
        tr("Duration"): "duration",
        tr("Yes/No, with a box to tick"): "toggle", tr("Rating"): "rating",
        tr("Link"): "link", tr("Picture"): "image", tr("Colour"): "colour", tr("Nested"): "nested",
    ]

    /// The common encodings, by their titles.
    static let encodings: KeyValuePairs<String, String> = [
        "UTF-8": "UTF-8", tr("UTF-16, little-endian"): "UTF-16LE",
        tr("UTF-16, big-endian"): "UTF-16BE",
        tr("Western, Windows-1252"): "WINDOWS-1252",
        tr("Western, Mac OS Roman"): "MACINTOSH", tr("Western, DOS"): "CP850",
        tr("Western, ISO-8859-15"): "ISO-8859-15",
        tr("Central European, Windows-1250"): "WINDOWS-1250",
        tr("Central European, ISO-8859-2"): "ISO-8859-2",
        tr("Romanian, ISO-8859-16"): "ISO-8859-16",
        tr("Baltic, Windows-1257"): "WINDOWS-1257", tr("Baltic, ISO-8859-13"): "ISO-8859-13",
        tr("Turkish, Windows-1254"): "WINDOWS-1254",
        tr("Cyrillic, Windows-1251"): "WINDOWS-1251", tr("Cyrillic, KOI8-R"): "KOI8-R",
        tr("Greek, Windows-1253"): "WINDOWS-1253", tr("Greek, ISO-8859-7"): "ISO-8859-7",
        tr("Hebrew, Windows-1255"): "WINDOWS-1255", tr("Arabic, Windows-1256"): "WINDOWS-1256",
        tr("Thai, Windows-874"): "WINDOWS-874",
        tr("Japanese, Shift JIS"): "CP932", tr("Japanese, EUC-JP"): "EUC-JP",
        tr("Chinese, GB 18030"): "GB18030", tr("Chinese, Big5"): "BIG5",
        tr("Korean, Windows-949"): "CP949",
    ]
}

extension Character? {
    fileprivate var spelled: String { map(String.init) ?? "" }
}

extension Format.Setting {
    package var title: String {
        switch self {
        case .delimiter: tr("Delimiter")
        case .quote: tr("Quote")
        case .encoding: tr("Encoding")
        case .header: tr("First row")
        case .skippedLines: tr("Lines above the table")
        case .footerLines: tr("Lines below the table")
        }
    }
}
