import RowanFiles

/// Makes a copy of an archive in which some parts are changed. Several steps can change one small part.
final class ArchiveEditor {
    /// The archive as it was.
    let old: ZipArchive
    private let new: ZipArchive
    /// By their names in lower case.
    private var parts: [String: XMLPart] = [:]

    init(_ bytes: any ByteSource, output: OpenFile) throws {
        old = try ZipArchive(bytes)
        new = try ZipArchive(bytes, output: output)
    }

    /// `opaque` is as for `XMLPart`, and counts the first time that a part is edited.
    func edit(
        _ name: String, opaque: Set<String> = [], _ change: (inout XMLPart) throws -> Void
    ) throws {
        var part = try parts[name.lowercased()] ?? XMLPart(name, in: old, opaque: opaque)
        try change(&part)
        set(part)
    }

    func set(_ part: XMLPart) { parts[part.name.lowercased()] = part }

    func set(_ name: String, to bytes: any ByteSource) throws { try new.set(name, to: bytes) }

    func remove(_ name: String) { new.remove(name) }

    func finish() throws {
        for part in parts.values { try part.save(from: old, to: new) }
        try new.finish()
    }
}
