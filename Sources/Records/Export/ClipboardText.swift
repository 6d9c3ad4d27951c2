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
        var bytes = writer.takeBytes()
        // The clipboard's text would end at a zero byte.
        if bytes.contains(0) { bytes = bytes.flatMap { $0 == 0 ? Array("␀".utf8) : [$0] } }
        return String(decoding: bytes, as: UTF8.self)
    }
}
