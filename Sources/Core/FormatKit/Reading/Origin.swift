import RowanFiles
import RowanSupport
import Translation

/// The folder, file, stream or server that a source was opened from.
package enum Origin: Sendable {
    case folder(FileLocation)
    case file(OriginalFile, FileLocation)
    /// What came through a pipe, which cannot be opened a second time.
    case stream(any ByteSource)
    /// Its format reads it, by its address.
    case server

    package init(_ location: FileLocation) throws {
        guard location.address == nil else {
            self = .server
            return
        }
        let file = try OpenFile(reading: location)
        switch try file.kind() {
        case .folder: self = .folder(location)
        case .regular:
            let source = try OriginalFile(file)
            self = location.isStandardInput ? .stream(source) : .file(source, location)
        case .device where !location.isStandardInput:
            throw DataError.unsupported(kind: tr("a device"))
        case .pipe, .device:
            let source = try SpooledSource(PipeStream(file))
            let isEmptyFile =
                try !location.isStandardInput && file.status().isRegular
                && source.size(upTo: 1) == 0
            self = isEmptyFile ? .file(try OriginalFile(file), location) : .stream(source)
        }
    }

    package var file: OriginalFile? {
        if case .file(let file, _) = self { file } else { nil }
    }

    package var isStream: Bool {
        if case .stream = self { true } else { false }
    }
}
