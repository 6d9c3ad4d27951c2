import RowanFiles
import RowanSupport
import RowanTables
import Translation

extension Export {
    /// Runs the export into a file, as the last method here does. A name that ends in `.gz` or the like is compressed.
    package func save(
        to destination: FileLocation, sparing source: FileLocation, consents: Set<SideEffect> = [],
        progress: WorkProgress = WorkProgress()
    ) throws -> [Finding] {
        var export = self
        export.ending = destination.ending
        return try Self.save(to: destination, sparing: source, consents: consents) { write in
            try Self.compressing(for: destination, to: write) {
                try export.run(progress: progress, write: $0)
            }
        }
    }

    /// Writes bytes that are at hand in the same way.
    package static func save(
        _ bytes: [UInt8], to destination: FileLocation, sparing source: FileLocation,
        consents: Set<SideEffect> = []
    ) throws {
        _ = try save(to: destination, sparing: source, consents: consents) { write in
            try compressing(for: destination, to: write) { write in
                try bytes.withUnsafeBufferPointer(write)
                return []
            }
        }
    }

    /// Writes a file wholly or not at all, and never over the `source` of the records.
    package static func save(
        to destination: FileLocation, sparing source: FileLocation, consents: Set<SideEffect> = [],
        _ produce: (@escaping Output) throws -> [Finding]
    ) throws -> [Finding] {
        guard !destination.isSameFile(as: source) else {
            throw DataError.refused(tr("An export cannot replace the file that it is made from"))
        }
        if let stream = try OpenFile.stream(at: destination) {
            return try produce { try stream.write(.init($0)) }
        }
        var request = SaveRequest(to: destination, isInPlace: false, expecting: nil)
        request.consents = consents
        let file = Locked(try FileReplacement(request))
        let warnings = try produce { bytes in try file.withLock { try $0.write(.init(bytes)) } }
        return try warnings + file.withLock { try $0.commit() }.warnings.map { Finding(.doubt, $0) }
    }

    private static func compressing(
        for destination: FileLocation, to write: @escaping Output,
        _ produce: (@escaping Output) throws -> [Finding]
    ) throws -> [Finding] {
        guard let compression = Compression(named: destination) else { return try produce(write) }
        let compressor = Locked(
            try compression.compressor { try write($0.assumingMemoryBound(to: UInt8.self)) })
        let warnings = try produce { bytes in
            if !bytes.isEmpty { try compressor.withLock { try $0.add(.init(bytes)) } }
        }
        try compressor.withLock { try $0.finish() }
        return warnings
    }
}
