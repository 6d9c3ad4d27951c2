import RowanExecution
import RowanFiles
import RowanFormatKit

/// Comparing a source with an earlier version of its file.
extension TableSource {
    /// Opens the bytes that were opened before, whatever has become of their path, and counts them anew.
    func countedAgain() throws -> TableSource {
        guard let origin else { return self }
        return try TableSource(
            location: location, origin: origin, options: options, formats: formats, stamp: stamp)
    }

    /// Whether this is the same file as `old`, or that file with more at its end, and is read in the same
    /// way. Its records then have the same numbers. It must have been counted.
    func continues(_ old: TableSource) -> Bool {
        var summaries = (new: summary, old: old.summary)
        summaries.new.footerLines = 0
        summaries.old.footerLines = 0
        let status = status
        let oldStatus = old.status
        guard summaries.new == summaries.old, status.phase == .complete,
            status.rowCount >= oldStatus.rowCount,
            status.columns.map(\.name).starts(with: oldStatus.columns.map(\.name))
        else { return false }
        if format.saving == .inMembers, listing == old.listing { return true }
        if old.stamp?.isSameVersion(as: stamp) ?? (stamp == nil) { return true }
        guard let file = splicedFile, let oldFile = old.splicedFile else { return false }
        return file.isSameVersion(as: oldFile) || starts(with: oldFile.fingerprint)
    }

    /// Whether the file has these bytes and more after them, in a format where that means appended records.
    package func starts(with fingerprint: Fingerprint?) -> Bool {
        splicedFile.flatMap { fingerprint?.isStart(of: $0) } == true
    }

    /// Which files the records are, if they are those of a folder.
    var listing: Fingerprint? { (reader as? any RecordListing)?.listing }

    /// The opened file, if the format reads and saves it as plain bytes.
    var splicedFile: OriginalFile? { format.saving == .bySplicing ? origin?.file : nil }
}
