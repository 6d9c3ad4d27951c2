import FileSupport
import Glibc

/// Integers that start at zero, and take memory only once they are written to.
///
/// Sendable because threads write to different elements, and only until the work that fills it ends.
final class SharedBuffer<Element: FixedWidthInteger>: @unchecked Sendable {
    let values: UnsafeMutableBufferPointer<Element>

    init(count: Int) throws {
        let size = max(count, 1) * MemoryLayout<Element>.stride
        guard
            let start = mmap(nil, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0),
            start != MAP_FAILED
        else { throw DataError.system(code: errno) }
        // Sorting jumps all over these, and would miss the cache of addresses at every step.
        madvise(start, size, MADV_HUGEPAGE)
        values = UnsafeMutableBufferPointer(
            start: start.assumingMemoryBound(to: Element.self), count: count)
    }

    deinit {
        munmap(values.baseAddress, max(values.count, 1) * MemoryLayout<Element>.stride)
    }
}
