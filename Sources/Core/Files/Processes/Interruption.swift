import Foundation
import RowanSupport
import Synchronization

/// Ends the process cleanly on Ctrl+C, SIGTERM or SIGHUP. It undoes or removes what is half written, and then dies of
/// the same signal, so that a shell can tell. Child processes end with it.
package enum Interruption {
    private struct Transactions {
        var running: [Int: WorkProgress] = [:]
        var startedCount = 0
        var isInterrupted = false
    }

    /// SQLite keeps these beside a database that it writes.
    private static let companionSuffixes = ["-journal", "-wal", "-shm"]
    private static let longestWaitInMilliseconds = 10_000
    private static let unfinishedFiles = Mutex<Set<FileLocation>>([])
    private static let transactions = Mutex(Transactions())
    private static let receivedSignal = Atomic<Int32>(0)
    /// A signal handler may do next to nothing, so it only wakes a thread through this. Any thread may use a semaphore.
    nonisolated(unsafe) private static let alarm = UnsafeMutablePointer<sem_t>.allocate(capacity: 1)

    /// Call it once, as the program starts. A signal that is being ignored, as under nohup, stays so.
    package static func watch() {
        sem_init(alarm, 0, 0)
        WorkLane(threadLimit: 1, niceness: 0).enqueue {
            while sem_wait(alarm) != 0 {}
            end(by: receivedSignal.load(ordering: .acquiring))
        }
        for number in [SIGINT, SIGTERM, SIGHUP] {
            var current = sigaction()
            sigaction(number, nil, &current)
            guard current.__sigaction_handler.sa_handler == nil else { continue }
            signal(number) { number in
                Interruption.receivedSignal.store(number, ordering: .releasing)
                sem_post(Interruption.alarm)
            }
        }
    }

    /// Runs work that changes files where they are, and undoes that if it is cancelled. A signal cancels it and waits.
    package static func cancelling<Result>(
        _ progress: WorkProgress, during work: () throws -> Result
    )
        rethrows -> Result
    {
        let number = transactions.withLock { transactions in
            if transactions.isInterrupted { progress.cancel() }
            transactions.startedCount += 1
            transactions.running[transactions.startedCount] = progress
            return transactions.startedCount
        }
        defer {
            let isInterrupted = transactions.withLock { transactions in
                transactions.running[number] = nil
                return transactions.isInterrupted
            }
            // The process is about to die of the signal, and must not report a failure first.
            while isInterrupted { pause() }
        }
        return try work()
    }

    /// Runs a short step that makes, renames or removes a temporary file, and updates the set of those that a signal
    /// removes. No signal ends the process in the middle of it.
    static func withUnfinishedFiles<Result: Sendable>(
        _ step: (inout Set<FileLocation>) throws -> Result
    )
        rethrows -> Result
    {
        try unfinishedFiles.withLock { try step(&$0) }
    }

    static func remove(_ files: Set<FileLocation>) {
        for file in files {
            for suffix in [""] + companionSuffixes {
                _ = file.addingSuffix(suffix).withCString(unlink)
            }
            // What is still there is a scratch folder.
            if file.exists { try? FileManager.default.removeItem(atPath: file.description) }
        }
    }

    private static func end(by number: Int32) {
        transactions.withLock { transactions in
            transactions.isInterrupted = true
            for progress in transactions.running.values { progress.cancel() }
        }
        for _ in 0..<longestWaitInMilliseconds {
            guard transactions.withLock({ !$0.running.isEmpty }) else { break }
            usleep(1000)
        }
        // The lock is kept to the end, so that no other thread starts a new file.
        unfinishedFiles.withLock { files in
            remove(files)
            signal(number, SIG_DFL)
            raise(number)
            _exit(128 + number)
        }
    }
}

/// Removes the temporary files of writes that are still under way. Call it as the process ends, since
/// their threads will get no time to do so.
package func removeUnfinishedFiles() {
    Interruption.withUnfinishedFiles { Interruption.remove($0) }
}
