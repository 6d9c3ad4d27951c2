import RowanCompare
import RowanEdits
import RowanFiles
import RowanFormatKit
import RowanSupport
import RowanTables
import Translation

/// How two files differ, table by table.
package struct FileComparison: Sendable {
    package struct Part: Sendable {
        package let tables: FileVersions.Tables
        package let options: Comparison.Options
        package let comparison: Comparison
        /// The text outside the table, if that differs.
        package fileprivate(set) var outside: (old: String, new: String)?
        package fileprivate(set) var warnings: [Finding]

        package var isSame: Bool { comparison.isSame && outside == nil }
    }

    package private(set) var parts: [Part] = []

    /// `key` and `ignored` are lists of columns. The key is for each table that has all of its columns, and a column is
    /// ignored wherever it is. It is an error if either fits no table.
    package init(
        _ versions: FileVersions, key: String?, ignored: String?,
        naming about: (FileLocation, () throws -> EditedTable) throws -> EditedTable
    ) throws {
        let all = try versions.tables()
        let pairs = try all.map { try $0.counted(naming: about) }
        let present = pairs.joined().filter { !$0.columns.isEmpty }
        let keyNames = try key.map { try $0.isEmpty ? [] : Self.references(in: $0, to: present) }
        let ignoredNames = try ignored.map { try Self.references(in: $0, to: present) } ?? []
        if let keyNames, !present.isEmpty,
            try present.allSatisfy({ try Self.places(of: keyNames, in: $0) == nil })
        {
            throw DataError.refused(
                tr("No table has all the columns of the key “%s”", key?.excerpt ?? ""))
        }
        for (tables, pair) in zip(all, pairs) {
            let columns = try Comparison.pairColumns(
                old: pair[0], new: pair[1], progress: WorkProgress())
            var options = Comparison.Options(
                key: try keyNames.flatMap { try Self.key($0, in: pair, paired: columns) })
            options.equality = CellEquality(between: tables.sources[0], and: tables.sources[1])
            for name in ignoredNames {
                // A number is that of a column in the old table, if that has one.
                let names = try pair.compactMap { table in
                    try Self.places(of: [name], in: table).map {
                        Comparison.name(at: $0[0], in: table)
                    }
                }
                options.ignored.formUnion(names.prefix(1))
            }
            let comparison = try Comparison(
                old: pair[0], new: pair[1], columns: columns, options: options,
                progress: WorkProgress())
            var part = Part(
                tables: tables, options: options, comparison: comparison,
                warnings: tables.warnings(among: all.count) + comparison.findings)
            try compareSurroundings(of: &part, isChosen: versions.isTableChosen)
            parts.append(part)
        }
    }

    /// Two formats put different things around a table, and the text around a chosen table may be the file's other tables.
    /// Neither makes the files differ.
    private func compareSurroundings(of part: inout Part, isChosen: Bool) throws {
        let sources = part.tables.sources.compactMap { $0 }
        guard sources.count == 2, case let texts = try part.tables.surroundings(),
            texts[0] != texts[1]
        else { return }
        let sharesText = sources.contains { $0.stored.capability((any TextSpanning).self) != nil }
        if part.options.equality == .value
            || isChosen && sharesText && sources.contains(where: { $0.status.tables.count > 1 })
        {
            part.warnings.append(
                Finding(.doubt, tr("The text outside the table differs too, and is not compared")))
        } else if !sharesText || parts.allSatisfy({ $0.outside == nil }) {
            part.outside = (texts[0], texts[1])
        }
    }

    /// Cuts a list into names or numbers of columns, each of which one of the tables has. A name may itself hold commas.
    private static func references(in list: String, to tables: [EditedTable]) throws -> [String] {
        let names = Set(tables.flatMap(\.columns).map(\.name))
        var pieces = list.split(separator: ",", omittingEmptySubsequences: false)[...]
        var found: [String] = []
        while !pieces.isEmpty {
            let length =
                (1...pieces.count).first {
                    names.contains(pieces.prefix($0).joined(separator: ","))
                } ?? 1
            let reference = pieces.prefix(length).joined(separator: ",")
            guard
                try tables.isEmpty
                    || tables.contains(where: { try places(of: [reference], in: $0) != nil })
            else { throw DataError.noSuchColumn(reference) }
            found.append(reference)
            pieces = pieces.dropFirst(length)
        }
        return found
    }

    /// Nil if the table lacks one of them.
    private static func places(of references: [String], in table: EditedTable) throws -> [Int]? {
        do {
            return try references.map(table.columns.index(of:))
        } catch DataError.noSuchColumn {
            return nil
        }
    }

    /// The names may be those of either table. Nil if neither has them all, or one has no columns.
    private static func key(
        _ names: [String], in pair: [EditedTable], paired columns: ColumnPairing
    ) throws -> [Int]? {
        guard pair.allSatisfy({ !$0.columns.isEmpty }) else { return nil }
        if let old = try places(of: names, in: pair[0]) { return old }
        return try places(of: names, in: pair[1])?.map { place in
            guard let old = columns.pairs.first(where: { $0.new == place })?.old else {
                throw DataError.refused(
                    tr(
                        "The key “%s” is not a column of both tables",
                        pair[1].columns[place].name.excerpt))
            }
            return old
        }
    }
}
