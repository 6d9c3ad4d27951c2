import Foundation

/// Runs other programs.
enum Child {
    static var benchmark: String { URL(filePath: "/proc/self/exe").resolvingSymlinksInPath().path }
    static var rowan: String {
        URL(filePath: benchmark).deletingLastPathComponent().path + "/rowan"
    }

    /// Returns the program's standard output.
    @discardableResult
    static func run(_ command: [String]) throws -> String {
        // Foundation's Process polls for the end, which would add to every time measured.
        let quoted = command.map { "'" + $0.replacing("'", with: "'\\''") + "'" }.joined(
            separator: " ")
        guard let pipe = popen("exec " + quoted, "r") else {
            throw BenchmarkFailure(description: "Cannot run \(quoted)")
        }
        let output = FileHandle(fileDescriptor: fileno(pipe)).readDataToEndOfFile()
        guard pclose(pipe) == 0 else { throw BenchmarkFailure(description: "\(quoted) failed") }
        return String(decoding: output, as: UTF8.self)
    }

    /// The program's standard output, and its peak resident size.
    static func measure(_ command: [String]) throws -> (output: String, megabytes: Double) {
        let output = try run(
            ["/usr/bin/time", "--output=/dev/stdout", "--append", "--format=%M"] + command)
        let last = output.split(whereSeparator: \.isNewline).last ?? ""
        guard let kilobytes = Double(last) else {
            throw BenchmarkFailure(description: "time measured nothing")
        }
        return (String(output[..<last.startIndex]), kilobytes * 1024 / 1e6)
    }

    /// The numbers that a probe prints.
    static func probe(_ probe: WindowProbe, on file: String, under wrapper: [String] = []) throws
        -> [Double]
    {
        try numbers(from: wrapper + [benchmark, probe.rawValue, file])
    }

    static func numbers(from command: [String]) throws -> [Double] {
        let numbers = try run(command).split(whereSeparator: \.isWhitespace).compactMap {
            Double($0)
        }
        guard !numbers.isEmpty else {
            throw BenchmarkFailure(description: "\(command) measured nothing")
        }
        return numbers
    }

    /// The medians of two measurements that take turns, after one round to warm the caches.
    static func compare(rounds: Int, _ first: () throws -> Double, _ second: () throws -> Double)
        rethrows -> (Double, Double)
    {
        let pairs = try (0...rounds).map { _ in (try first(), try second()) }.dropFirst()
        return (pairs.map(\.0).median, pairs.map(\.1).median)
    }
}
