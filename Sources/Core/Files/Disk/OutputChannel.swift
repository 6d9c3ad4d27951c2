import Glibc

/// Standard output, a pipe or a device, which is written to since it cannot be replaced. A terminal gets no control
/// characters, and all else gets the bytes as they are.
package final class OutputChannel: @unchecked Sendable {
    private let file: OpenFile
    private let isTerminal: Bool
    /// What may be the start of a character or of a CRLF. Writers take turns, which makes this class sendable.
    private var heldBack: [UInt8] = []

    init(_ file: OpenFile) {
        self.file = file
        isTerminal = isatty(file.descriptor) != 0
    }

    /// Nobody is left to tell if the terminal has gone by now.
    deinit { try? show(heldBack[...]) }

    /// Whether it leads to a regular file with nothing in it yet, which can be made so again.
    package var isEmptyFile: Bool {
        (try? file.status()).map { $0.st_mode & S_IFMT == S_IFREG && $0.st_size == 0 } ?? false
    }

    /// Empties such a file after a failure, which is what the user hears of if this fails too.
    package func takeBack() { try? file.truncate(to: 0) }

    package func write(_ bytes: UnsafeRawBufferPointer) throws {
        guard isTerminal else { return try file.write(bytes) }
        guard let last = bytes.lastIndex(where: { $0 < 0x80 && $0 != .carriageReturn }) else {
            heldBack += bytes
            return
        }
        try show(exchange(&heldBack, with: Array(bytes[(last + 1)...])) + bytes[...last])
    }

    private func show(_ bytes: some Collection<UInt8>) throws {
        try String(decoding: bytes, as: UTF8.self).escapingControls.withBytes {
            try file.write(.init($0))
        }
    }
}
