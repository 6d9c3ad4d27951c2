import Foundation

/// A private PostgreSQL server on loopback, which goes when this does. Its user `owner` needs no password, and any other does.
package final class PostgresCluster {
    package struct Failure: Error {
        package let message: String
    }

    package let port: Int
    private let folder: TemporaryFolder
    private var server: Process?

    package init(_ sql: String = "") throws {
        folder = try TemporaryFolder()
        port = Self.freePort()
        if getuid() == 0 { try Self.run(["chown", "postgres", folder.path]) }
        try Self.run(
            command("initdb") + [
                "--no-sync", "--username=owner", "--encoding=UTF8", "--locale=C.UTF-8",
                "--auth=trust",
            ])
        try folder.write(
            "host all owner 127.0.0.1/32 trust\nhost all all 127.0.0.1/32 scram-sha-256\n",
            to: "logins")
        try start()
        try query(sql)
    }

    deinit { stop() }

    package var address: String { address(of: "owner") }

    package func address(of user: String) -> String {
        "postgresql://\(user)@127.0.0.1:\(port)/postgres"
    }

    package func start() throws {
        let settings = ["fsync=off", "timezone=UTC", "hba_file=\(folder.path)/logins"]
        let server = Process()
        server.executableURL = URL(filePath: "/usr/bin/env")
        server.arguments =
            try command("postgres") + ["-p", String(port), "-h", "127.0.0.1", "-k", ""]
            + settings.flatMap { ["-c", $0] }
        server.standardError = try FileHandle(
            forWritingTo: URL(filePath: folder.write("", to: "log")))
        try server.run()
        self.server = server
        while (try? query("")) == nil {
            guard server.isRunning else { throw Failure(message: "PostgreSQL did not start") }
            usleep(20_000)
        }
    }

    package func stop() {
        guard let server = server.take(), server.isRunning else { return }
        server.interrupt()
        while server.isRunning { usleep(5000) }
    }

    /// What psql prints, with bars between the cells and no last line end.
    @discardableResult
    package func query(_ sql: String) throws -> String {
        String(
            try Self.run(["psql", "-XAtq", "-v", "ON_ERROR_STOP=1", address, "-c", sql]).dropLast())
    }

    /// What the server has logged since it last started.
    package var log: String {
        get throws { try String(contentsOfFile: folder.path + "/log", encoding: .utf8) }
    }

    /// The first line of each statement that the server runs during `work`.
    package func statements(during work: () throws -> Void) throws -> [String] {
        try query("ALTER DATABASE postgres SET log_statement = 'all'")
        let earlierCount = try log.split(separator: "\n").count
        try work()
        return try log.split(separator: "\n").dropFirst(earlierCount).compactMap { line in
            line.firstMatch(of: /LOG: +(?:statement|execute [^:]*): (.*)/).map { String($0.1) }
        }
    }

    /// PostgreSQL refuses to run as root.
    private func command(_ program: String) throws -> [String] {
        let programs = String(try Self.run(["pg_config", "--bindir"]).dropLast())
        let user =
            getuid() == 0
            ? ["setpriv", "--reuid=postgres", "--regid=postgres", "--clear-groups"] : []
        return ["-C", "/"] + user + ["\(programs)/\(program)", "-D", folder.path + "/data"]
    }

    @discardableResult
    private static func run(_ command: [String]) throws -> String {
        let run = try Program(command)
        guard run.status == 0 else { throw Failure(message: "\(command): \(run.errors)") }
        return run.output
    }

    package static func freePort() -> Int {
        let descriptor = socket(AF_INET, Int32(SOCK_STREAM.rawValue), 0)
        defer { close(descriptor) }
        var address = sockaddr_in()
        var length = socklen_t(MemoryLayout<sockaddr_in>.size)
        address.sin_family = sa_family_t(AF_INET)
        address.sin_addr.s_addr = INADDR_LOOPBACK.bigEndian
        withUnsafeMutablePointer(to: &address) {
            $0.withMemoryRebound(to: sockaddr.self, capacity: 1) {
                _ = bind(descriptor, $0, length)
                getsockname(descriptor, $0, &length)
            }
        }
        return Int(address.sin_port.bigEndian)
    }
}
