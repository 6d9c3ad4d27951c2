import Glibc
import RowanSupport
import Synchronization

/// The regular file that a document was opened from, at the size that it had then.
///
/// Saving puts another file in its place, so these bytes last, and every save and undo is worked out
/// from them. Only a program that writes into the file can spoil them.
package final class OriginalFile: ByteSource {
    package let knownSize: Int?
    package let fingerprint: Fingerprint
    private let original: OpenFile
    private let opened: stat
    private let copy = Mutex<OpenFile?>(nil)

    package init(_ file: OpenFile) throws {
        original = file
        opened = try file.status()
        knownSize = opened.st_size
        fingerprint = try Fingerprint(
            of: FileSource(file: file, knownSize: opened.st_size), size: opened.st_size)
    }

    package var plainFile: OpenFile? { copy.withLock { $0 } ?? original }
    package var permissions: mode_t { opened.st_mode & 0o666 }

    /// What another program appends does no harm.
    package var isIntact: Bool {
        guard copy.withLock({ $0 == nil }) else { return true }
        guard let now = try? original.status() else { return false }
        if now.st_size > opened.st_size {
            return fingerprint.isStart(of: FileSource(file: original, knownSize: now.st_size))
        }
        return now.st_size == opened.st_size && now.st_mtim.tv_sec == opened.st_mtim.tv_sec
            && now.st_mtim.tv_nsec == opened.st_mtim.tv_nsec
    }

    /// A document's stamp is taken before its file is opened, so it may be of an earlier version than this.
    package func isSameVersion(as other: OriginalFile) -> Bool {
        func version(_ status: stat) -> [Int] {
            [
                Int(truncatingIfNeeded: status.st_ino), status.st_size, status.st_ctim.tv_sec,
                status.st_ctim.tv_nsec,
            ]
        }
        return version(opened) == version(other.opened)
    }

    package func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) throws {
        try plainFile?.read(into: buffer, at: offset)
    }

    /// Goes over to a private copy, unless that would take much of the room on the disk.
    package func preserve(progress: WorkProgress) throws {
        let size = opened.st_size
        guard copy.withLock({ $0 == nil }), size <= Limits.preservedBytes,
            try original.status().st_nlink > 0
        else { return }
        let spare = try OpenFile.temporary()
        guard spare.freeBytes > 4 * size else { return }
        for start in stride(from: 0, to: size, by: 1 << 20) {
            try progress.report(start, of: size)
            try spare.append(bytes(in: start..<start + 1 << 20))
        }
        if isIntact { copy.withLock { $0 = spare } }
    }
}
