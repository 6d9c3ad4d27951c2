import Glibc
import RowanSupport
import Translation

/// Replaces a file so that it is wholly old or wholly new whatever happens: it writes beside it,
/// syncs, renames, and syncs the folder. If it is let go of before `commit`, it leaves nothing.
package final class FileReplacement {
    package enum Phase: CaseIterable, Sendable {
        case create, write, copyAttributes, sync, rename, syncFolder
    }

    private static let prefix = ".rowan-save-"
    private static let randomLength = 12
    private static let stride = 8 << 20

    /// It is locked for as long as it is open, which tells it from what a killed save left.
    package let file: OpenFile
    package let temporary: FileLocation
    private let target: FileLocation
    private let request: SaveRequest
    private var isCommitted = false
    private var size = 0
    private var sizeSentToDisk = 0

    /// `permissions` are for a file that is new, and the umask narrows them.
    package init(_ request: SaveRequest, permissions: mode_t = 0o666, removesLeftovers: Bool = true)
        throws
    {
        self.request = request
        target = try request.destination.followingLinks()
        try request.requireUnchanged()
        let old = target.status
        if let old { try Self.requireReplaceable(target, old, request: request) }
        if removesLeftovers { Self.removeLeftovers(in: target.folder) }
        try request.willPerform(.create)
        (temporary, file) = try Interruption.withUnfinishedFiles { [folder = target.folder] files in
            let made = try Self.makeTemporary(
                in: folder, permissions: old == nil ? permissions : 0o600)
            files.insert(made.0)
            return made
        }
    }

    deinit {
        if !isCommitted { _ = temporary.withCString(unlink) }
        _ = Interruption.withUnfinishedFiles { [temporary] in $0.remove(temporary) }
    }

    package func write(_ bytes: UnsafeRawBufferPointer) throws {
        try request.willPerform(.write)
        try file.write(bytes)
        didWrite(bytes.count)
    }

    /// Has the kernel copy the start of `range`, and returns how much of it. That is nothing where it cannot.
    package func copy(_ range: Range<Int>, from source: OpenFile) throws -> Int {
        try request.willPerform(.write)
        // A file system shares only whole blocks, so each piece after the first starts at one.
        let count = file.copy(
            range.prefix(Self.stride - range.lowerBound % Self.stride), from: source)
        didWrite(count)
        return count
    }

    private func didWrite(_ count: Int) {
        size += count
        // The disk works while the rest is copied, so that little is left for the sync.
        guard size - sizeSentToDisk >= Self.stride else { return }
        file.startWriting(sizeSentToDisk..<size)
        sizeSentToDisk = size
    }

    /// Returns the new file's stamp, and anything that the user should be told.
    package func commit() throws -> (stamp: FileStamp?, warnings: [String]) {
        try request.willPerform(.copyAttributes)
        if let old = target.status {
            try FileAttributes.copy(
                from: target, old, to: file, for: request)
        }
        try request.willPerform(.sync)
        try file.sync()

        // A writer may have come during the save. This is the last moment to tell, since the next line makes one.
        try Self.requireNoWriter(of: target, request: request)
        // Two saves take turns to check and rename. Whoever else may hold the lock is not waited for long.
        let turn = try? OpenFile(target, flags: O_WRONLY | O_NONBLOCK)
        defer { turn?.unlock() }
        for _ in 0..<200 {
            guard turn?.tryLock() == .heldByAnother else { break }
            usleep(1000)
        }
        try request.willPerform(.rename)
        try request.requireUnchanged()
        try Interruption.withUnfinishedFiles { _ in
            try checkCall(temporary.withCString { from in target.withCString { rename(from, $0) } })
        }
        isCommitted = true

        let stamp = (try? file.status()).map { FileStamp($0) }
        var warnings: [String] = []
        do {
            try request.willPerform(.syncFolder)
            try OpenFile(target.folder, flags: O_RDONLY | O_DIRECTORY).sync()
        } catch DataError.system(code: EINVAL) {
            // Some file systems have no sync for folders.
        } catch {
            warnings = [
                tr(
                    "The folder could not be synced, so a power cut now may bring the old file back: %s",
                    error)
            ]
        }
        return (stamp, warnings)
    }

    private static func makeTemporary(in folder: FileLocation, permissions: mode_t) throws -> (
        FileLocation, OpenFile
    ) {
        while true {
            let location = folder.appending(
                prefix
                    + (0..<randomLength).map { _ in String(Int.random(in: 0..<16), radix: 16) }
                    .joined())
            do {
                let file = try OpenFile(
                    location, flags: O_WRONLY | O_CREAT | O_EXCL, permissions: permissions)
                // Until it is locked, another save may take it for a leftover.
                if file.tryLock() != .heldByAnother, try file.status().st_nlink > 0 {
                    return (location, file)
                }
            } catch DataError.system(let code) {
                throw DataError.refused(
                    tr("No file can be written in the folder: %s", DataError.system(code: code)))
            }
        }
    }

    private static func requireReplaceable(
        _ target: FileLocation, _ status: stat, request: SaveRequest
    ) throws {
        guard status.isRegular else { throw DataError.refused(tr("This is not a regular file")) }
        guard target.withCString({ access($0, W_OK) }) == 0 else {
            throw DataError.refused(
                tr("The file is read-only: %s", DataError.system(code: errno)))
        }
        try requireNoWriter(of: target, request: request)
        guard status.st_nlink > 1 else { return }
        try request.requireConsent(
            to: .splitsHardLinks,
            tr(
                "The file has %s hard links, and only this name would get the changes",
                status.st_nlink))
    }

    /// A program that keeps the old file open would go on writing to it, where nobody can read that any more.
    private static func requireNoWriter(of target: FileLocation, request: SaveRequest) throws {
        guard !request.consents.contains(.cutsOffWriter),
            let old = try? OpenFile(target, flags: O_RDONLY | O_NONBLOCK)
        else { return }
        // A writer that is only passing, such as another save, is waited for.
        for _ in 0..<20 {
            guard old.hasWriter else { return }
            usleep(10_000)
        }
        try request.requireConsent(
            to: .cutsOffWriter,
            tr(
                "Another program has the file open for writing, and all that it writes from now on would be lost"
            ))
    }

    private static func removeLeftovers(in folder: FileLocation) {
        for name in (try? folder.names()) ?? [] {
            let text = name.description
            guard text.hasPrefix(prefix), text.utf8.count == prefix.utf8.count + randomLength else {
                continue
            }
            let leftover = folder.appending(name: name)
            guard let file = try? OpenFile(leftover, flags: O_WRONLY | O_NOFOLLOW | O_NONBLOCK),
                file.tryLock() == .acquired
            else { continue }
            withExtendedLifetime(file) { _ = leftover.withCString(unlink) }
        }
    }
}
