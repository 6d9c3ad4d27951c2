import RowanFiles

/// The files of a folder that differ only in their extensions. A sidecar with no extension of a photo in its
/// name, such as `IMG_1.xmp`, could belong to any of them.
struct Namesakes: Sendable {
    /// Programs keep such a sidecar for these, because they do not write into the file itself.
    private static let rawExtensions: Set<Substring> = [
        "3fr", "arw", "cr2", "cr3", "crw", "dng", "erf", "iiq", "kdc", "mef", "mos", "mrw", "nef",
        "nrw", "orf",
        "pef", "raf", "raw", "rw2", "rwl", "sr2", "srf", "srw", "x3f",
    ]

    /// The extensions that occur with each file name's stem, which is in lower case.
    private var extensions: [String: [Substring]] = [:]

    init(among names: [FileLocation]) {
        for name in names {
            let ending = name.name.lowercased().split(separator: ".").last ?? ""
            if ending != "xmp" {
                extensions[Sidecar.stem(of: name).lowercased(), default: []].append(ending)
            }
        }
    }

    /// Whether any other file has the photo's stem, so that writing to their sidecar would rate that too.
    func hasAny(_ photo: FileLocation) -> Bool {
        extensions[Sidecar.stem(of: photo).lowercased(), default: []].count > 1
    }

    /// Whether a raw file has the photo's stem, so that their sidecar says nothing of the photo.
    func hasRaw(_ photo: FileLocation) -> Bool {
        extensions[Sidecar.stem(of: photo).lowercased(), default: []].contains(
            where: Self.rawExtensions.contains)
    }
}
