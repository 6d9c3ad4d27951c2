import Foundation
import RowanFiles
import RowanSupport

/// Finds out whether git has called its merge driver for two common ancestors, or for the two branches. The call is the
/// same, so the files are looked for in the commits.
enum GitAncestry {
    /// The hashes of a commit's files, by their paths.
    private typealias Tree = [String: String]

    /// As in a `DisputeNote`. It is nil unless the base, ours and theirs are surely of ancestors, because the result for the
    /// branches is the user's working file.
    static func generation(merging files: [FileLocation]) throws -> Int? {
        let heads = try ["HEAD"] + otherHeads()
        guard heads.count == 2 else { return nil }
        var ancestors = try lines(of: ["merge-base", "--all"] + heads)
        guard ancestors.count > 1,
            case let hashes = try lines(
                of: ["hash-object", "--no-filters", "--"] + files.map(\.description)),
            hashes.count == 3
        else { return nil }
        let base = files[0].status?.st_size == 0 ? nil : hashes[0]
        let ours = hashes[1]
        let theirs = hashes[2]
        let note = DisputeNote(in: files[0])
        let areInBranches = try zip(heads, [ours, theirs]).allSatisfy {
            try tree(of: $0).values.contains($1)
        }
        var generation = 1
        var likeliest: Int?

        while ancestors.count > 1 {
            let trees = try ancestors.map(tree)
            let older = try lines(of: ["merge-base", "--all", "--octopus"] + ancestors)
            let paths = trees.joined().filter { $0.value == theirs }.map(\.key)
            let olderTrees = older.isEmpty ? [[:]] : try older.map(tree)
            func hasTheirBase(_ path: String) -> Bool {
                note.map { $0.generation == generation + 1 }
                    ?? olderTrees.contains { $0[path] == base }
            }
            if areInBranches {
                // Each branch has kept its ancestor's version, and only the base tells the two calls apart.
                for path in paths where trees.contains(where: { $0[path] == ours }) {
                    if hasTheirBase(path), try !hasDriverForAncestors(path) { return generation }
                }
            } else if !paths.isEmpty,
                // Past the second ancestor, ours is the merge of those before it.
                trees.count > 2 || trees.contains(where: { $0.values.contains(ours) })
            {
                // Several generations may have the same two versions.
                if paths.contains(where: hasTheirBase) { return generation }
                likeliest = likeliest ?? generation
            }
            ancestors = older
            generation += 1
        }
        return likeliest
    }

    /// `git merge` names the other branch in the environment, and `git rebase` in a file.
    private static func otherHeads() throws -> [String] {
        let named = ProcessInfo.processInfo.environment.keys.compactMap {
            $0.wholeMatch(of: /GITHEAD_([0-9a-f]+)/).map { String($0.1) }
        }
        return try named.isEmpty ? lines(of: ["rev-parse", "-q", "--verify", "MERGE_HEAD"]) : named
    }

    private static func hasDriverForAncestors(_ path: String) throws -> Bool {
        let driver =
            try lines(of: ["check-attr", "-z", "merge", "--", path], endingIn: 0).last ?? ""
        return try lines(of: ["config", "merge.\(driver).recursive"]).contains { $0 != driver }
    }

    private static func tree(of commit: String) throws -> Tree {
        var tree: Tree = [:]
        for line in try lines(of: ["ls-tree", "-r", "-z", "--full-tree", commit], endingIn: 0) {
            let parts = line.split(separator: "\t", maxSplits: 1)
            guard parts.count == 2 else { continue }
            tree[String(parts[1])] = parts[0].split(separator: " ").last.map(String.init)
        }
        return tree
    }

    /// A command that fails has none.
    private static func lines(of arguments: [String], endingIn end: UInt8 = .lineFeed) throws
        -> [String]
    {
        let git = try ChildProcess.git(arguments)
        var output: [UInt8] = []
        while case let bytes = try git.receive(progress: WorkProgress()), !bytes.isEmpty {
            output += bytes
        }
        return output.split(separator: end).map { String(decoding: $0, as: UTF8.self) }
    }
}
