import FileSupport
import FormatSupport
import QueryEngine
import TableCore
import TableEditing
import Translation

/// A merge of three versions of one file, and how it is written.
package struct FileMerge: Sendable {
    package private(set) var merge: Merge
    package private(set) var warnings: [String]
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
            try all.count == 1
            ? all
            : all.filter { tables in
                let counted = try tables.counted(naming: about)
                return try [0, 1].allSatisfy {
                    try !Comparison(old: counted[$0], new: counted[2], progress: WorkProgress())
                        .isSame
                }
            }
        guard changed.count <= 1 else {
            throw DataError.refused(
                tr(
                    "They have changed several tables: %s. Merge each in turn, with --table",
                    changed.compactMap(\.name).joined(separator: ", ")))
        }
        let tables = changed.first ?? all.first { $0.sources[1] != nil } ?? all[0]
        let counted = try tables.counted(naming: about)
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
        merge = try Merge(
            base: counted[0], ours: counted[1], theirs: isNew ? counted[1] : counted[2],
            key: isNew ? nil : key, progress: WorkProgress())
        warnings = tables.warnings(among: all.count) + merge.notes
        let outside = try tables.surroundings()
        if !isNew, outside[2] != outside[0], outside[2] != outside[1] {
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
                tr("Only the cells' values are merged, and not their formulas or formatting"))
        }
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
        throws -> [String]
    {
        guard ours.remote == nil else {
            throw DataError.refused(
                tr("A merge does not write to a server. Export ours to a file, and merge into that")
            )
        }
        var request = request(to: destination)
        if let wholeFile, try wholeFile.isConverted(by: request) {
            return try wholeFile.save(Edits(), request, progress: progress).warnings.map(\.message)
        }
        if let bytes = wholeFile?.origin?.file {
            return try Export.save(to: destination, sparing: .untitled, consents: consents) {
                write in
                try bytes.copy(to: write)
                return []
            }.map(\.message)
        }
        // Their rows must not get quotes that only our first row happens to have.
        request.modelRowCount = 100
        var edits = Edits()
        if let theirs {
            edits.apply(try merge.command(taking: theirs, progress: progress.part(0, 0.2)).edits)
        } else {
            (edits, request.extraLines) = try merge.marked(progress: progress.part(0, 0.2))
        }
        guard !request.isInPlace || !edits.isEmpty || !request.extraLines.isEmpty else { return [] }
        let warnings = try ours.save(edits, request, progress: progress.rest).warnings.map(
            \.message)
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
