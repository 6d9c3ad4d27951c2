import TestSupport

@testable import Documents
@testable import RowanFiles
@testable import RowanFormatKit
@testable import RowanSupport

/// The base, ours and theirs as files, and their merge.
struct MergedFiles {
    let file: FileMerge
    private let folder: TemporaryFolder
    private let paths: [String]

    init(_ texts: String..., named name: String = "data.csv", key: String? = nil) throws {
        try self.init(bytes: texts.map { Array($0.utf8) }, named: name, key: key)
    }

    init(bytes: [[UInt8]], named name: String = "data.csv", key: String? = nil) throws {
        let folder = try TemporaryFolder()
        let paths = try bytes.enumerated().map { try folder.write($1, to: "\($0)-\(name)") }
        try self.init(paths: paths, in: folder, key: key)
    }

    init(paths: [String], in folder: TemporaryFolder, key: String? = nil) throws {
        self.folder = folder
        self.paths = paths
        let versions = try FileVersions(
            merging: paths.map { FileLocation($0) }, options: ReadOptions()
        ) { try $1() }
        file = try FileMerge(versions, key: key) { try $1() }
    }

    var conflicts: [String] { file.merge.conflicts.map(\.place) }

    /// The result, with markers around the conflicts.
    var text: String {
        get throws { try contents(of: saved(taking: conflicts.isEmpty ? [] : nil)) }
    }

    /// The result, with all conflicts settled for one side.
    func text(takingTheirs: Bool) throws -> String {
        try contents(of: saved(taking: takingTheirs ? Array(conflicts.indices) : []))
    }

    /// Returns the path of a new file.
    func saved(taking theirs: [Int]?) throws -> String {
        let path = folder.path + "/merged-" + FileLocation(paths[1]).name
        _ = try file.save(taking: theirs, to: FileLocation(path), progress: WorkProgress())
        return path
    }
}
