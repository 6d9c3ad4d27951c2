import RowanSupport
import Translation

/// Everything that Rowan knows about one kind of source. Code outside a format's own target works from this
/// description, and never asks which format it has.
package struct Format: Sendable {
    /// A `ReadOptions` value that the user can choose for sources of this format.
    package enum Setting: CaseIterable, Sendable {
        case delimiter, quote, encoding, header, skippedLines, footerLines
    }

    /// How edits reach the source. With all but `never` and `asCopy`, the format's readers are `RecordWriter`s.
    package enum Saving: Equatable, Sendable {
        case never
        /// The file is read as plain bytes, and a save replaces it with a spliced copy. Records keep their
        /// numbers when another program appends to it.
        case bySplicing
        /// The source is changed where it is, and one transaction can hold edits to several of its tables.
        case inTransaction
        /// The source is never changed. Save As exports the edited table, by default to a file with this extension.
        case asCopy(fileExtension: String)
        /// Each record is saved into the file that it came from. Save As exports the edited table.
        case inMembers
        /// Each record is saved to a file of its own, so other changes to the source are no conflict. The
        /// text tells the user why there is no Save As.
        case inSidecars(explanation: String)
    }

    /// As it is written in the middle of a sentence, such as "delimited text".
    package private(set) var name: String
    /// In lower case, without a dot. Only `recognizes` decides what a file is opened as.
    package let fileExtensions: [String]
    /// For a kind of server, how its addresses begin, and one that shows the user their form.
    package var addresses: (schemes: [String], example: String)?
    package let settings: Set<Setting>
    package private(set) var saving: Saving
    /// Whether its records are pictures, which are first shown as a gallery.
    package let isGallery: Bool
    /// For a format of containers, the one file that an input holds, if it holds no other. That is then opened in its place.
    package var unwrap: @Sendable (SourceInput) throws -> SourceInput? = { _ in nil }
    /// Starts what opening a file will need, while the program is busy with its own start.
    package let prepare: @Sendable () -> Void
    package let recognizes: @Sendable (SourceInput) throws -> Bool
    package let open: @Sendable (SourceInput) throws -> any RecordReader

    package init(
        name: String, fileExtensions: [String] = [], settings: Set<Setting> = [],
        saving: Saving = .never, isGallery: Bool = false,
        prepare: @escaping @Sendable () -> Void = {},
        recognizes: @escaping @Sendable (SourceInput) throws -> Bool,
        open: @escaping @Sendable (SourceInput) throws -> any RecordReader
    ) {
        self.name = name
        self.fileExtensions = fileExtensions
        self.settings = settings
        self.saving = saving
        self.isGallery = isGallery
        self.prepare = prepare
        self.recognizes = recognizes
        self.open = open
    }

    /// The format of a file that is inside a container, which is never changed.
    fileprivate func inside(_ container: Format) -> Format {
        var format = self
        format.name = container.name
        format.saving = .asCopy(fileExtension: copyExtension ?? "csv")
        return format
    }

    /// The extension that Save As suggests, if that is the only way to save.
    package var copyExtension: String? {
        if case .asCopy(let fileExtension) = saving { fileExtension } else { nil }
    }

    /// Why the source cannot be saved under another name, or nil if it can.
    package var saveAsObstacle: String? {
        switch saving {
        case _ where addresses != nil: tr("To copy a server's table into a file, use Export")
        case .never: tr("Rowan does not write %s. To convert the table, use Export", name)
        case .bySplicing, .inTransaction, .inMembers, .asCopy: nil
        case .inSidecars(let explanation): explanation
        }
    }
}

extension [Format] {
    package func open(_ input: SourceInput) throws -> (format: Format, reader: any RecordReader) {
        if let scheme = input.location.address?.scheme,
            !contains(where: { $0.addresses?.schemes.contains(scheme) == true })
        {
            throw DataError.unsupported(kind: tr("an address that begins with %s://", scheme))
        }
        guard let format = try first(where: { try $0.recognizes(input) }) else {
            throw DataError.unsupported(kind: tr("data of an unknown kind"))
        }
        guard let inner = try format.unwrap(input) else { return (format, try format.open(input)) }
        let opened = try filter { $0.name != format.name }.open(inner)
        return (opened.format.inside(format), opened.reader)
    }
}
