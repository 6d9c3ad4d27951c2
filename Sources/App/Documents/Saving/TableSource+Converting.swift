import RowanExecution
import RowanExport
import RowanFiles
import RowanFormatKit
import RowanSupport
import Translation

extension ExportStyle {
    private static let otherEndings = ["ndjson": "jsonl", "tab": "tsv", "markdown": "md"]
    /// Kinds of file that Rowan neither reads nor writes, and that no program would open with CSV in them.
    private static let foreignEndings = ["html", "htm", "xml", "pdf", "zip"]

    /// The style that `--to` calls so.
    package static func identified(as identifier: String) -> ExportStyle? {
        all.first { $0.identifier == identifier }
    }

    /// The style that a file's name stands for. Nil if the name says nothing, as with `.txt`. Throws if it stands for
    /// a kind of file that Rowan cannot make.
    package static func named(by file: FileLocation) throws -> ExportStyle? {
        if let style = withEnding(file.ending) { return style }
        let known = foreignEndings + [Format].builtIn.flatMap(\.fileExtensions)
        guard known.contains(file.ending) else { return nil }
        throw DataError.refused(
            tr(
                "Rowan does not write new .%s files. Choose a name that ends in one of %s",
                file.ending, all.map { "." + $0.fileExtension }.joined(separator: ", ")))
    }

    fileprivate static func withEnding(_ ending: String) -> ExportStyle? {
        all.first { $0.fileExtension == otherEndings[ending] ?? ending }
    }
}

extension TableSource {
    /// The style in which a save exports the edited table. Nil if it writes the source's own format, and so keeps all
    /// that was not edited.
    package func conversion(for request: SaveRequest) throws -> ExportStyle? {
        let destination = request.destination
        if format.saving == .inMembers, !request.isInPlace {
            return try copyStyle(for: request, usual: "csv")
        }
        if let usual = format.copyExtension { return try copyStyle(for: request, usual: usual) }
        let isOwnFile = request.isInPlace || destination.isSameFile(as: location)
        let wanted: ExportStyle?
        switch request.format {
        case .own: return nil
        case .identified(let identifier): wanted = .identified(as: identifier)
        case .byName: wanted = isOwnFile || suits(destination) ? nil : try .named(by: destination)
        }
        if let wanted, !isOwn(wanted) {
            guard isOwnFile else { return wanted }
            throw DataError.refused(
                tr("A file keeps its format. To convert it to %s, name another", wanted.title))
        }
        guard Compression(named: destination) != nil, !isOwnFile,
            reader.capability((any TextReading).self) == nil
        else { return nil }
        throw DataError.refused(tr("Rowan does not compress %s. Choose another name", format.name))
    }

    /// Whether the request asks outright for another format than the source's.
    func isConverted(by request: SaveRequest) throws -> Bool {
        guard format.copyExtension != nil else { return try conversion(for: request) != nil }
        switch request.format {
        case .own: return false
        case .identified(let identifier): return identifier != summary.identifier
        case .byName:
            return !request.isInPlace
                && ExportStyle.withEnding(request.destination.ending).map(isOwn) == false
        }
    }

    private func isOwn(_ style: ExportStyle) -> Bool {
        style.identifier == summary.identifier
            || style.writer != nil && format.fileExtensions.contains(style.fileExtension)
    }

    /// Whether a name is one for this file as it is. A `.csv` file with tabs in it may be copied to another such.
    private func suits(_ name: FileLocation) -> Bool {
        let isExported = ExportStyle.withEnding(name.ending) != nil
        let isOfFormat = format.fileExtensions.contains(name.ending)
        return name.ending == location.ending
            ? isOfFormat || !isExported : isOfFormat && !isExported
    }

    /// For a format that Rowan does not change. A name with no ending gets the `usual` one's style.
    private func copyStyle(for request: SaveRequest, usual: String) throws -> ExportStyle {
        guard !request.isInPlace, !request.destination.isSameFile(as: location) else {
            throw DataError.refused(
                tr(
                    "Rowan does not change %s. Save the edits under another name, such as one that ends in .%s",
                    format.name, usual))
        }
        if case .identified(let identifier) = request.format,
            let style = ExportStyle.identified(as: identifier)
        {
            return style
        }
        let ending = request.destination.ending
        guard let style = ExportStyle.withEnding(ending.isEmpty ? usual : ending) else {
            throw DataError.refused(
                tr(
                    "Rowan does not write .%s files. Choose a name that ends in .%s",
                    ending.excerpt, usual))
        }
        return style
    }
}
