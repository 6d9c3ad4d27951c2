import RowanExecution
import RowanFormatKit
import RowanSupport
import RowanTables
import Translation

/// One of the files that make a table, with all its rows counted.
final class Member: Sendable {
    let file: MemberFile
    let source: TableSource
    /// Only its records.
    let table: any Table
    let columns: [Column]
    let hasHeader: Bool
    let delimiter: Character?
    let formats: (any CellFormatting)?

    /// `model` is an earlier file, which this one is likely to be written like.
    init(
        _ file: MemberFile, options: ReadOptions, formats: [Format], companions: Companions,
        like model: Member?
    ) throws {
        self.file = file
        /// Detecting a layout costs more than reading a small file, so the model's is tried first.
        func openLikeModel() throws -> TableSource? {
            guard let model, let lender = model.source.reader.capability((any LayoutLending).self),
                case let origin = try file.origin(),
                let reader = try lender.reader(
                    for: SourceInput(origin, at: file.location, options: options))
            else { return nil }
            let source = try TableSource(
                location: file.location, format: model.source.format, reader: reader,
                options: options, formats: formats, origin: origin, stamp: file.stamp,
                model: model.columns)
            try source.waitUntilCounted()
            return source.status.columns == model.source.status.columns ? source : nil
        }
        func open(hasHeader: Bool? = options.hasHeader) throws -> TableSource {
            var options = options
            options.hasHeader = hasHeader
            let origin = try file.origin()
            func makeSource() throws -> TableSource {
                let input = try SourceInput(origin, at: file.location, options: options)
                input.companions = companions
                let (format, reader) = try formats.open(input)
                var options = options
                // Only text has a decimal mark of its own. In JSON or a sheet, 1.234 is never a thousand.
                if reader.summary.delimiter == nil {
                    options.usualSpellings.removeAll { $0.type.isNumber }
                }

                return try TableSource(
                    location: file.location, format: format, reader: reader, options: options,
                    formats: formats, origin: origin,
                    stamp: file.stamp)
            }
            let source: TableSource
            do { source = try makeSource() } catch DataError.noSuchTable(_, among: []) {
                options.table = nil
                source = try makeSource()
            }
            try source.waitUntilCounted()
            return source
        }
        do {
            var source = try (try? openLikeModel()) ?? open()
            // A few rows may leave open whether the first is a header, and the other files then tell.
            if let model, options.hasHeader == nil, source.summary.isFreeForm,
                source.summary.hasHeader != model.hasHeader, !source.status.columns.isEmpty
            {
                let other = try open(hasHeader: model.hasHeader)
                let names = Set(model.columns.map(\.name.nameKey))
                let fits =
                    model.hasHeader
                    ? other.status.columns.contains { names.contains($0.name.nameKey) }
                    : other.status.columns.count == model.columns.count
                if fits { source = other }
            }
            self.source = source
        } catch let error as DataError where error != .cancelled {
            throw DataError.unreadableFile(file.path, reason: "\(error)")
        }
        table = source.status.nonRecords.isEmpty ? source.stored : source.table().onlyRecords
        columns = table.columns
        hasHeader = source.summary.hasHeader
        delimiter = source.summary.delimiter
        self.formats = source.stored.capability((any CellFormatting).self)
    }

    /// What is odd about the file. What its types leave in doubt is for the whole table to say.
    var findings: [Finding] {
        let status = source.status
        let first =
            source.options.table == nil && status.tables.count > 1 ? source.summary.table : nil
        return
            (status.fileWarnings.filter { $0.kind != .otherTables }
            + (first.map { [Finding(.firstTable, tr("Of its tables, only “%s” is taken", $0))] }
                ?? []))
            .map {
                Finding(
                    $0.kind == .layout ? .note : .doubt, $0.headline ?? $0.message, count: $0.count)
            }
    }
}
