import Glibc
import Synchronization

/// Keeps a file's POSIX locks alive for as long as it exists.
///
/// Closing any descriptor of a file drops all the locks that the process has on it, those of SQLite
/// too. So while a file has a keeper, closing its other descriptors is put off.
package final class LockKeeper {
    private struct Inode: Hashable {
        let device: dev_t
        let number: ino_t

        init(_ status: stat) {
            device = status.st_dev
            number = status.st_ino
        }
    }

    private struct Entry {
        var keeperCount = 0
        var descriptorsToClose: [Int32] = []
    }

    private static let entries = Mutex<[Inode: Entry]>([:])

    private let inode: Inode

    /// Nil if there is no such file.
    package init?(_ location: FileLocation) {
        guard let status = location.status else { return nil }
        inode = Inode(status)
        Self.entries.withLock { [inode] in $0[inode, default: Entry()].keeperCount += 1 }
    }

    deinit {
        Self.entries.withLock { [inode] entries in
            entries[inode]?.keeperCount -= 1
            guard let entry = entries[inode], entry.keeperCount == 0 else { return }
            for descriptor in entry.descriptorsToClose { Glibc.close(descriptor) }
            entries[inode] = nil
        }
    }

    /// Closes a descriptor now, or when the last keeper of its file has gone.
    package static func close(_ descriptor: Int32) {
        var status = stat()
        // Freeing a file that has been deleted can be slow, and it has no locks worth keeping.
        guard fstat(descriptor, &status) == 0, status.st_nlink > 0 else {
            Glibc.close(descriptor)
            return
        }
        entries.withLock { entries in
            if entries[Inode(status)] == nil {
                Glibc.close(descriptor)
            } else {
                entries[Inode(status)]?.descriptorsToClose.append(descriptor)
            }
        }
    }
}
