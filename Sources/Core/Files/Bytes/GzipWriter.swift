import CZlib
import RowanSupport
import Translation

/// Compresses bytes on their way to `write`.
package final class GzipWriter: Compressor {
    private let stream = UnsafeMutablePointer<z_stream>.allocate(capacity: 1)
    private let output = UnsafeMutableBufferPointer<UInt8>.allocate(capacity: 256 << 10)
    private let write: (UnsafeRawBufferPointer) throws -> Void

    package init(write: @escaping (UnsafeRawBufferPointer) throws -> Void) {
        self.write = write
        stream.initialize(to: z_stream())
        let gzipWindow: Int32 = 15 + 16
        let usualMemory: Int32 = 8
        deflateInit2_(
            stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, gzipWindow, usualMemory, Z_DEFAULT_STRATEGY,
            ZLIB_VERSION, Int32(MemoryLayout<z_stream>.size))
    }

    deinit {
        deflateEnd(stream)
        stream.deallocate()
        output.deallocate()
    }

    package func add(_ bytes: UnsafeRawBufferPointer) throws {
        try compress(bytes, flush: Z_NO_FLUSH)
    }

    package func finish() throws { try compress(.init(start: nil, count: 0), flush: Z_FINISH) }

    private func compress(_ bytes: UnsafeRawBufferPointer, flush: Int32) throws {
        stream.pointee.next_in = UnsafeMutablePointer(
            mutating: bytes.baseAddress?.assumingMemoryBound(to: UInt8.self))
        stream.pointee.avail_in = uInt(bytes.count)
        repeat {
            stream.pointee.next_out = output.baseAddress
            stream.pointee.avail_out = uInt(output.count)
            guard deflate(stream, flush) != Z_STREAM_ERROR else {
                throw DataError.refused(tr("The text could not be compressed"))
            }
            try write(
                .init(
                    start: output.baseAddress, count: output.count - Int(stream.pointee.avail_out)))
        } while stream.pointee.avail_out == 0
    }
}
