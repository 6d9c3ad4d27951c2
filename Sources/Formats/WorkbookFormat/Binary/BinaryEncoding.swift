import RowanFiles
import RowanSupport
import Translation

/// How the texts in a file of Excel 95 are encoded: as the user says, as the file says, or else as their fonts tell.
struct BinaryEncoding {
    /// By Windows' numbers for the character sets of fonts. The Western one says nothing, since it is the default.
    private static let codePages = [
        128: 932, 129: 949, 130: 1361, 134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258,
        177: 1255, 178: 1256,
        186: 1257, 204: 1251, 222: 874, 238: 1250,
    ]
    private static let names = [
        10_000: "MACINTOSH", 32_768: "MACINTOSH", 32_769: "CP1252", 367: "CP1252",
    ]

    private var stated: Transcoder?
    private let western: Transcoder
    /// The code page of each font that tells one.
    private var fonts: [Int?] = []
    private var transcoders: [Int: Transcoder] = [:]
    private var firstTold: Transcoder?

    init(chosen: String?) throws {
        stated = try chosen.map(Transcoder.init)
        western = try Transcoder(from: "CP1252")
    }

    mutating func state(codePage: Int) throws {
        stated = try stated ?? Self.transcoder(for: codePage)
    }

    mutating func addFont(characterSet: Int) throws {
        // No font has the number 4.
        if fonts.count == 4 { fonts.append(nil) }
        fonts.append(Self.codePages[characterSet])
        guard stated == nil, let codePage = Self.codePages[characterSet],
            transcoders[codePage] == nil
        else { return }
        transcoders[codePage] = try Self.transcoder(for: codePage)
        firstTold = firstTold ?? transcoders[codePage]
    }

    /// A text that has no font, or one that tells nothing, goes by the first that does.
    func transcoder(forFont font: Int = 0) -> Transcoder {
        stated ?? (fonts.dropFirst(font).first ?? nil).flatMap { transcoders[$0] } ?? firstTold
            ?? western
    }

    private static func transcoder(for codePage: Int) throws -> Transcoder {
        guard let transcoder = try? Transcoder(from: names[codePage] ?? "CP\(codePage)") else {
            throw DataError.unsupported(
                kind: tr("a workbook of Excel 95 in code page %s", codePage))
        }
        return transcoder
    }
}
