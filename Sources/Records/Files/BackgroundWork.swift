import Foundation
import Synchronization

/// Threads for long scans. They yield to the window, which has to stay quick while they run.
package enum BackgroundWork {
    private static let niceness: Int32 = 10

    static var coreCount: Int { ProcessInfo.processInfo.activeProcessorCount }

    package static func start(_ work: @escaping @Sendable () -> Void) {
        Thread.detachNewThread {
            // On Linux this affects the calling thread alone.
            _ = nice(niceness)
            work()
        }
    }

    /// Gives each core a part of `range`, and waits for their results, which come in order.
    static func share<Value: Sendable>(
        _ range: Range<Int>, among count: Int = coreCount,
        _ work: @escaping @Sendable (Range<Int>) throws -> Value
    ) throws -> [Value] {
        let results = Results<Value>()
        let group = DispatchGroup()
        for part in 0..<count {
            group.enter()
            start {
                let bounds = [part, part + 1].map { range.lowerBound + range.count * $0 / count }
                let result = Result { try work(bounds[0]..<bounds[1]) }
                results.byPart.withLock { $0[part] = result }
                group.leave()
            }
        }
        group.wait()
        return try results.byPart.withLock { byPart in
            try (0..<count).compactMap { try byPart.removeValue(forKey: $0)?.get() }
        }
    }

    private final class Results<Value: Sendable>: Sendable {
        let byPart = Mutex<[Int: Result<Value, any Error>]>([:])
    }
}
