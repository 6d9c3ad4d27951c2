import RowanEdits
import RowanExecution
import RowanExport
import RowanFiles
import RowanFormatKit
import RowanSupport
import RowanTables
import Translation

/// What a save has to write for one table.
package struct TableChanges: Sendable {
    package let source: TableSource
    package let edits: Edits
    /// The edits that the last save wrote.
    package let saved: Edits
    package var notations: CellNotations = [:]

    package init(_ source: TableSource, edits: Edits, since saved: Edits) {
        self.source = source
        self.edits = edits
        self.saved = saved
    }
}

extension TableSource {
    /// The export with what this source knows of the table.
    package func described(_ export: Export) -> Export {
        var export = export
        export.name = summary.table ?? (stamp == nil ? nil : location.stem)
        export.hasNulls = hasNulls
        return export
    }

    /// Whether edits to another table of its file can wait beside those to this one.
    package func savesTogether(withTable name: String?) -> Bool {
        format.saving == .inTransaction
            || format.saving == .bySplicing
                && name.map { (reader as? any TransactionalWriter)?.savesTogether(withTable: $0) }
                    == true
    }

    /// Whether each save starts from the bytes that were opened, and so needs all the edits since, to every table.
    package var savesFromOriginal: Bool { format.saving == .bySplicing }

    /// Whether both were opened from one version of a file, or need not be.
    package func hasSameOriginal(as other: TableSource) -> Bool {
        !savesFromOriginal || other.splicedFile.map { splicedFile?.isSameVersion(as: $0) } == true
    }

    package var isWritableServer: Bool { remote != nil && reader is any RecordWriter }

    /// Makes sure, as far as it can, that these edits can still be saved after another program has written
    /// into the file. For a large file the first call takes long.
    package func preserveOriginal(for edits: Edits, progress: WorkProgress) throws {
        try (reader as? any RecordWriter)?.preserveOriginal(for: edits)
        try splicedFile?.preserve(progress: progress)
    }

    /// Writes the edits. If it throws, nothing on disk has changed. A save of several files may stop half way, and its receipt then says so.
    package func save(
        _ edits: Edits, since saved: Edits = Edits(), _ request: SaveRequest,
        progress: WorkProgress = WorkProgress()
    ) throws -> SaveReceipt {
        try Self.save(
            [TableChanges(self, edits: edits, since: saved)], request, progress: progress)[0]
    }

    /// Writes the edits to tables of one file, all or none, and returns a receipt for each. There can be
    /// several only if the format saves in a transaction.
    package static func save(
        _ tables: [TableChanges], _ request: SaveRequest, progress: WorkProgress
    )
        throws -> [SaveReceipt]
    {
        let first = tables[0].source
        if !request.isInPlace, let obstacle = first.format.saveAsObstacle {
            throw DataError.refused(obstacle)
        }
        let conversion = try first.conversion(for: request)
        let jobs = try tables.enumerated().map { index, changes in

            var job = try changes.source.makeJob(
                changes, request, waitsForCount: tables.count == 1 || !changes.edits.isEmpty,
                progress: progress.part(index, of: tables.count))
            if tables.count > 1 { job.tableName = changes.source.summary.table }
            job.notations = changes.notations
            return job
        }
        if let conversion { return [try first.saveCopy(jobs[0], as: conversion)] }
        // A file that is replaced has nothing to undo, and a server undoes its own transaction.
        guard request.isInPlace, first.format.saving != .bySplicing, first.remote == nil else {
            return try write(jobs, of: first, request)
        }
        return try Interruption.cancelling(progress) { try write(jobs, of: first, request) }
    }

    private static func write(_ jobs: [SaveJob], of first: TableSource, _ request: SaveRequest)
        throws
        -> [SaveReceipt]
    {
        var receipts: [SaveReceipt]
        if let writer = first.reader as? any TransactionalWriter {
            receipts = try type(of: writer).save(together: jobs)
        } else if let writer = first.reader as? any RecordWriter, jobs.count == 1 {
            receipts = [try writer.save(jobs[0])]
        } else {
            throw DataError.refused(first.readOnlyReason)
        }
        receipts[0].fingerprint = receipts[0].fingerprint ?? first.listing
        // The stamp is compared last, to be sure that the fingerprint is of the bytes that were saved.
        if first.format.saving == .bySplicing,
            let fingerprint = Fingerprint(of: request.destination),
            receipts[0].stamp?.isSameVersion(as: FileStamp(of: request.destination)) == true
        {
            receipts[0].fingerprint = fingerprint
        }
        return receipts
    }

    /// Exports the edited table.
    private func saveCopy(_ job: SaveJob, as style: ExportStyle) throws -> SaveReceipt {
        let destination = job.request.destination
        var export = described(Export(Arrangement(job.table), of: job.table, style: style))
        export.style.formulas = job.request.formulas
        var warnings = try options.files.findings(onWriting: destination, beside: location)
        warnings += try export.save(
            to: destination, sparing: location, consents: job.request.consents,
            progress: job.progress
        )
        // What is around the table in a text file is left out, of which only the notes tell.
        warnings += status.fileWarnings.filter { !$0.isNote || format.copyExtension == nil }
        let staleCount =
            job.table.stored.capability((any FormulaKeeping).self)?.staleResults(
                after: job.table.edits
            ).values.reduce(0) { $0 + $1.cellCount } ?? 0
        if staleCount > 0 {
            warnings.append(
                Finding(
                    .doubt,
                    tr(
                        "Results that may depend on the edits are written as “%s”, in %s",
                        Field.awaiting.text, staleCount.counting(.cells))))
        }
        if let table = summary.table {
            warnings.append(
                Finding(
                    .doubt,
                    tr(
                        "The new file has the values of the table in “%s”, and nothing else of the old one",
                        table.excerpt)))
        }
        return SaveReceipt(stamp: FileStamp(of: destination), warnings: warnings)
    }

    private func makeJob(
        _ changes: TableChanges, _ request: SaveRequest, waitsForCount: Bool, progress: WorkProgress
    ) throws -> SaveJob {
        let table = table(with: changes.edits)
        return SaveJob(
            reader: reader, origin: origin, location: location, options: options,
            table: waitsForCount && !isOnDemand
                ? try table.whenCounted(progress: progress).withNamesInRepeatedHeaders : table,
            saved: changes.saved, request: request, progress: progress
        ) { [formats] options in
            let saved = request.destination
            return try formats.open(SourceInput(Origin(saved), at: saved, options: options)).reader
        }
    }
}
