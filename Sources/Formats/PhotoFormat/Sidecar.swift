import Glibc
import RowanFiles
import RowanSupport
import Translation

/// An XMP file beside a photo.
struct Sidecar: Equatable, Sendable {
    private static let largestSize = 16 << 20

    let location: FileLocation
    /// Nil for one that is not there.
    var bytes: [UInt8]?

    init(at location: FileLocation) throws {
        self.location = location
        guard let status = location.status else { return }
        guard status.isRegular, status.st_size <= Self.largestSize else {
            throw DataError.refused(tr("%s is not a sidecar that Rowan can read", location.name))
        }
        bytes =
            status.st_size == 0
            ? nil
            : try FileSource(file: OpenFile(reading: location), knownSize: status.st_size).bytes(
                in: 0..<status.st_size)
    }

    /// In the order in which they count. Some programs add to the photo's name, and others replace its extension.
    static func locations(for photo: FileLocation, sharesStem: Bool) -> [FileLocation] {
        ([photo] + (sharesStem ? [] : [photo.folder.appending(stem(of: photo))])).flatMap {
            [$0.addingSuffix(".xmp"), $0.addingSuffix(".XMP")]
        }
    }

    static func stem(of photo: FileLocation) -> String {
        photo.name.split(separator: ".", omittingEmptySubsequences: false).dropLast().joined(
            separator: ".")
    }

    func write(as request: SaveRequest, removesLeftovers: Bool = false) throws {
        guard let bytes else { return try checkCall(location.withCString(unlink)) }
        var request = request
        request.destination = location
        request.expected = nil
        let file = try FileReplacement(request, removesLeftovers: removesLeftovers)
        try bytes.withUnsafeBytes(file.write)
        _ = try file.commit()
    }
}
