/// Sizes past which a file is refused. The manual states them.
package enum Limits {
    package static let columns: Int = 100_000
    package static let groups: Int = 2_000_000
    package static let jsonDepth: Int = 1000
    package static let jsonRecordBytes: Int = 1 << 30
    package static let clipboardBytes: Int = 128 << 20
}
