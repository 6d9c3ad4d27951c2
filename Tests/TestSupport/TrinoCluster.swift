import Foundation

/// The coordinator that `data/scripts/test-trino` has started, with one separate worker.
package enum TrinoCluster {
    package static let port: String? = ProcessInfo.processInfo.environment["ROWAN_TRINO_PORT"]

    package struct Failure: Error {
        package let message: String
    }

    /// Runs a statement without Rowan, which sends none that writes.
    package static func run(_ sql: String) throws {
        let program = """
            import json, sys, urllib.request as web
            request = web.Request(sys.argv[1], sys.argv[2].encode(), {"X-Trino-User": "ann"})
            while request:
                page = json.load(web.build_opener(web.ProxyHandler({})).open(request))
                if "error" in page: sys.exit(page["error"]["message"])
                request = page.get("nextUri")
            """
        let run = try Program([
            "python3", "-c", program, "http://127.0.0.1:\(port ?? "")/v1/statement", sql,
        ])
        guard run.status == 0 else { throw Failure(message: run.errors) }
    }

    package static func address(_ path: String) -> String {
        "trino://ann@127.0.0.1:\(port ?? "")/\(path)"
    }
}
