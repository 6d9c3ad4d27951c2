import FileSupport
import Translation

extension Export {
    /// Writes bytes that are at hand, as the next method does.
    package static func save(
        _ bytes: [UInt8], to destination: FileLocation, sparing source: FileLocation
    ) throws {
        _ = try save(to: destination, sparing: source) { write in
            try bytes.withUnsafeBufferPointer(write)
            return []
        }
    }

    /// Writes a file wholly or not at all, and never over the `source` of the records.
    package static func save(
        to destination: FileLocation, sparing source: FileLocation,
        _ produce: (@escaping Output) throws -> [Warning]
    ) throws -> [Warning] {
        guard !destination.isSameFile(as: source) else {
            throw DataError.refused(tr("An export cannot replace the file that it is made from"))
        }
        if let stream = try OpenFile.stream(at: destination) {
            return try produce { try stream.write(.init($0)) }
        }
        let file = Accumulator(
            try FileReplacement(SaveRequest(to: destination, isInPlace: false, expecting: nil)))
        let warnings = try produce { try file.value.write(.init($0)) }
        return try warnings + file.value.commit().warnings.map { Warning(message: $0, row: nil) }
    }
}
