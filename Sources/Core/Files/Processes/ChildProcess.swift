import CChild
import CLinuxFiles
import Glibc
import RowanSupport

/// Another program that takes requests and gives replies. It is killed when this object goes, or this process.
package final class ChildProcess {
    private let child: OpaquePointer
    private let requests: OpenFile
    private let replies: OpenFile
    private let complaints: OpenFile

    /// It gets no other environment than this. Past `memoryLimit` bytes its allocations fail.
    package init(
        _ program: FileLocation, arguments: [String], environment: [String], memoryLimit: Int
    ) throws {
        var (socket, pipe): ([Int32], [Int32]) = ([0, 0], [0, 0])
        // Unlike a pipe, a socket can be written to without a signal if the child has died.
        try checkCall(socketpair(AF_UNIX, Int32(SOCK_STREAM.rawValue), 0, &socket))
        let input = try OpenFile(descriptor: socket[0])
        requests = try OpenFile(descriptor: socket[1])
        try checkCall(Glibc.pipe(&pipe))
        // A larger pipe spares both sides much waiting. If that is refused, the usual size does.
        _ = fcntl(pipe[1], Int32(FCNTL_SET_PIPE_SIZE), Int32(1 << 20))
        let output = try OpenFile(descriptor: pipe[1])
        replies = try OpenFile(descriptor: pipe[0])
        complaints = try .temporary()

        let words = [program.withCString { strdup($0) }] + arguments.map { strdup($0) }
        let variables = environment.map { strdup($0) }
        defer { for text in words + variables { free(text) } }
        let streams = [input, output, complaints]
        let started = withExtendedLifetime(streams) {
            child_start(
                words + [nil], variables + [nil], streams.map(\.descriptor), UInt64(memoryLimit))
        }
        guard let started else { throw DataError.system(code: errno) }
        child = started
    }

    deinit { child_stop(child) }

    /// The start of what it has written to standard error.
    package var errorText: String {
        String(decoding: (try? complaints.contents().bytes(in: 0..<1 << 20)) ?? [], as: UTF8.self)
    }

    /// If the child has died, the next reply tells.
    package func send(_ text: String) {
        text.withBytes { bytes in
            var rest = bytes[...]
            while !rest.isEmpty {
                let count = Glibc.send(
                    requests.descriptor, UnsafeBufferPointer(rebasing: rest).baseAddress,
                    rest.count, Int32(MSG_NOSIGNAL))
                guard count >= 0 || errno == EINTR else { return }
                rest = rest.dropFirst(max(count, 0))
            }
        }
    }

    /// The next bytes of its output, or none once it has ended.
    package func receive(progress: WorkProgress) throws -> [UInt8] {
        try receive(progress: progress, until: nil) ?? []
    }

    /// The same, but nil once the time is up.
    package func receive(progress: WorkProgress, until deadline: ContinuousClock.Instant?) throws
        -> [UInt8]?
    {
        repeat {
            try progress.checkCancellation()
            if let deadline, deadline < .now { return nil }
        } while !replies.waitForInput(milliseconds: 30)
        return try replies.readSome()
    }
}
