import CISAL
import RowanSupport
import Translation

/// Decompresses gzip data, which may be several members one after another. ISA-L does that much faster than zlib.
package final class GzipStream: ByteStream {
    package static let signature: [UInt8] = [0x1F, 0x8B]

    private static let outputSize = 512 << 10

    private let source: any ByteSource
    private let stream = UnsafeMutablePointer<inflate_state>.allocate(capacity: 1)
    private var offset = 0
    private var isBetweenMembers = false
    package private(set) var hasTrailingBytes = false

    package init(_ source: any ByteSource) {
        self.source = source
        isal_inflate_init(stream)
    }

    deinit { stream.deallocate() }

    package var mayWait: Bool { source.knownSize == nil }
    package var fraction: Double { source.fraction(at: offset) }

    package func next() throws -> [UInt8]? {
        var input = try source.bytes(in: offset..<offset + (128 << 10))
        if isBetweenMembers, !input.starts(with: Self.signature) {
            // Tapes pad the end with zeros.
            hasTrailingBytes = input.contains { $0 != 0 }
            return nil
        }
        var status = ISAL_DECOMP_OK
        stream.pointee.crc_flag = UInt32(ISAL_GZIP)
        let output = [UInt8](unsafeUninitializedCapacity: Self.outputSize) { output, count in
            input.withUnsafeMutableBufferPointer { input in
                stream.pointee.next_in = input.baseAddress
                stream.pointee.avail_in = UInt32(input.count)
                stream.pointee.next_out = output.baseAddress
                stream.pointee.avail_out = UInt32(Self.outputSize)
                status = isal_inflate(stream)
                offset += input.count - Int(stream.pointee.avail_in)
            }
            count = Self.outputSize - Int(stream.pointee.avail_out)
        }
        guard status == ISAL_DECOMP_OK else {
            throw DataError.damaged(tr("The gzip data is damaged"))
        }
        isBetweenMembers = stream.pointee.block_state == ISAL_BLOCK_FINISH
        if isBetweenMembers {
            // It reads a few bytes ahead.
            offset -= Int(stream.pointee.read_in_length) / 8
            isal_inflate_reset(stream)
        } else if input.isEmpty, output.isEmpty {
            throw DataError.damaged(tr("The gzip data is cut short"))
        }
        return output
    }
}
