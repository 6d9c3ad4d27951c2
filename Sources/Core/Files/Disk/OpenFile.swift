import Glibc
import RowanSupport

/// A file descriptor. It is read with `pread`, since a mapping kills the process if the file shrinks.
package final class OpenFile: Sendable {
    package enum Kind: Equatable {
        case regular, folder, pipe, device
    }

    let descriptor: Int32

    /// `-` is standard input.
    package convenience init(reading location: FileLocation) throws {
        // Opening a named pipe would otherwise block, beyond cancelling, until it has a writer.
        let isPipe = location.status.map { $0.st_mode & S_IFMT == S_IFIFO } ?? false
        let flags = O_RDONLY | O_CLOEXEC | (isPipe ? O_NONBLOCK : 0)
        try self.init(
            descriptor: location.isStandardInput
                ? dup(STDIN_FILENO) : location.withCString { open($0, flags) })
    }

    package convenience init(_ location: FileLocation, flags: Int32, permissions: mode_t = 0) throws
    {
        try self.init(descriptor: location.withCString { open($0, flags | O_CLOEXEC, permissions) })
    }

    package init(descriptor: Int32) throws {
        guard descriptor >= 0 else { throw DataError.system(code: errno) }
        self.descriptor = descriptor
    }

    deinit { LockKeeper.close(descriptor) }

    /// Where temporary files go. /tmp comes last, since it may be memory.
    package static var temporaryFolders: [String] {
        [getenv("TMPDIR").map { String(cString: $0) }, "/var/tmp", "/tmp"].compactMap { $0 }
    }

    /// A private file with no name, which goes when it is closed.
    package static func temporary() throws -> OpenFile {
        for folder in temporaryFolders {
            var name = Array("\(folder)/rowan-XXXXXX".utf8CString)
            let descriptor = Interruption.withUnfinishedFiles { _ in
                let descriptor = mkstemp(&name)
                if descriptor >= 0 { unlink(name) }
                return descriptor
            }
            guard descriptor >= 0 else { continue }
            return try OpenFile(descriptor: descriptor)
        }
        throw DataError.temporaryFile(code: errno)
    }

    package func status() throws -> stat {
        var status = stat()
        try checkCall(fstat(descriptor, &status))
        return status
    }

    /// All that it holds now.
    package func contents() throws -> FileSource {
        FileSource(file: self, knownSize: try status().st_size)
    }

    /// A path by which a child process can open it, even if it has no name. It is valid while this is open.
    package var sharedPath: String { "/proc/\(getpid())/fd/\(descriptor)" }

    package func kind() throws -> Kind {
        let status = try status()
        switch status.st_mode & S_IFMT {
        // Files in /proc claim to be empty, and standard input may have been read from already.
        case S_IFREG:
            return status.st_size > 0 && lseek(descriptor, 0, SEEK_CUR) == 0
                ? .regular : .pipe
        case S_IFDIR: return .folder
        case S_IFIFO, S_IFSOCK: return .pipe
        default: return .device
        }
    }

    package func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) throws {
        guard let start = buffer.baseAddress else { return }
        var done = 0
        while done < buffer.count {
            let count = pread(descriptor, start + done, buffer.count - done, offset + done)
            if count == 0 { throw DataError.fileChanged }
            if count < 0, errno != EINTR { throw DataError.system(code: errno) }
            done += max(count, 0)
        }
    }

    /// Whether a stream has bytes to read, or has ended, within the time given.
    func waitForInput(milliseconds: Int32) -> Bool {
        var request = pollfd(fd: descriptor, events: Int16(POLLIN), revents: 0)
        return poll(&request, 1, milliseconds) > 0
    }

    /// The next bytes of a stream, or none at its end.
    func readSome() throws -> [UInt8] {
        try Array(unsafeUninitializedCapacity: 256 << 10) { buffer, count in
            var result: Int
            repeat {
                result = Glibc.read(descriptor, buffer.baseAddress, buffer.count)
            } while result < 0 && errno == EINTR
            guard result >= 0 else { throw DataError.system(code: errno) }
            count = result
        }
    }
}

/// The start of a file.
package struct FileSource: ByteSource {
    package let file: OpenFile
    package let knownSize: Int?

    package init(file: OpenFile, knownSize: Int?) {
        self.file = file
        self.knownSize = knownSize
    }

    package func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) throws {
        try file.read(into: buffer, at: offset)
    }
}
