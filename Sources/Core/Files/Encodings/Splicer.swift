import RowanSupport

/// Makes a text file of stretches of the old one, which it copies as they are, and of new text, which
/// it puts in the file's encoding. Offsets are those of the scannable text.
package final class Splicer {
    /// Puts the start of a range of a file in the output, and returns how many bytes of it.
    package typealias FileCopier = (Range<Int>, OpenFile) throws -> Int

    private static let bufferSize = 1 << 20
    private static let minimumReadSize = 16 << 10

    private let source: any ByteSource
    private let encoder: TextEncoder?
    /// For turning copied bytes into UTF-8.
    private let codePage: CodePage?
    private var offsets: OffsetMap?
    private let output: (UnsafeRawBufferPointer) throws -> Void
    private var copier: FileCopier?
    /// Stretches that follow one another are copied as one.
    private var pending = 0..<0
    private var window = 0..<0
    private let windowBytes = UnsafeMutableRawBufferPointer.allocate(
        byteCount: bufferSize, alignment: 64)
    private var buffer: [UInt8] = []
    private var isCapturing = false
    /// Reads what is written. Nil if that is UTF-8.
    private let decoder: (any TextDecoder)?
    private var recording: [UInt8]?

    package init(
        _ text: ScannableText, convertsToUTF8: Bool, copier: FileCopier? = nil,
        output: @escaping (UnsafeRawBufferPointer) throws -> Void
    ) throws {
        let keepsEncoding = !convertsToUTF8 && !text.encoding.isUTF8
        let copiesOriginal = keepsEncoding && text.isTranscoded
        self.output = output
        self.copier = copier
        encoder = keepsEncoding ? try TextEncoder(to: text.encoding) : nil
        decoder = keepsEncoding ? try text.encoding.makeDecoder() : nil
        codePage = convertsToUTF8 ? text.codePage : nil
        source = copiesOriginal ? text.original : text.source
        offsets = copiesOriginal ? try OffsetMap(text) : nil
        if copiesOriginal {
            buffer = try text.original.bytes(in: 0..<text.encoding.bomLength)
        } else if text.isTranscoded, text.encoding.bomLength > 0 {
            buffer = TextEncoding.utf8BOM
        }
    }

    deinit { windowBytes.deallocate() }

    package func copy(_ range: Range<Int>) throws {
        guard !range.isEmpty else { return }
        guard range.lowerBound != pending.upperBound else {
            pending = pending.lowerBound..<range.upperBound
            return
        }
        try copyPending()
        pending = range
    }

    /// Writes UTF-8 text in the file's encoding.
    package func write(_ text: [UInt8]) throws {
        guard !text.isEmpty else { return }
        try copyPending()
        try (encoder?.encode(text) ?? text).withUnsafeBytes(emit)
    }

    /// Writes bytes that are as the scannable text has them.
    package func write(scannable bytes: [UInt8]) throws {
        try offsets == nil ? bytes.withUnsafeBufferPointer(write(captured:)) : write(bytes)
    }

    /// Returns what `work` would have written.
    package func capture(_ work: () throws -> Void) throws -> [UInt8] {
        try finish()
        isCapturing = true
        defer {
            isCapturing = false
            buffer = []
        }
        try work()
        try copyPending()
        return buffer
    }

    package func write(captured bytes: UnsafeBufferPointer<UInt8>) throws {
        try copyPending()
        try emit(.init(bytes))
    }

    /// Roughly how much `takeRecording` would return.
    package var recordedCount: Int { recording.map { $0.count + pending.count } ?? 0 }

    /// Keeps a copy of all that is written from here on.
    package func record() throws {
        guard recording == nil else { return }
        try copyPending()
        recording = []
    }

    /// Stops recording, and returns the text that the recorded bytes stand for.
    package func takeRecording() throws -> [UInt8] {
        try copyPending()
        let bytes = recording ?? []
        recording = nil
        return decoder?.convert(bytes, isLast: true, limit: .max).text ?? bytes
    }

    package func finish() throws {
        try copyPending()
        try flush()
    }

    private func copyPending() throws {
        guard !pending.isEmpty else { return }
        var rest = pending
        pending = 0..<0
        if let start = try offsets?.originalOffset(of: rest.lowerBound),
            let end = try offsets?.originalOffset(of: rest.upperBound)
        {
            rest = start..<end
        }
        while rest.count >= Self.bufferSize, codePage == nil, !isCapturing, recording == nil,
            let copier, let file = source.plainFile
        {
            try flush()
            let count = try copier(rest, file)
            if count == 0 { self.copier = nil }
            rest = rest.dropFirst(count)
        }
        while !rest.isEmpty {
            if !window.contains(rest.lowerBound) {
                let length = min(max(rest.count, Self.minimumReadSize), Self.bufferSize)
                window = try source.existing(rest.lowerBound..<rest.lowerBound + length)
                guard !window.isEmpty else { throw DataError.fileChanged }
                try source.read(
                    into: .init(rebasing: windowBytes[..<window.count]), at: window.lowerBound)
            }
            let part = rest.clamped(to: window)
            try add(.init(rebasing: windowBytes[part.shifted(by: -window.lowerBound)]))
            rest = part.upperBound..<rest.upperBound
        }
    }

    private func add(_ bytes: UnsafeRawBufferPointer) throws {
        guard let codePage else { return try emit(bytes) }
        try codePage.decode(ArraySlice(bytes)).withUnsafeBytes(emit)
    }

    private func emit(_ bytes: UnsafeRawBufferPointer) throws {
        if !isCapturing { recording?.append(contentsOf: bytes) }
        if bytes.count == Self.bufferSize, !isCapturing {
            try flush()
            try output(bytes)
        } else {
            buffer += bytes
            if buffer.count >= Self.bufferSize { try flush() }
        }
    }

    private func flush() throws {
        guard !isCapturing else { return }
        if !buffer.isEmpty { try buffer.withUnsafeBytes(output) }
        buffer.removeAll(keepingCapacity: true)
    }
}
