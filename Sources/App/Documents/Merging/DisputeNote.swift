import RowanExport
import RowanFiles

/// What is left as the base of a merge when its common ancestors cannot be merged, and markers cannot say so.
///
/// Git takes whatever its driver leaves for the base, so with nothing written one ancestor would seem to have won. If a side
/// still has that version, git takes the other side's without calling the driver again.
package struct DisputeNote {
    private static let start = "Rowan could not merge the common ancestors of generation "

    /// It is 1 for the ancestors of the two branches, 2 for the ancestors of those, and so on.
    let generation: Int

    /// Nil for any other file. A pipe is not looked into, since it can be read only once.
    init?(in file: FileLocation) {
        guard file.status?.isRegular == true,
            let bytes = try? OpenFile(reading: file).contents().bytes(in: 0..<100),
            bytes.starts(with: Self.start.utf8),
            let generation = Int(
                String(decoding: bytes.dropFirst(Self.start.utf8.count), as: UTF8.self).trimmed)
        else { return nil }
        self.generation = generation
    }

    /// Puts a note in place of ours if git is merging ancestors, and otherwise does nothing. The files are the base, ours and
    /// theirs of a merge that has written no result.
    package static func leave(among files: [FileLocation], output: FileLocation) throws {
        guard files.allSatisfy({ $0.name.hasPrefix(".merge_file_") }),
            output.isSameFile(as: files[1]),
            let generation = try GitAncestry.generation(merging: files)
        else { return }
        try Export.save(Array("\(start)\(generation)\n".utf8), to: output, sparing: .untitled)
    }
}
