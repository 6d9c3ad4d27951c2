/// A table whose records are one stretch of a text that may hold other tables too.
package protocol TextSpanning: TextReading, Sendable {

    /// From the start of the first record to the end of the last. The table must have been counted.
    func recordSpan() throws -> Range<Int>?
}
