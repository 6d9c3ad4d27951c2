import Foundation

/// The coordinator that `data/scripts/test-trino` has started, with one separate worker.
package enum TrinoCluster {
    package static let port: String? = ProcessInfo.processInfo.environment["ROWAN_TRINO_PORT"]

    package static func address(_ path: String) -> String {
        "trino://ann@127.0.0.1:\(port ?? "")/\(path)"
    }
}
