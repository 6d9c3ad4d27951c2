/// Rows as spreadsheets paste them: tab-separated, with no header.
package enum ClipboardText {
    /// Throws if the text would be longer than `limit` bytes.
    package static func make(
        rows: some Sequence<Int>, count: Int, of document: Document,
        limit: Int = Limits.clipboardBytes,
        progress: WorkProgress
    ) throws -> String {
        let columns = Array(document.status.columns.indices)
        var writer = DelimitedWriter(style: .clipboard)
        var done = 0
        try document.forEach(of: rows, cellLimit: limit + 1) { row, batch in
            writer.write(row: row, of: batch, columns: columns)
            guard writer.byteCount <= limit else { throw RecordsError.tooMuchToCopy }
            done += 1
            try progress.report(done, of: count)
        }
        return make(from: String(decoding: writer.takeBytes(), as: UTF8.self))
    }

    /// The clipboard's text would end at a zero byte, so each is written as a symbol.
    package static func make(from text: String) -> String {
        guard text.utf8.contains(0) else { return text }
        return String(
            decoding: text.utf8.flatMap { $0 == 0 ? Array("␀".utf8) : [$0] }, as: UTF8.self)
    }
}
