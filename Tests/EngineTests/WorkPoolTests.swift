import Foundation
import RowanExecution
import Synchronization
import TestSupport
import Testing

@testable import Documents
@testable import RowanSupport

struct WorkPoolTests {
    @Test func aLaneNeverRunsMoreThanItsLimitAndRunsEverything() {
        let lane = WorkLane(threadLimit: 3, niceness: 0)
        let threads = Mutex<Set<pthread_t>>([])
        let started = DispatchSemaphore(value: 0)
        let gate = DispatchSemaphore(value: 0)
        for _ in 0..<20 {
            lane.enqueue {
                threads.withLock { _ = $0.insert(pthread_self()) }
                started.signal()
                gate.wait()
            }
        }
        for _ in 0..<3 { started.wait() }
        for _ in 0..<20 { gate.signal() }
        for _ in 3..<20 { started.wait() }
        #expect(threads.withLock(\.count) == 3)
    }

    @Test func sharedWorkFinishesEvenWhenItSharesFurther() throws {
        let parts = 3 * WorkPool.threadsPerPriority
        let sums = try WorkPool.share(0..<parts, among: parts) { _ in
            try WorkPool.share(0..<100, among: 4) { $0.reduce(0, +) }.reduce(0, +)
        }
        #expect(sums == Array(repeating: 4950, count: parts))
    }

    @Test func aSerialQueueKeepsItsOrder() {
        let queue = SerialQueue()
        let seen = Mutex<[Int]>([])
        for number in 0..<500 { queue.submit { seen.withLock { $0.append(number) } } }
        queue.waitUntilDone()
        #expect(seen.withLock { $0 } == Array(0..<500))
    }

    @Test func cancelledWorkCannotReadATable() throws {
        let table = try TableSource.opening(numberedTable(rows: 3)).stored
        let progress = WorkProgress()
        progress.cancel()
        #expect(throws: DataError.cancelled) {
            try WorkProgress.$current.withValue(progress) { try table.batch(containing: 0) }
        }
    }
}
