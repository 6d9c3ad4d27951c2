import Glibc

/// What tells one version of a file from another, without reading it.
package struct FileStamp: Equatable, Sendable {
    /// Journals store this, so its form must not change. It leaves out the device, whose number may
    /// differ after a restart.
    let text: String

    /// Nil if there is no file. A database's write-ahead log counts as part of it.
    package init?(of location: FileLocation) {
        guard let status = location.status else { return nil }
        let log = location.resolved?.addingSuffix("-wal").status
        self.init(status, log: log?.st_size == 0 ? nil : log)
    }

    init(_ file: stat, log: stat? = nil) {
        func time(_ time: timespec) -> String { "\(time.tv_sec).\(time.tv_nsec)" }
        // A reader that runs as root gives the log its owner again, which moves its time of change.
        text =
            "\(file.st_ino) \(file.st_size) \(time(file.st_mtim)) \(time(file.st_ctim))"
            + (log.map { " \($0.st_size) \(time($0.st_mtim))" } ?? "")
    }
}

extension FileLocation {
    /// Of what the path leads to, through any links.
    var status: stat? {
        var status = stat()
        return withCString { stat($0, &status) } == 0 ? status : nil
    }

    /// Whether both paths lead to one name in one folder.
    package func isSameFile(as other: FileLocation) -> Bool {
        !isStandardInput && !other.isStandardInput && resolved ?? self == other.resolved ?? other
    }
}

extension stat {
    var isRegular: Bool { st_mode & S_IFMT == S_IFREG }
}
