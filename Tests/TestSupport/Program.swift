import Foundation

/// A finished run of another program.
package struct Program {
    package let status: Int32
    package let output: String
    package let errors: String

    /// The folder that the tests and the package's executables were built into.
    package static var buildFolder: String {
        URL(filePath: "/proc/self/exe").resolvingSymlinksInPath().deletingLastPathComponent().path
    }

    package static var projectFolder: String {
        URL(filePath: #filePath).deletingLastPathComponent().appending(path: "../..").standardized
            .path
    }

    /// `whileWaiting` is called again and again until the program ends.
    package init(
        _ command: [String], input: [UInt8] = [], whileWaiting: () -> Void = { usleep(2000) }
    ) throws {
        let folder = try TemporaryFolder()
        let files = try ["out", "err"].map { URL(filePath: try folder.write("", to: $0)) }
        let process = Process()
        process.executableURL = URL(filePath: "/usr/bin/env")
        process.arguments = command
        let streams = [
            try FileHandle(forReadingFrom: URL(filePath: folder.write(input, to: "in"))),
            try FileHandle(forWritingTo: files[0]), try FileHandle(forWritingTo: files[1]),
        ]
        // Foundation may keep a process, and so its files, long after it has ended. With over a thousand
        // files open, it reads past the end of their list when it starts the next one, and crashes.
        defer { for stream in streams { try? stream.close() } }
        process.standardInput = streams[0]
        process.standardOutput = streams[1]
        process.standardError = streams[2]
        try process.run()
        let deadline = Date(timeIntervalSinceNow: 120)
        while process.isRunning {
            whileWaiting()
            if Date() > deadline { kill(process.processIdentifier, SIGKILL) }
        }
        status = process.terminationStatus
        output = String(decoding: try Data(contentsOf: files[0]), as: UTF8.self)
        errors = String(decoding: try Data(contentsOf: files[1]), as: UTF8.self)
        withExtendedLifetime(folder) {}
    }
}
