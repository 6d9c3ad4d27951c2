import RowanSupport

/// Bytes that any thread can read at any offset. Some sources learn their size only at their end.
package protocol ByteSource: Sendable {
    /// The size, if it is known without reading everything.
    var knownSize: Int? { get }

    /// Whether the original goes on after the data that these bytes came from. It is known only once
    /// they have all been read.
    var hasTrailingBytes: Bool { get }

    /// The file that has these bytes at the same offsets, which the kernel can then copy.
    var plainFile: OpenFile? { get }

    /// `wanted`, or the size if that is less. It may block until so many bytes have come.
    func size(upTo wanted: Int) throws -> Int

    /// How much of the original has been read, by the time these bytes are at `offset`.
    func fraction(at offset: Int) -> Double

    /// Fills all of `buffer`, or throws.
    func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) throws
}

extension ByteSource {
    package var hasTrailingBytes: Bool { false }
    package var plainFile: OpenFile? { nil }

    package func size(upTo wanted: Int) throws -> Int { min(wanted, knownSize ?? 0) }

    package func fraction(at offset: Int) -> Double {
        Double(offset) / Double(max(knownSize ?? 0, 1))
    }

    /// Hands over the bytes of `range` that exist, a piece at a time.
    package func copy(
        _ range: Range<Int> = 0..<Int.max, to write: (UnsafeBufferPointer<UInt8>) throws -> Void
    ) throws {
        var rest = range
        while case let piece = try bytes(in: rest.prefix(1 << 20)), !piece.isEmpty {
            try WorkProgress.checkCurrent()
            try piece.withUnsafeBufferPointer(write)
            rest = rest.dropFirst(piece.count)
        }
    }

    /// The part of `range` that exists.
    package func existing(_ range: Range<Int>) throws -> Range<Int> {
        range.clamped(to: 0..<(try size(upTo: range.upperBound)))
    }

    /// The bytes of `range` that exist.
    package func bytes(in range: Range<Int>) throws -> [UInt8] {
        let range = try existing(range)
        return try Array(unsafeUninitializedCapacity: range.count) { buffer, count in
            try read(
                into: .init(start: buffer.baseAddress, count: range.count), at: range.lowerBound)
            count = range.count
        }
    }
}

/// The start of another source.
package struct SourcePrefix: ByteSource {
    package let source: any ByteSource
    package let knownSize: Int?

    package init(source: any ByteSource, knownSize: Int?) {
        self.source = source
        self.knownSize = knownSize
    }

    package var plainFile: OpenFile? { source.plainFile }

    package func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) throws {
        try source.read(into: buffer, at: offset)
    }
}

package struct MemorySource: ByteSource {
    package let bytes: [UInt8]

    package init(bytes: [UInt8]) { self.bytes = bytes }

    package var knownSize: Int? { bytes.count }

    package func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) throws {
        bytes.withUnsafeBytes {
            buffer.copyMemory(from: .init(rebasing: $0[offset..<offset + buffer.count]))
        }
    }
}
