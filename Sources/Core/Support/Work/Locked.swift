import Foundation

/// A value that several threads share, behind a lock. Unlike a `Mutex`, it can be a property of a value that is copied.
///
/// Sendable because `lock` guards the only state.
package final class Locked<Value>: @unchecked Sendable {
    private let lock = NSLock()
    private var stored: Value

    package init(_ value: Value) { stored = value }

    package var value: Value { withLock { $0 } }

    package func withLock<Result>(_ body: (inout Value) throws -> Result) rethrows -> Result {
        try lock.withLock { try body(&stored) }
    }
}
