import RowanCompare
import RowanEdits
import RowanExecution
import RowanExport
import RowanFiles
import RowanFormatKit
import RowanSupport
import RowanTables
import Translation

/// A merge of three versions of one file, and how it is written.
package struct FileMerge: Sendable {
    package private(set) var merge: Merge
    package private(set) var warnings: [Finding]
    /// How the result is written, as in a `SaveRequest`.
    package var format: SaveRequest.FormatChoice = .own
    package var consents: Set<SideEffect> = [.changesValueType]
    private let ours: TableSource
    /// Set if the result is their file as it is, because neither of the others has anything.
    private var wholeFile: TableSource?

    /// The versions are the base, ours and theirs. Of several tables, the one that they have changed is merged.
    package init(
        _ versions: FileVersions, key: String?,
        naming about: (FileLocation, () throws -> EditedTable) throws -> EditedTable
    ) throws {
        let all = try versions.tables()
        let changed =
            try all.count == 1 ? all : all.filter { try Self.hasTheirChanges($0, naming: about) }
        guard changed.count <= 1 else {
            throw DataError.refused(
                tr(
                    "They have changed several tables: %s. Merge each in turn, with --table",
                    changed.compactMap(\.name).joined(separator: ", ")))
        }
        let tables = changed.first ?? all.first { $0.sources[1] != nil } ?? all[0]
        let rules = MergeRules(
            base: tables.sources[0], ours: tables.sources[1], theirs: tables.sources[2])
        let counted = try tables.counted(naming: about).map(rules.prepared)
        let isNew = tables.name == nil && counted[0].columns.isEmpty && counted[1].columns.isEmpty
        guard let ours = tables.sources[1] ?? (isNew ? tables.sources[2] : nil),
            tables.sources[2] != nil || tables.name == nil
        else {
            throw DataError.refused(
                tables.name.map {
                    tr("The table “%s” was added or deleted, which Rowan cannot merge", $0.excerpt)
                } ?? tr("Ours has deleted the file, so there is nothing to merge into"))
        }
        self.ours = ours
        wholeFile = isNew ? tables.sources[2] : nil
        let dispute = try Self.dispute(
            in: tables, counted: counted, rules: rules, isUnmarked: versions.hasUnmarkedDispute)
        merge = try Merge(
            base: dispute?.agreed ?? counted[0], ours: counted[1],
            theirs: isNew ? counted[1] : counted[2],
            key: isNew ? nil : key, rules: rules, dispute: dispute, progress: WorkProgress())
        warnings = tables.warnings(among: all.count) + merge.findings + tables.formChangesLeftOut
        var seen = Set<[String]>()
        for outside in try all.map({ try $0.surroundings() })
        where !isNew && seen.insert(outside).inserted {
            guard outside[2] != outside[1],
                outside[2] != outside[0]
                    || outside.dropFirst(3).contains(where: { $0 != outside[0] })
            else { continue }
            merge.addConflict(outsideTable: outside[1], theirs: outside[2], base: outside[0])
        }
        let headers = counted.map {
            $0.schema.hasHeader ? $0.columns.map(\.name).joined(separator: ", ") : ""
        }
        if counted.allSatisfy({ !$0.columns.isEmpty }), headers[2].isEmpty != headers[0].isEmpty,
            headers[2].isEmpty != headers[1].isEmpty
        {
            merge.addConflict(outsideTable: headers[1], theirs: headers[2], base: headers[0])
        }
        if counted[2].stored.capability((any FormulaKeeping).self) != nil {
            warnings.append(
                Finding(
                    .doubt,
                    tr("Only the cells' values are merged, and not their formulas or formatting")))
        }
    }

    /// Whether their table is neither the base's nor ours.
    private static func hasTheirChanges(
        _ tables: FileVersions.Tables,
        naming about: (FileLocation, () throws -> EditedTable) throws -> EditedTable
    ) throws -> Bool {
        let rules = MergeRules(
            base: tables.sources[0], ours: tables.sources[1], theirs: tables.sources[2])
        let bases = tables.sources.indices.filter { $0 != 1 && $0 != 2 }
        // A view's rows follow from those of the tables.
        let views = try tables.sources.map {
            try $0?.stored.capability((any ViewDefining).self)?.viewDefinition()
        }
        if views[1] != nil, views[2] != nil {
            guard views[2] != views[1], bases.contains(where: { views[$0] != views[2] }) else {
                return false
            }
            throw DataError.refused(
                tr(
                    "They have changed the view “%s”, which Rowan cannot merge",
                    tables.name?.excerpt ?? ""))
        }
        let counted = try tables.counted(naming: about).map(rules.prepared)
        func differs(from index: Int, by equality: CellEquality) throws -> Bool {
            let found = try Comparison(
                old: counted[index], new: counted[2], options: .init(merging: equality, key: []),
                progress: WorkProgress())
            guard found.isSame, !rules.ordersRows || !found.changesLayout else { return true }
            guard let old = Formulas(of: counted[index]), let new = Formulas(of: counted[2]) else {
                return false
            }
            return !old.areSame(as: new)
        }
        return try bases.contains { try differs(from: $0, by: rules.theirs) }
            && differs(from: 1, by: rules.betweenSides)
    }

    /// Nil unless the base has two versions. No record stands for a dispute about columns or order, so the sides have to
    /// have settled that alike.
    private static func dispute(
        in tables: FileVersions.Tables, counted: [EditedTable], rules: MergeRules, isUnmarked: Bool
    )
        throws -> DisputedBase?
    {
        guard counted.count > 3 else { return nil }
        let dispute = try DisputedBase(
            counted[0], counted[3], equality: rules.theirs, progress: WorkProgress())
        guard isUnmarked || dispute.isAboutLayout else { return dispute }
        let sides = try Comparison(
            old: counted[1], new: counted[2], options: .init(merging: rules.betweenSides, key: nil),
            progress: WorkProgress())
        let outside = try tables.surroundings()
        guard !sides.changesLayout, outside[1] == outside[2] else {
            throw DataError.refused(
                tr(
                    "The base has a conflict about its columns, its order or the text around it, and ours and theirs differ in those. Merge them by hand"
                ))
        }
        return dispute
    }

    /// Whether conflicts can be written between markers.
    package var canMarkConflicts: Bool { ours.summary.hasLines }

    /// Whether the result is exported in another format than ours, which has no place for markers.
    package func isConverted(for destination: FileLocation) throws -> Bool {
        try (wholeFile ?? ours).isConverted(by: request(to: destination))
    }

    /// `theirs` are the conflicts that are settled for theirs. With nil, all are written between markers. Returns
    /// what the user should be told.
    package func save(taking theirs: [Int]?, to destination: FileLocation, progress: WorkProgress)
        throws -> [Finding]
    {
        guard ours.remote == nil else {
            throw DataError.refused(
                tr("A merge does not write to a server. Export ours to a file, and merge into that")
            )
        }
        var request = request(to: destination)
        if let wholeFile, try wholeFile.isConverted(by: request) {
            return try wholeFile.save(Edits(), request, progress: progress).warnings
        }
        if let bytes = wholeFile?.origin?.file {
            return try Export.save(to: destination, sparing: .untitled, consents: consents) {
                write in
                try bytes.copy(to: write)
                return []
            }
        }
        // Their rows must not get quotes that only our first row happens to have.
        request.modelRowCount = 100
        let outcome: Transfer.Outcome
        if let theirs {
            outcome = try merge.outcome(taking: theirs, progress: progress.part(0, 0.2))
        } else {
            (outcome, request.extraLines) = try merge.marked(progress: progress.part(0, 0.2))
        }
        var edits = Edits()
        edits.apply(outcome.edits)
        var changes = TableChanges(ours, edits: edits, since: Edits())
        changes.notations = outcome.notations
        guard !request.isInPlace || !edits.isEmpty || !request.extraLines.isEmpty else { return [] }
        let warnings = try TableSource.save([changes], request, progress: progress.rest)[0].warnings
        // A file with markers is bound to look unlike a table.
        return request.extraLines.isEmpty ? warnings : []
    }

    private func request(to destination: FileLocation) -> SaveRequest {
        let isInPlace = destination.isSameFile(as: ours.location) && ours.stamp != nil
        var request = SaveRequest(
            to: destination, isInPlace: isInPlace, expecting: isInPlace ? ours.stamp : nil)
        request.consents = consents
        request.format = format
        return request
    }
}

extension FileVersions.Tables {
    /// Their changes to how the file is written, which a merge does not take because it keeps our bytes.
    fileprivate var formChangesLeftOut: [Finding] {
        let summaries = sources.prefix(3).compactMap { $0?.summary }
        guard summaries.count == 3 else { return [] }
        let delimiters = summaries.compactMap(\.delimiter).map {
            $0 == "\t" ? tr("tabs") : "“\($0)”"
        }
        return [delimiters, summaries.map(\.encoding)].compactMap { forms in
            guard forms.count == 3, forms[2] != forms[0], forms[2] != forms[1] else { return nil }
            return Finding(
                .doubt,
                tr(
                    "They have converted the file to %s. That is not merged, and the result keeps %s",
                    forms[2], forms[1]))
        }
    }
}
