import Foundation
import Glibc
import RowanFiles
import RowanSupport

/// The command line was wrong.
struct UsageError: Error {
    let message: String
}

/// A failure, worded for the user.
struct Failure: Error, CustomStringConvertible {
    let description: String
    /// The server that wants a password, if that is what failed.
    var login: ServerAddress?
    var status: Int32 = 1

    /// Runs `work`, and puts the file's name before any error that does not have one yet.
    static func about<Result>(_ file: FileLocation, _ work: () throws -> Result) throws -> Result {
        do {
            return try work()
        } catch let error as DataError {
            let login: ServerAddress? =
                if case .passwordNeeded = error { file.address } else { nil }
            throw Failure(description: "\(file): \(error)\(error.advice)", login: login)
        }
    }
}

extension DataError {
    /// What a message about it ends with on the command line.
    var advice: String {
        switch self {
        case .sideEffect: ". --force saves all the same"
        case .unreadableFile: ". --leave-out or --files reads the rest"
        default: ""
        }
    }
}

/// A failure whose message has been written.
struct AlreadyReported: Error {}

/// Standard output and standard error.
enum Console {
    static func variable(_ name: String) -> String? { getenv(name).map { String(cString: $0) } }

    static let isTerminal: Bool = isatty(STDOUT_FILENO) != 0

    /// Nil unless there is a user at a terminal.
    static func askForPassword(to address: ServerAddress) -> String? {
        guard isatty(STDIN_FILENO) != 0, isatty(STDERR_FILENO) != 0 else { return nil }
        return getpass("Password for \(address.text): ").map { String(cString: $0) }
    }

    static func print(_ text: String) throws {
        try print(Array((text + "\n").utf8))
    }

    /// A terminal gets no control characters, and a pipe or a file gets the bytes as they are. They must end with a
    /// whole character.
    static func print(_ bytes: some ContiguousBytes & Collection<UInt8>) throws {
        guard isTerminal else { return try printEscaped(bytes) }
        try printEscaped(Array(String(decoding: bytes, as: UTF8.self).escapingControls.utf8))
    }

    /// For text that has colours of its own, and whose cells are escaped already.
    static func printEscaped(_ bytes: some ContiguousBytes) throws {
        guard write(bytes, to: STDOUT_FILENO) else {
            throw Failure(
                description: "Cannot write the output: \(DataError.system(code: errno))")
        }
    }

    /// Writes exactly one line, with no control characters, whatever a file or a column is called.
    static func complain(_ message: String) {
        let line = message.escapingControls.utf8.map { $0 < 0x20 ? UInt8(ascii: " ") : $0 }
        _ = write(Array("rowan: ".utf8) + line + [UInt8(ascii: "\n")], to: STDERR_FILENO)
    }

    private static func write(_ bytes: some ContiguousBytes, to descriptor: Int32) -> Bool {
        bytes.withUnsafeBytes { all in
            var rest = all
            while !rest.isEmpty {
                let count = Glibc.write(descriptor, rest.baseAddress, rest.count)
                if count < 0, errno != EINTR { return false }
                rest = .init(rebasing: rest.dropFirst(max(count, 0)))
            }
            return true
        }
    }
}
