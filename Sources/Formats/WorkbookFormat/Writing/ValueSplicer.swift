import RowanFiles
import RowanSupport

/// Puts into a new worksheet what libxlsxwriter cannot write: an error, and the seventeenth digit of a number.
final class ValueSplicer: WorksheetReader {
    struct Correction {
        let address: CellAddress
        let value: Value
    }

    enum Value {
        case number(Double)
        indirect case error(String)
    }

    private let splicer: PartSplicer
    private var rest: ArraySlice<Correction>
    private var startTag = 0..<0

    /// The corrections come row by row.
    static func applying(_ corrections: [Correction], to part: String, in archive: ZipArchive)
        throws -> FileSource
    {
        let reader = try ValueSplicer(part, in: archive, corrections: corrections)
        try reader.readToEnd()
        return try reader.splicer.finish()
    }

    private init(_ part: String, in archive: ZipArchive, corrections: [Correction]) throws {
        splicer = try PartSplicer(part, in: archive)
        rest = corrections[...]
        try super.init(part, in: archive)
    }

    override func start(_ name: XMLName, _ attributes: XMLAttributes) throws {
        try super.start(name, attributes)
        if "c" ~= name { startTag = tagRange }
    }

    override func didRead(_ cell: Cell) throws {
        guard rest.first?.address == cell.address else { return }
        try splicer.skip(startTag.lowerBound..<tagRange.upperBound)
        let (type, text): (String?, String) =
            switch rest.removeFirst().value {
            case .number(let number): (nil, number.shortestText)
            case .error(let name): ("e", name)
            }
        splicer.put(XMLText.tag(try splicer.bytes(in: startTag), setting: ["t": type]))
        splicer.sink.append("<v>", text, "</v></c>")
    }
}
