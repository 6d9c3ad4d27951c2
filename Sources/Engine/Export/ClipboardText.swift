import RowanSupport

/// Rows as text for the clipboard, and the cells of what is pasted.
package enum ClipboardText {

    /// Throws if the text would be longer than `limit` bytes.
    package static func make(
        _ rows: Export, limit: Int = Limits.clipboardBytes, progress: WorkProgress
    ) throws -> String {
        var export = rows
        let collected = Locked<[UInt8]>([])
        export.style.isForClipboard = rows.style.format == .tsv
        export.cellLimit = limit + 1
        try export.run(progress: progress) { [collected] more in
            try collected.withLock { text in
                guard text.count + more.count <= limit else { throw DataError.tooMuchToCopy }
                text += more
            }
        }
        return make(from: String(decoding: collected.value, as: UTF8.self))
    }

    /// The cells of what a spreadsheet, or `make`, put on the clipboard.
    package static func cells(in text: String) -> [[String]] {
        var rest = Array(text.utf8)[...]
        var rows = [[String]]()
        while !rest.isEmpty {
            var row = [takeCell(from: &rest)]
            while rest.first == .tab {
                rest.removeFirst()
                row.append(takeCell(from: &rest))
            }
            rest = rest.dropFirst(rest.starts(with: [.carriageReturn, .lineFeed]) ? 2 : 1)
            rows.append(row)
        }
        return rows
    }

    /// Quotes count only where they enclose a whole cell that has need of them. A spreadsheet copies `"Hi"` as it is.
    private static func takeCell(from rest: inout ArraySlice<UInt8>) -> String {
        func endsCell(_ byte: UInt8) -> Bool { byte == .tab || byte.isLineEnd }
        var inside = rest.dropFirst()
        var text = [UInt8]()
        while rest.first == .doubleQuote, let byte = inside.popFirst() {
            if byte == .doubleQuote, inside.first.map(endsCell) != false {
                guard text.contains(where: { endsCell($0) || $0 == .doubleQuote }) else { break }
                rest = inside
                return String(decoding: text, as: UTF8.self)
            }
            if byte == .doubleQuote, inside.popFirst() != .doubleQuote { break }
            text.append(byte)
        }
        let plain = rest.prefix { !endsCell($0) }
        rest = rest[plain.endIndex...]
        return String(decoding: plain, as: UTF8.self)
    }

    /// The clipboard's text would end at a zero byte, so each is written as a symbol.
    package static func make(from text: String) -> String {
        guard text.utf8.contains(0) else { return text }
        return String(
            decoding: text.utf8.flatMap { $0 == 0 ? Array("␀".utf8) : [$0] }, as: UTF8.self)
    }
}
