import CZip
import RowanFiles
import RowanSupport

/// Lets libzip read from any bytes, and write to an open file. It knows only paths by itself.
final class ZipSource {
    /// What went wrong on this side. libzip can pass on only a code.
    private(set) var failure: (any Error)?
    private let input: any ByteSource
    private let size: Int
    private let output: OpenFile?
    private var readOffset = 0
    private var writeOffset = 0
    private var writtenSize = 0

    init(_ input: any ByteSource, output: OpenFile? = nil) throws {
        self.input = input
        self.output = output
        size = try input.size(upTo: .max)
    }

    /// It keeps this object until libzip frees it.
    func makeHandle() -> OpaquePointer? {
        zip_source_function_create(
            { context, data, length, command in
                guard let context else { return -1 }
                let reference = Unmanaged<ZipSource>.fromOpaque(context)
                guard command != ZIP_SOURCE_FREE else {
                    reference.release()
                    return 0
                }
                let source = reference.takeUnretainedValue()
                do {
                    return Int64(
                        try source.perform(
                            command, on: .init(start: data, count: data == nil ? 0 : Int(length))))
                } catch {
                    source.failure = error
                    return -1
                }
            }, Unmanaged.passRetained(self).toOpaque(), nil)
    }

    private func perform(_ command: zip_source_cmd_t, on data: UnsafeMutableRawBufferPointer) throws
        -> Int
    {
        switch command {
        case ZIP_SOURCE_SUPPORTS:
            let reading = [
                ZIP_SOURCE_OPEN, ZIP_SOURCE_READ, ZIP_SOURCE_CLOSE, ZIP_SOURCE_STAT,
                ZIP_SOURCE_ERROR, ZIP_SOURCE_FREE, ZIP_SOURCE_SEEK, ZIP_SOURCE_TELL,
                ZIP_SOURCE_SUPPORTS,
            ]
            let writing = [
                ZIP_SOURCE_BEGIN_WRITE, ZIP_SOURCE_WRITE, ZIP_SOURCE_SEEK_WRITE,
                ZIP_SOURCE_TELL_WRITE, ZIP_SOURCE_COMMIT_WRITE, ZIP_SOURCE_ROLLBACK_WRITE,
                ZIP_SOURCE_REMOVE,
            ]
            return (reading + (output == nil ? [] : writing)).reduce(0) { $0 | 1 << $1.rawValue }
        case ZIP_SOURCE_OPEN: readOffset = 0
        case ZIP_SOURCE_READ:
            // A failure here is final, and other readers may share an archive that is only read.
            if output != nil { try WorkProgress.checkCurrent() }
            let count = min(data.count, size - readOffset)
            try input.read(into: .init(rebasing: data[..<count]), at: readOffset)
            readOffset += count
            return count
        case ZIP_SOURCE_STAT:
            var status = zip_stat_t()
            zip_stat_init(&status)
            status.size = UInt64(size)
            status.valid = UInt64(ZIP_STAT_SIZE)
            data.storeBytes(of: status, as: zip_stat_t.self)
            return MemoryLayout<zip_stat_t>.size
        case ZIP_SOURCE_ERROR:
            data.storeBytes(of: (ZIP_ER_READ, 0), as: (Int32, Int32).self)
            return 8
        case ZIP_SOURCE_SEEK: return Self.seek(&readOffset, in: size, by: data)
        case ZIP_SOURCE_TELL: return readOffset
        case ZIP_SOURCE_WRITE:
            output?.seek(to: writeOffset)
            try output?.append(UnsafeBufferPointer(data.assumingMemoryBound(to: UInt8.self)))
            writeOffset += data.count
            writtenSize = max(writtenSize, writeOffset)
            return data.count
        case ZIP_SOURCE_SEEK_WRITE: return Self.seek(&writeOffset, in: writtenSize, by: data)
        case ZIP_SOURCE_TELL_WRITE: return writeOffset
        default: break
        }
        return 0
    }

    private static func seek(
        _ offset: inout Int, in size: Int, by request: UnsafeMutableRawBufferPointer
    ) -> Int {
        let next = zip_source_seek_compute_offset(
            UInt64(offset), UInt64(size), request.baseAddress, UInt64(request.count), nil)
        guard next >= 0 else { return -1 }
        offset = Int(next)
        return 0
    }
}
