/// Streams some rows and columns of a document as CSV.
package struct Export: Sendable {
    private static let bytesPerWrite = 256 << 10

    /// Names or `#N`, with commas between. Without them, every column is written.
    package var columns: String?
    package var offset: Int
    package var limit: Int?

    package init(columns: String? = nil, offset: Int = 0, limit: Int? = nil) {
        self.columns = columns
        self.offset = offset
        self.limit = limit
    }

    /// Writes the header, if there is one, and the rows. Returns what the user should be told.
    package func run(on document: Document, write: ([UInt8]) throws -> Void) throws -> [Warning] {
        let end = limit.map { offset + min($0, .max - offset) } ?? .max
        var status = try document.waitUntilCounted(past: end)
        if (try? chosenColumns(among: status.columns)) == nil {
            // A long row further on may add the column.
            status = try document.waitUntilCounted()
        }
        let chosen = try chosenColumns(among: status.columns)

        var writer = DelimitedWriter(style: .csv)
        if document.format.hasHeader, !chosen.isEmpty {
            writer.write(record: chosen.map { status.columns[$0].name })
        }
        try document.forEach(of: (offset..<end).clamped(to: 0..<status.rowCount)) { row, batch in
            writer.write(row: row, of: batch, columns: chosen)
            if writer.byteCount >= Self.bytesPerWrite { try write(writer.takeBytes()) }
        }
        try write(writer.takeBytes())

        guard writer.repairedCellCount > 0 else { return status.warnings }
        let message =
            "Bytes that are not \(document.format.encoding) were written as U+FFFD in "
            + writer.repairedCellCount.counting("cell")
        return status.warnings + [Warning(message: message, row: nil)]
    }

    private func chosenColumns(among all: [Column]) throws -> [Int] {
        try columns.map(all.indices(ofList:)) ?? Array(all.indices)
    }
}
