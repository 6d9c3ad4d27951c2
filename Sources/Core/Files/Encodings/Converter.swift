import CUchardet
import Glibc
import RowanSupport

/// One iconv conversion.
final class Converter {
    private let descriptor: iconv_t
    private let buffer: UnsafeMutableBufferPointer<CChar>

    init(from source: String, to target: String) throws {
        let name = source == "UTF-8" ? target : source
        guard !name.isEmpty, !name.contains("/"), let descriptor = iconv_open(target, source),
            Int(bitPattern: descriptor) != -1
        else {
            throw DataError.unknownEncoding(name)
        }
        self.descriptor = descriptor
        buffer = .allocate(capacity: 64 << 10)
    }

    deinit {
        iconv_close(descriptor)
        buffer.deallocate()
    }

    /// Appends to `output` until that is `limit` long. `failure` is the reason that it stopped, or 0.
    func convert(_ bytes: ArraySlice<UInt8>, into output: inout [UInt8], limit: Int = .max) -> (
        used: Int, failure: Int32
    ) {
        bytes.withUnsafeBytes { input in
            var next = UnsafeMutablePointer(
                mutating: input.baseAddress?.assumingMemoryBound(to: CChar.self))
            var left = input.count
            var failure = E2BIG
            var isBufferTheLimit = true
            while failure == E2BIG, isBufferTheLimit {
                isBufferTheLimit = limit - output.count > buffer.count
                failure = run(&next, &left, into: &output, limit: limit)
            }
            return (input.count - left, failure)
        }
    }

    /// Writes what the converter holds back, and returns it to its first state.
    func flush(into output: inout [UInt8], limit: Int = .max) {
        _ = run(nil, nil, into: &output, limit: limit)
        iconv(descriptor, nil, nil, nil, nil)
    }

    private func run(
        _ input: UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>?,
        _ left: UnsafeMutablePointer<Int>?,
        into output: inout [UInt8], limit: Int
    ) -> Int32 {
        let size = min(buffer.count, limit - output.count)
        var next = buffer.baseAddress
        var room = size
        let failure = iconv(descriptor, input, left, &next, &room) == -1 ? errno : 0
        output += UnsafeRawBufferPointer(start: buffer.baseAddress, count: size - room)
        return failure
    }
}
