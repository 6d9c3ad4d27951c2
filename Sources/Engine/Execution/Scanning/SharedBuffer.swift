import Glibc
import RowanSupport

/// Integers that start at zero, and take memory only once they are written to.
///
/// Sendable because threads write to different elements, and only until the work that fills it ends.
package final class SharedBuffer<Element: FixedWidthInteger & Sendable>: @unchecked Sendable {
    package let values: UnsafeMutableBufferPointer<Element>

    package init(count: Int) throws {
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

    package var count: Int { values.count }

    /// Fills it on all cores.
    package convenience init(
        count: Int,
        _ fill: @escaping @Sendable (Range<Int>, UnsafeMutableBufferPointer<Element>) throws -> Void
    ) throws {
        try self.init(count: count)
        _ = try WorkPool.share(0..<count, among: WorkPool.cores(for: count)) {
            try fill($0, self.values)
        }
    }

    /// The elements at these indices.
    func gathered(at indices: SharedBuffer<UInt32>) throws -> SharedBuffer {
        try SharedBuffer(count: indices.count) { range, gathered in
            let values = self.values
            let indices = indices.values
            for position in range { gathered[position] = values[Int(indices[position])] }
        }
    }

    deinit {
        munmap(values.baseAddress, max(values.count, 1) * MemoryLayout<Element>.stride)
    }
}
