import Foundation
import RowanExecution
import RowanFiles
import RowanSupport

extension TableSource {
    /// The table as the last commit of the file's git repository has it.
    package func lastCommittedVersion(of file: FileLocation, progress: WorkProgress) throws
        -> TableSource
    {
        let real = file.resolved ?? file
        let git = try ChildProcess.git([
            "-C", real.folder.description, "cat-file", "--filters", "HEAD:./" + real.name,
        ])
        let copy = try OpenFile.temporary()
        while case let bytes = try git.receive(progress: progress), !bytes.isEmpty {
            try copy.append(bytes)
        }
        if let complaint = git.errorText.split(separator: "\n").first(where: {
            !$0.hasPrefix("warning:")
        }) {
            throw DataError.rejected(
                by: "git", message: String(complaint.trimmingPrefix("fatal: ")))
        }
        var options = options
        options.types = []
        options.table = summary.table
        return try TableSource(
            location: file, origin: .stream(copy.contents()), options: options, formats: formats
        ).readInEncoding(of: self)
    }
}

extension ChildProcess {
    static func git(_ arguments: [String]) throws -> ChildProcess {
        try ChildProcess(
            FileLocation("/usr/bin/env"), arguments: ["git"] + arguments,
            environment: ProcessInfo.processInfo.environment.map { "\($0)=\($1)" },
            memoryLimit: .max)
    }
}

extension FileLocation {
    /// What changes with each commit to the repository that the file is in. It reads the disk.
    package var stampOfLastCommit: FileStamp? {
        let folders = sequence(first: (resolved ?? self).folder) {
            $0.folder == $0 ? nil : $0.folder
        }
        return folders.lazy.compactMap { FileStamp(of: $0.appending(".git/logs/HEAD")) }.first
    }
}
