import RowanFiles

/// Makes a copy of an archive in which some parts are changed. Several steps can change one small part.
final class ArchiveEditor {
    /// The archive as it was when it was last settled.
    let old: ZipArchive

    private let bytes: any ByteSource
    /// By their names in lower case.
    private var parts: [String: XMLPart] = [:]
    /// Nil for a part that is removed.
    private var replacements: [String: (any ByteSource)?] = [:]

    init(_ bytes: any ByteSource) throws {
        self.bytes = bytes
        old = try ZipArchive(bytes)
    }

    /// Those that lead to parts which are there.
    func relationships(of part: String) throws -> [ExcelPackage.Relationship] {
        try ExcelPackage.relationships(of: part, in: old).filter { old.contains($0.target) }
    }

    /// Visits each part that a sheet leads to once, and those that its drawings and their charts lead to in turn.
    func forEachPart(
        ofSheets sheetParts: [String?],
        _ visit: (ExcelPackage.Relationship, _ sheet: Int) throws -> Void
    ) throws {
        var seen = Set<String>()
        for (sheet, part) in sheetParts.enumerated() {
            var owners = part.map { [$0] } ?? []
            while let owner = owners.popLast() {
                for link in try relationships(of: owner) where seen.insert(link.target).inserted {
                    try visit(link, sheet)
                    if ["drawing", "chart", "chartEx", "chartUserShapes"].contains(link.kind) {
                        owners.append(link.target)
                    }
                }
            }
        }
    }

    /// `opaque` is as for `XMLPart`, and counts the first time that a part is edited.
    func edit(_ name: String, opaque: Set<String> = [], _ change: (inout XMLPart) throws -> Void)
        throws
    {
        var part = try parts[name.lowercased()] ?? XMLPart(name, in: old, opaque: opaque)
        try change(&part)
        set(part)
    }

    func set(_ part: XMLPart) { parts[part.name.lowercased()] = part }
    func set(_ name: String, to bytes: any ByteSource) { replacements[name.lowercased()] = bytes }
    func remove(_ name: String) { replacements[name.lowercased()] = .some(nil) }

    /// Makes the changes so far part of what further ones start from. Nothing is compressed yet.
    func settle() throws {
        for part in parts.values { try part.changedBytes(from: old).map { set(part.name, to: $0) } }
        old.overlay.merge(replacements) { $1 }
        parts = [:]
        replacements = [:]
    }

    /// The parts that were not changed are copied as they are stored.
    func write(
        to output: OpenFile, compresses: Bool = true,
        leavingOut isUnwanted: (String) -> Bool = { _ in false }
    ) throws {
        try settle()
        // libzip writes nothing for an archive in which nothing has changed.
        guard !old.overlay.isEmpty || old.names.contains(where: isUnwanted) else {
            return try bytes.copy(to: output.append)
        }
        let new = try ZipArchive(bytes, output: output)
        for (name, content) in old.overlay {
            if let content {
                try new.set(name, to: content, compresses: compresses)
            } else {
                new.remove(name)
            }
        }
        for name in old.names where isUnwanted(name) { new.remove(name) }
        try new.finish()
    }
}
