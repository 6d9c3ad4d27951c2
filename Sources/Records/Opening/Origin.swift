import Translation

/// Where a document's records come from. It picks the format, by content.
enum Origin: Sendable {
    case folder(FileLocation)
    case file(OriginalFile, FileLocation)
    /// What came through a pipe, which cannot be opened a second time.
    case stream(any ByteSource)

    init(_ location: FileLocation) throws {
        let file = try OpenFile(reading: location)
        switch try file.kind() {
        case .folder: self = .folder(location)
        case .regular:
            let source = try OriginalFile(file)
            self = location.isStandardInput ? .stream(source) : .file(source, location)
        case .device where !location.isStandardInput:
            throw RecordsError.unsupported(kind: tr("a device"))
        case .pipe, .device:
            let source = try SpooledSource(PipeStream(file))
            let isEmptyFile =
                try !location.isStandardInput && file.status().isRegular
                && source.size(upTo: 1) == 0
            self = isEmptyFile ? .file(try OriginalFile(file), location) : .stream(source)
        }
    }

    var file: OriginalFile? {
        if case .file(let file, _) = self { file } else { nil }
    }

    var isStream: Bool {
        if case .stream = self { true } else { false }
    }

    func isCompressed() throws -> Bool { try file.flatMap(Self.signature) == .gzip }

    func makeReader(named name: String, options: ReadOptions) throws -> any RecordReader {
        switch self {
        case .folder(let location):
            return try PhotoFolderReader(location)
        case .file(let source, let location) where try Self.signature(of: source) == .sqlite:
            return try SQLiteReader(location, options: options)
        case .file(let source as any ByteSource, _), .stream(let source):
            let isCompressed = try Self.signature(of: source) == .gzip
            let parts = name.lowercased().split(separator: ".").dropFirst().filter { $0 != "gz" }
            return try Self.textReader(
                for: isCompressed ? SpooledSource(GzipStream(source)) : source,
                fileExtension: String(parts.last ?? ""), options: options)
        }
    }

    private static func signature(of source: any ByteSource) throws -> Signature? {
        Signature(of: try source.bytes(in: 0..<Signature.headSize))
    }

    private static func textReader(
        for source: any ByteSource, fileExtension: String, options: ReadOptions
    ) throws -> any RecordReader {
        switch try signature(of: source) {
        case .unsupported(let kind): throw RecordsError.unsupported(kind: kind)
        case .sqlite:
            throw RecordsError.unsupported(
                kind: tr("an SQLite database that is compressed or piped"))
        case .gzip: throw RecordsError.unsupported(kind: tr("data that is compressed twice"))
        case nil: break
        }
        let encoding = try EncodingDetector.encoding(of: source, chosen: options.encoding)
        var text = try ScannableText(source, encoding: encoding)
        // With a delimiter given, the user has said what this is.
        if options.delimiter == nil {
            if let kind = Signature.kind(
                ofText: try text.source.bytes(in: text.start..<Signature.headSize))
            {
                throw RecordsError.unsupported(kind: kind)
            }
            if let form = try JSONForm(of: text, fileExtension: fileExtension) {
                if text.codePage != nil {
                    text = try ScannableText(source, encoding: encoding, allowsCodePage: false)
                }
                return try JSONReader(text, form: form, options: options)
            }
        }
        return DelimitedReader(
            text,
            layout: try LayoutDetector.layout(
                of: text, fileExtension: fileExtension, options: options))
    }
}
