import RowanFiles
import RowanFormatKit
import Translation

extension Format {
    /// A folder whose files are one table. Each is read by one of the `others`.
    package static func folder(of others: [Format]) -> Format {
        Format(
            name: tr("a folder of tables"), settings: [.delimiter, .encoding], saving: .inMembers,
            recognizes: { $0.isFolder },
            open: {
                try CombinedReader(
                    MemberFile.all(in: $0), title: tr("Folder of tables"), options: $0.options,
                    formats: others)
            })
    }

    /// The same for a zip, tar or 7z archive, which is never changed. An archive of one table is that table.
    package static func archive(of others: [Format]) -> Format {
        var format = Format(
            name: tr("an archive"), settings: [.delimiter, .encoding],
            saving: .asCopy(fileExtension: "csv"),
            recognizes: { input in
                ArchivedFile.isArchive(head: input.head)
                    && !["[Content_Types].xml", "opendocument"].contains {
                        input.head.firstRange(of: $0.utf8) != nil
                    }
            },
            open: {
                try CombinedReader(
                    MemberFile.all(in: $0), title: tr("Archive of tables"), options: $0.options,
                    formats: others)
            })
        format.unwrap = { input in
            let files = try MemberFile.all(in: input)
            return files.count > 1
                ? nil
                : try SourceInput(files[0].origin(), at: files[0].location, options: input.options)
        }
        return format
    }
}
