import CZlib
import RowanSupport
import Translation

/// Decompresses gzip data, which may be several members one after another.
package final class GzipStream: ByteStream {
    package static let signature: [UInt8] = [0x1F, 0x8B]

    private static let outputSize = 512 << 10

    private let source: any ByteSource
    private let stream = UnsafeMutablePointer<z_stream>.allocate(capacity: 1)
    private var offset = 0
    private var isBetweenMembers = false
    package private(set) var hasTrailingBytes = false

    package init(_ source: any ByteSource) {
        self.source = source
        stream.initialize(to: z_stream())
        let gzipWindow: Int32 = 15 + 16
        inflateInit2_(stream, gzipWindow, ZLIB_VERSION, Int32(MemoryLayout<z_stream>.size))
    }

    deinit {
        inflateEnd(stream)
        stream.deallocate()
    }

    package var fraction: Double { source.fraction(at: offset) }

    package func next() throws -> [UInt8]? {
        var input = try source.bytes(in: offset..<offset + (128 << 10))
        if isBetweenMembers, !input.starts(with: Self.signature) {
            // Tapes pad the end with zeros.
            hasTrailingBytes = input.contains { $0 != 0 }
            return nil
        }
        var status = Z_OK
        let output = [UInt8](unsafeUninitializedCapacity: Self.outputSize) { output, count in
            input.withUnsafeMutableBufferPointer { input in
                stream.pointee.next_in = input.baseAddress
                stream.pointee.avail_in = uInt(input.count)
                stream.pointee.next_out = output.baseAddress
                stream.pointee.avail_out = uInt(Self.outputSize)
                status = inflate(stream, Z_NO_FLUSH)
                offset += input.count - Int(stream.pointee.avail_in)
            }
            count = Self.outputSize - Int(stream.pointee.avail_out)
        }
        isBetweenMembers = status == Z_STREAM_END
        switch status {
        case Z_OK: break
        case Z_STREAM_END: inflateReset(stream)
        case Z_BUF_ERROR: throw DataError.damaged(tr("The gzip data is cut short"))
        default: throw DataError.damaged(tr("The gzip data is damaged"))
        }
        return output
    }
}
