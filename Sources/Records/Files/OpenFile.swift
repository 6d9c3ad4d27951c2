import Glibc

/// A file descriptor. It is read with `pread`, since a mapping kills the process if the file shrinks.
final class OpenFile: Sendable {
    enum Kind: Equatable {
        case regular, folder, pipe, device
    }

    let descriptor: Int32

    /// `-` is standard input.
    convenience init(reading location: FileLocation) throws {
        try self.init(
            descriptor: location.isStandardInput
                ? dup(STDIN_FILENO) : location.withCString { open($0, O_RDONLY | O_CLOEXEC) })
    }

    convenience init(_ location: FileLocation, flags: Int32, permissions: mode_t = 0) throws {
        try self.init(descriptor: location.withCString { open($0, flags | O_CLOEXEC, permissions) })
    }

    init(descriptor: Int32) throws {
        guard descriptor >= 0 else { throw RecordsError.system(code: errno) }
        self.descriptor = descriptor
    }

    deinit { LockKeeper.close(descriptor) }

    /// A private file with no name, which goes when it is closed. It is not put in /tmp, which may be memory.
    static func temporary() throws -> OpenFile {
        let folders = [getenv("TMPDIR").map { String(cString: $0) }, "/var/tmp", "/tmp"].compactMap
        { $0 }
        for folder in folders {
            var name = Array("\(folder)/rowan-XXXXXX".utf8CString)
            let descriptor = mkstemp(&name)
            guard descriptor >= 0 else { continue }
            unlink(name)
            return try OpenFile(descriptor: descriptor)
        }
        throw RecordsError.temporaryFile(code: errno)
    }

    func status() throws -> stat {
        var status = stat()
        try checkCall(fstat(descriptor, &status))
        return status
    }

    func kind() throws -> Kind {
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

    func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) throws {
        guard let start = buffer.baseAddress else { return }
        var done = 0
        while done < buffer.count {
            let count = pread(descriptor, start + done, buffer.count - done, offset + done)
            if count == 0 { throw RecordsError.fileChanged }
            if count < 0, errno != EINTR { throw RecordsError.system(code: errno) }
            done += max(count, 0)
        }
    }

    /// The next bytes of a stream, or none at its end.
    func readSome() throws -> [UInt8] {
        try Array(unsafeUninitializedCapacity: 256 << 10) { buffer, count in
            var result: Int
            repeat {
                result = Glibc.read(descriptor, buffer.baseAddress, buffer.count)
            } while result < 0 && errno == EINTR
            guard result >= 0 else { throw RecordsError.system(code: errno) }
            count = result
        }
    }
}

/// The start of a file.
struct FileSource: ByteSource {
    let file: OpenFile
    let knownSize: Int?

    func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) throws {
        try file.read(into: buffer, at: offset)
    }
}
