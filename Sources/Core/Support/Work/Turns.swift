import Foundation

/// Hands out numbered pieces of work, and lets their results through in order.
///
/// Sendable because `condition` guards the only mutable state.
package final class Turns: @unchecked Sendable {
    private let condition = NSCondition()
    private var claimed = 0
    private var current = 0
    private var failure: (any Error)?

    package init() {}

    package func claim() -> Int {
        condition.withLock {
            claimed += 1
            return claimed - 1
        }
    }

    package func take(_ turn: Int, _ work: () throws -> Void) throws {
        try condition.withLock {
            while current != turn, failure == nil { condition.wait() }
            if let failure { throw failure }
        }
        try work()
        condition.withLock {
            current += 1
            condition.broadcast()
        }
    }

    package func fail(_ error: any Error) {
        condition.withLock {
            failure = failure ?? error
            condition.broadcast()
        }
    }
}
