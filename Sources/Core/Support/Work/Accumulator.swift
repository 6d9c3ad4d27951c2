/// A value that the closures of one piece of work fill in, such as the workers of a scan.
///
/// Sendable because they take turns, and nothing else touches it until the work has ended.
package final class Accumulator<Value>: @unchecked Sendable {
    package var value: Value

    package init(_ value: Value) {
        self.value = value
    }
}
