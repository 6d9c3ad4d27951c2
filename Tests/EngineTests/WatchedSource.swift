import Synchronization

@testable import RowanFiles

/// Counts the bytes that are read from it.
final class WatchedSource: ByteSource {
    private let memory: MemorySource
    private let count = Atomic(0)

    init(_ text: String) {
        memory = MemorySource(bytes: Array(text.utf8))
    }

    var knownSize: Int? { memory.knownSize }

    /// How many times over it has been read since the last call.
    func takePasses() -> Double {
        Double(count.exchange(0, ordering: .relaxed)) / Double(memory.bytes.count)
    }

    func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) throws {
        count.add(buffer.count, ordering: .relaxed)
        try memory.read(into: buffer, at: offset)
    }
}
