/// Sizes past which a file is refused. The manual states them.
package enum Limits {
    package static let columns: Int = 100_000
    package static let clipboardBytes: Int = 128 << 20
}
