import Foundation

/// A folder that goes when this does.
package final class TemporaryFolder: Sendable {
    package let path: String = NSTemporaryDirectory() + "rowan-test-" + UUID().uuidString

    package init() throws {
        try FileManager.default.createDirectory(atPath: path, withIntermediateDirectories: true)
    }

    deinit { try? FileManager.default.removeItem(atPath: path) }

    /// Returns the file's path.
    @discardableResult
    package func write(_ bytes: some Sequence<UInt8>, to name: String) throws -> String {
        try FileManager.default.createDirectory(
            at: URL(filePath: "\(path)/\(name)").deletingLastPathComponent(),
            withIntermediateDirectories: true)
        try Data(bytes).write(to: URL(filePath: "\(path)/\(name)"))
        return "\(path)/\(name)"
    }

    @discardableResult
    package func write(_ text: String, to name: String = "data.csv") throws -> String {
        try write(text.utf8, to: name)
    }
}

/// "id,name", then "1,name 1" and so on.
package func numberedTable(rows: Int) -> String {
    "id,name\n" + (1...rows).map { "\($0),name \($0)\n" }.joined()
}
