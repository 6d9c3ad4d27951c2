import Glibc
import RowanFiles
import RowanSupport
import RowanTables
import Translation

extension SaveJob {
    /// Saves what `splice` makes of a text file.
    package func saveText(_ text: ScannableText, splice: (Splicer) throws -> Void) throws
        -> SaveReceipt
    {
        let original = origin?.file
        func requireIntact() throws {
            guard original?.isIntact == false else { return }
            try request.requireUnchanged()
            throw DataError.refused(
                tr(
                    "Another program wrote into the file, and the text that these edits were made to is gone"
                )
            )
        }
        try requireIntact()
        if text.original.hasTrailingBytes, request.isInPlace {
            try request.requireConsent(
                to: .dropsTrailingBytes,
                tr("The bytes after the end of the gzip data would be lost"))
        }
        if text.encoding.name.hasPrefix("UTF-16"), !request.convertsToUTF8,
            !table.edits.rows.isUnchanged, try !text.original.size(upTo: .max).isMultiple(of: 2)
        {
            throw DataError.unencodable(
                tr("The file ends in half a character, which would garble any row put after it"))
        }
        guard let stream = try OpenFile.stream(at: request.destination) else {
            let file = try FileReplacement(
                request, permissions: (original?.permissions ?? 0o666) | 0o600)
            try write(text, to: file.write, copier: file.copy, splice: splice)
            try requireIntact()
            let (stamp, warnings) = try file.commit()
            return SaveReceipt(stamp: stamp, warnings: warnings.map { Finding(.doubt, $0) })
        }
        // A pipe cannot take back what it got, so first see that all can be written.
        let canTakeBack = stream.isEmptyFile
        if !canTakeBack {
            try write(text, to: { _ in }, copier: { range, _ in range.count }, splice: splice)
        }
        do {
            try write(text, to: stream.write, splice: splice)
        } catch {
            if canTakeBack { stream.takeBack() }
            throw error
        }
        return SaveReceipt()
    }

    private func write(
        _ text: ScannableText, to output: @escaping (UnsafeRawBufferPointer) throws -> Void,
        copier: Splicer.FileCopier? = nil, splice: (Splicer) throws -> Void
    ) throws {
        let isOwnFile = request.destination.isSameFile(as: location)
        let compression =
            try isOwnFile
            ? origin?.file.flatMap(Compression.init(of:)) : Compression(named: request.destination)
        let compressor = try compression?.compressor(writingTo: output)
        let size = try text.source.size(upTo: .max)
        var written = 0
        func advance(by count: Int) throws -> Int {
            try progress.report(min(written, size), of: size)
            written += count
            return count
        }
        let splicer = try Splicer(
            text, convertsToUTF8: request.convertsToUTF8,
            copier: compressor != nil
                ? nil : copier.map { copy in { try advance(by: copy($0, $1)) } }
        ) { bytes in
            _ = try advance(by: bytes.count)
            try (compressor?.add ?? output)(bytes)
        }
        try splice(splicer)
        if text.hasEndMark { try splicer.write([0x1A]) }
        try splicer.finish()
        try compressor?.finish()
    }
}
