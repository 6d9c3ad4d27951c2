import RowanEdits
import RowanFormatKit
import RowanTables
import Translation

extension DelimitedReader {
    func save(_ job: SaveJob) throws -> SaveReceipt {
        try requireConsentToDropRecords(in: job)
        var receipt = try job.saveText(text) {
            if let alignment = layout.dialect.alignment {
                try AlignedRewriter(self, alignment: alignment, job: job, splicer: $0).run()
            } else {
                try DelimitedRewriter(self, job: uncropped(job), splicer: $0).run()
            }
        }
        receipt.hasGainedHeader =
            !layout.hasHeader && job.table.columns.contains { !$0.name.isEmpty }
        if receipt.stamp != nil {
            receipt.warnings += misreadings(after: job, hasGainedHeader: receipt.hasGainedHeader)
                .map { Finding(.doubt, $0) }
        }
        return receipt
    }

    /// The same job for whole lines, of which the table may have only some columns.
    private func uncropped(_ job: SaveJob) -> SaveJob {
        guard layout.isCropped else { return job }
        let stored = job.table.stored
        let before = layout.region.columns.lowerBound
        let columns =
            layout.columns.prefix(before) + stored.columns
            + layout.columns.dropFirst(before + stored.columns.count)
        let lines = UncroppedTable(
            reader: self,
            schema: Schema(
                Array(columns), hasHeader: stored.schema.hasHeader, encoding: stored.schema.encoding
            ), extent: stored.extent)
        var whole = job
        whole.table = EditedTable(lines, edits: job.table.edits.shiftingColumns(by: before))
        return whole
    }

    private func requireConsentToDropRecords(in job: SaveJob) throws {
        var stored = StoredRecords(job.table.stored)
        let new = job.table.edits
        let old = job.saved
        for row in swallowingRows.withLock({ $0 }) where old.rows.position(of: row) != nil {
            let record = RecordID(row: row)
            let isDeleted = new.rows.position(of: row) == nil
            for column in job.table.stored.columnIDs
            where old.columns.position(of: column.number) != nil
                && old.value(of: record, column: column) == nil
            {
                guard
                    isDeleted || new.columns.position(of: column.number) == nil
                        || new.value(of: record, column: column) != nil,
                    case let lineCount = try stored.field(of: record, column: column).text.utf8
                        .lineEndCount + 1,
                    lineCount > 1
                else { continue }
                try job.about(record, column: column) {
                    try job.request.requireConsent(
                        to: .dropsSwallowedRecords,
                        tr(
                            "The cell that would be lost has %s that look like records of their own",
                            lineCount.counting(.lines)))
                }
            }
        }
    }

    /// Nothing in such a file says how it is written, so an edit can change what it looks like.
    private func misreadings(after job: SaveJob, hasGainedHeader: Bool) -> [String] {
        var options = job.options
        var format = summary
        if hasGainedHeader {
            options.hasHeader = nil
            format.headerRows = 1
        }
        if job.request.convertsToUTF8 { options.encoding = nil }
        guard job.table.rowCount > 0, let reader = try? job.openSavedFile(options) else {
            return []
        }
        let next = reader.summary
        // Only the first rows are read here, and quotes further down may yet turn out to be text.
        let isQuoteOpen =
            format.quote == nil
            && (reader as? DelimitedReader)?.layout.openQuestions.contains(.quotesAreText) == true
        let isGuessedOtherwise =
            (reader as? DelimitedReader)?.text.encoding.guess != nil
            && next.encoding != format.encoding
        let differences = [
            isGuessedOtherwise && !job.request.convertsToUTF8
                ? "--encoding \(format.encoding)" : nil,
            next.delimiter != format.delimiter && job.table.columns.count > 1
                ? "--delimiter \(format.delimiter.map { String($0).debugDescription } ?? "")" : nil,
            next.quote != format.quote && format.quote != "\"" && !isQuoteOpen
                || next.quote == nil && format.quote != nil
                ? "--quote \(format.quote.map { String($0).debugDescription } ?? "none")" : nil,
            next.skippedLines != format.skippedLines ? "--skip \(format.skippedLines)" : nil,
            next.headerRows != format.headerRows && !layout.columns.isEmpty
                ? [0: "--no-header", 1: "--header"][format.headerRows]
                    ?? "--header-rows \(format.headerRows)" : nil,
        ].compactMap { $0 }
        guard !differences.isEmpty else { return [] }
        return [
            tr(
                "The file is saved, but now looks as if it were written another way. To read it as before, choose its format, as with %s",
                differences.joined(separator: " "))
        ]
    }
}

/// The rows of a table with all the cells of their lines.
private struct UncroppedTable: Table {
    let reader: DelimitedReader
    let schema: Schema
    let extent: Extent

    func read(_ rows: Range<Int>, columns: ColumnSet) throws -> RecordBatch {
        try reader.readUncropped(rows, columns: columns)
    }
}
