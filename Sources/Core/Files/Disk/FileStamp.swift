import Glibc

/// What tells one version of a file from another, without reading it.
package struct FileStamp: Equatable, Sendable {
    private static let mostFilesOfFolder = 2000

    /// Journals and views store this, so its form must not change. It leaves out the device, whose number may
    /// differ after a restart.
    package let text: String

    /// Nil if there is no file. A database's write-ahead log counts as part of it, and so do the files below a folder.
    package init?(of location: FileLocation) {
        // A server's rows are checked one by one when they are saved, so it has only one version.
        guard location.address == nil else {
            self.init(text: "server")
            return
        }
        guard let status = location.status else { return nil }
        guard status.st_mode & S_IFMT != S_IFDIR else {
            self.init(ofFolder: location)
            return
        }
        let log = location.resolved?.addingSuffix("-wal").status
        self.init(status, log: log?.st_size == 0 ? nil : log)
    }

    package init(_ file: stat, log: stat? = nil) {
        func time(_ time: timespec) -> String { "\(time.tv_sec).\(time.tv_nsec)" }
        // A reader that runs as root gives the log its owner again, which moves its time of change.
        let content =
            "\(file.st_ino) \(file.st_size) \(time(file.st_mtim))"
            + (log.map { " \($0.st_size) \(time($0.st_mtim))" } ?? "")
        text =
            "\(content)|\(time(file.st_ctim))|\(file.st_mode) \(file.st_uid) \(file.st_gid) \(file.st_nlink)"
    }

    /// Of a huge folder only the first files count, since a stamp is taken every moment. Its own time then tells of new ones.
    private init(ofFolder folder: FileLocation) {
        var count = 0
        var sum: UInt64 = 0
        try? folder.walk { file in
            guard !file.path.hasSuffix(".rowan") else { return true }
            count += 1
            sum &+=
                (file.path
                + (file.status.map {
                    " \($0.st_ino) \($0.st_size) \($0.st_mtim.tv_sec) \($0.st_mtim.tv_nsec)"
                } ?? "")).utf8.fnvHash
            return count < Self.mostFilesOfFolder
        }
        let own = count < Self.mostFilesOfFolder ? nil : folder.status.map { FileStamp($0).text }
        text = "folder \(sum) \(own ?? "")"
    }

    package init(text: String) {
        self.text = text
    }

    /// A program can write and then set the time of modification back, but not the time of change. That
    /// also moves with the mode, the owner and the links, which are no change to the content.
    package func isSameVersion(as other: FileStamp?) -> Bool {
        let parts = [text, other?.text ?? ""].map { $0.split(separator: "|") }
        return self == other || parts[0].first == parts[1].first && parts[0].last != parts[1].last
    }

    /// The same but for the inode, which FAT and some network file systems give out anew at each mount.
    /// With `ignoresChange`, the time of change does not count either.
    package func isSameAfterMounting(as other: FileStamp?, ignoresChange: Bool) -> Bool {
        let parts = [text, other?.text ?? ""].map { $0.drop { $0 != " " }.split(separator: "|") }
        return parts[0].prefix(ignoresChange ? 1 : 2) == parts[1].prefix(ignoresChange ? 1 : 2)
    }
}

extension FileLocation {
    /// Of what the path leads to, through any links.
    package var status: stat? {
        var status = stat()
        return withCString { stat($0, &status) } == 0 ? status : nil
    }

    /// Whether both paths lead to one name in one folder.
    package func isSameFile(as other: FileLocation) -> Bool {
        !isStandardInput && !other.isStandardInput && resolved ?? self == other.resolved ?? other
    }
}

extension stat {
    package var isRegular: Bool { st_mode & S_IFMT == S_IFREG }
}
