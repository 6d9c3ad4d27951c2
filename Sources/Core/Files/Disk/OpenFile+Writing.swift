import CLinuxFiles
import Glibc
import RowanSupport

/// Throws the system's error if a call failed.
package func checkCall(_ result: Int32) throws {
    guard result >= 0 else { throw DataError.system(code: errno) }
}

extension OpenFile {
    /// Opens standard output, a pipe or a device, none of which can be replaced. Nil for all else.
    package static func stream(at destination: FileLocation) throws -> OutputChannel? {
        if destination.isStandardInput {
            return OutputChannel(try OpenFile(descriptor: dup(STDOUT_FILENO)))
        }
        let kind = destination.status.map { $0.st_mode & S_IFMT }
        let isDescriptor = ["/dev/std", "/dev/fd/", "/proc/self/fd/"].contains(
            where: destination.description.hasPrefix)
        return kind == S_IFIFO || kind == S_IFCHR || isDescriptor
            ? OutputChannel(try OpenFile(destination, flags: O_WRONLY | O_APPEND)) : nil
    }

    package func write(_ bytes: UnsafeRawBufferPointer) throws {
        guard let start = bytes.baseAddress else { return }
        var done = 0
        while done < bytes.count {
            let count = Glibc.write(descriptor, start + done, bytes.count - done)
            if count < 0, errno != EINTR { throw DataError.system(code: errno) }
            done += max(count, 0)
        }
    }

    /// Copies within the kernel, which shares the blocks where the file system can. Returns how many bytes,
    /// and leaves it to an ordinary read and write to report any failure.
    func copy(_ range: Range<Int>, from source: OpenFile) -> Int {
        var offset = range.lowerBound
        return max(copy_file_range(source.descriptor, &offset, descriptor, nil, range.count, 0), 0)
    }

    /// Writes at the end of a temporary file.
    package func append(_ bytes: [UInt8]) throws { try bytes.withUnsafeBufferPointer(append) }

    /// Moves the place at which the next bytes are written.
    package func seek(to offset: Int) { lseek(descriptor, offset, SEEK_SET) }

    /// Cuts the file short, and goes to its new end.
    package func truncate(to length: Int) throws {
        try checkCall(ftruncate(descriptor, length))
        seek(to: length)
    }

    package func append(_ bytes: UnsafeBufferPointer<UInt8>) throws {
        do {
            try write(.init(bytes))
        } catch DataError.system(let code) {
            throw DataError.temporaryFile(code: code)
        }
    }

    /// Has the disk start on some bytes. Any failure shows in `sync`.
    func startWriting(_ range: Range<Int>) {
        _ = sync_file_range(
            descriptor, range.lowerBound, range.count, UInt32(SYNC_FILE_RANGE_START_WRITING))
    }

    package func sync() throws { try checkCall(fsync(descriptor)) }

    package enum LockOutcome {
        case acquired, heldByAnother
        /// The file system has no locks, or refused this one. Nothing is known of other holders.
        case unavailable

        init(failure code: Int32) {
            self = code == EWOULDBLOCK ? .heldByAnother : .unavailable
        }
    }

    /// The lock lasts until the file is closed, or the process ends. NFS locks only a file that is
    /// open for writing.
    package func tryLock() -> LockOutcome {
        flock(descriptor, LOCK_EX | LOCK_NB) == 0 ? .acquired : LockOutcome(failure: errno)
    }

    func unlock() {
        flock(descriptor, LOCK_UN)
    }

    /// Whether any descriptor on this machine has the file open for writing. This one must be for reading only.
    ///
    /// The kernel refuses a read lease in just that case. It gives leases only to a file's owner, and a network's file
    /// systems refuse them for reasons of their own, so there the answer is no.
    var hasWriter: Bool {
        // A program that opens the file during the lease would otherwise kill this one with SIGIO. SIGURG is ignored.
        guard !is_on_network(descriptor), fcntl(descriptor, Int32(FCNTL_SET_SIGNAL), SIGURG) == 0
        else { return false }
        guard fcntl(descriptor, Int32(FCNTL_SET_LEASE), F_RDLCK) == 0 else {
            return errno == EAGAIN
        }
        _ = fcntl(descriptor, Int32(FCNTL_SET_LEASE), F_UNLCK)
        return false
    }

    var freeBytes: Int {
        var volume = statvfs()
        return fstatvfs(descriptor, &volume) == 0
            ? Int(clamping: volume.f_bavail &* volume.f_frsize) : 0
    }
}
