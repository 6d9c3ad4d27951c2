import RowanFiles
import RowanSupport

/// What a format is given to recognise and open. It does the work that formats share only once.
package final class SourceInput {
    private static let headSize = 4096

    package let location: FileLocation
    package let options: ReadOptions
    /// The content, decompressed if it is compressed. A folder has none.
    package let bytes: any ByteSource
    /// The first few kilobytes of `bytes`.
    package let head: [UInt8]
    package let isFolder: Bool
    /// Whether a library could open the content by its path, which a pipe and a compressed file rule out.
    package let isPlainFile: Bool
    /// Set if it is one of several files that make a table.
    package var companions: Companions?
    private var decodedText: ScannableText?

    package init(_ origin: Origin, at location: FileLocation, options: ReadOptions) throws {
        self.location = location
        self.options = options
        let stored: (any ByteSource)? =
            switch origin {
            case .folder: nil
            case .server: MemorySource(bytes: [])
            case .file(let file, _): file
            case .stream(let stream): stream
            }
        let raw = stored ?? MemorySource(bytes: [])
        let compression = try Compression(of: raw)
        bytes = try compression?.decompressing(raw) ?? raw
        head = try bytes.bytes(in: 0..<Self.headSize)
        isFolder = stored == nil
        isPlainFile = origin.file != nil && compression == nil
    }

    /// In lower case, and without any `.gz`.
    package var fileExtension: String {
        options.assumedExtension
            ?? location.ending
    }

    /// The content as text. Throws an error that names what it is if it is plainly something else.
    package func text() throws -> ScannableText {
        if let decodedText { return decodedText }
        if let kind = ForeignContent.kind(ofBytes: head) { throw DataError.unsupported(kind: kind) }
        let text = try ScannableText(
            bytes, encoding: TextEncoding(of: bytes, chosen: options.encoding))
        // With a delimiter given, the user has said that this is a table.
        if options.delimiter == nil {
            let start = try text.source.bytes(in: text.start..<Self.headSize)
            if let kind = ForeignContent.kind(ofControls: start) {
                throw DataError.notText(kind: kind)
            }
            if let kind = ForeignContent.kind(ofText: start) {
                throw DataError.unsupported(kind: kind)
            }
        }
        decodedText = text
        return text
    }
}
