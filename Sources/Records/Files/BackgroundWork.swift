import Foundation

/// Threads for long scans. They yield to the window, which has to stay quick while they run.
package enum BackgroundWork {
    private static let niceness: Int32 = 10

    package static var coreCount: Int { ProcessInfo.processInfo.activeProcessorCount }

    package static func start(_ work: @escaping @Sendable () -> Void) {
        Thread.detachNewThread {
            // On Linux this affects the calling thread alone.
            _ = nice(niceness)
            work()
        }
    }
}
