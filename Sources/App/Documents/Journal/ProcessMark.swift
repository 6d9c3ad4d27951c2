import FoundationEssentials
import Glibc

/// Names a process, so that another can tell whether it still runs.
struct ProcessMark: Codable, Equatable, Sendable {
    private static let currentBoot =
        (try? String(contentsOfFile: "/proc/sys/kernel/random/boot_id", encoding: .utf8)) ?? ""

    static var current: ProcessMark { ProcessMark(boot: String(currentBoot.trimmed), id: getpid()) }

    let boot: String
    let id: Int32

    /// False for a process of another machine, of which nothing is known.
    var isRunning: Bool { boot == Self.current.boot && id > 0 && kill(id, 0) == 0 }
}
