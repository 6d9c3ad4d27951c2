import RowanEdits
import RowanExecution
import RowanFiles
import RowanFormatKit
import RowanSupport
import RowanTables
import Translation

extension TableSource {
    /// The table that a rule names: another of this source, or a file in one of some folders, whose ending may be left out.
    ///
    /// Rules may come from anyone, so a name is never a path.
    package func table(named name: String, orIn folders: [FileLocation]) throws -> TableSource {
        if let own = try waitUntilCounted(past: isOnDemand ? 0 : .max).tables.first(where: {
            $0.nameKey == name.nameKey
        }) {
            return try opening(table: own)
        }
        let endings = [""] + formats.flatMap(\.fileExtensions).map { "." + $0 }
        let files = folders.filter {
            $0.address == nil && !name.contains("/") && !name.hasPrefix(".")
        }.flatMap { folder in endings.map { folder.appending(name + $0) } }
        guard let file = files.first(where: \.exists) else {
            throw DataError.refused(
                tr(
                    "The rules refer to a table “%s”, and no file beside them has that name",
                    name.excerpt))
        }
        return try TableSource(opening: file, formats: formats)
    }

    /// Checks a snapshot of its table. The other tables that the rules name are looked for in `folders`, unless `open` has them.
    package func check(
        _ table: EditedTable, by schema: TableSchema, beside folders: [FileLocation],
        open: [String: TableRef] = [:], progress: WorkProgress
    ) throws -> RuleCheck {
        // A source stops counting when it is let go of.
        let others = Locked<[TableSource]>([])
        defer { withExtendedLifetime(others) {} }
        return try RuleCheck(
            schema, of: table, in: self, progress: progress
        ) { name in
            if let known = open[name] { return try known.open(progress: progress.part(0, 0)).table }
            let other = try self.table(named: name, orIn: folders)
            others.withLock { $0.append(other) }
            return other.table()
        }
    }
}

extension TableSchema {
    package init(readFrom file: FileLocation) throws {
        let input = try SourceInput(Origin(file), at: file, options: ReadOptions())
        try self.init(json: input.bytes.bytes(in: 0..<Self.largestFile + 1))
    }
}
