import Glibc

/// An open file. It is read with `pread`, since a mapping kills the process if the file shrinks.
final class ReadableFile: ByteSource {
    let size: Int
    private let descriptor: Int32

    init(at location: FileLocation) throws {
        // Without O_NONBLOCK, opening a pipe waits for a writer.
        let descriptor = location.withCString { open($0, O_RDONLY | O_CLOEXEC | O_NONBLOCK) }
        guard descriptor >= 0 else { throw RecordsError.system(code: errno) }
        do {
            size = try Self.sizeOfRegularFile(descriptor)
        } catch {
            close(descriptor)
            throw error
        }
        self.descriptor = descriptor
    }

    deinit { close(descriptor) }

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

    private static func sizeOfRegularFile(_ descriptor: Int32) throws -> Int {
        var status = stat()
        guard fstat(descriptor, &status) == 0 else { throw RecordsError.system(code: errno) }
        switch status.st_mode & S_IFMT {
        case S_IFREG: return status.st_size
        case S_IFDIR: throw RecordsError.unsupported(kind: "a folder")
        default: throw RecordsError.unsupported(kind: "a pipe or a device")
        }
    }
}
