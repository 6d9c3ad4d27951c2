import RowanFiles
import RowanSupport
import Translation

/// One record of an .xls file, with the records that continue it.
struct BinaryRecord {
    enum Kind: Int {
        case formula = 0x06
        case end = 0x0A
        case dateSystem = 0x22
        case merges = 0xE5
        case password = 0x2F
        case font = 0x31
        case continuation = 0x3C
        case codePage = 0x42
        case sheet = 0x85
        case packedNumbers = 0xBD
        case richLabel = 0xD6
        case style = 0xE0
        case sharedTexts = 0xFC
        case sharedLabel = 0xFD
        case number = 0x203
        case label = 0x204
        case booleanOrError = 0x205
        case formulaText = 0x207
        case packedNumber = 0x27E
        case format = 0x41E
        case start = 0x809
    }

    /// Nil for one that says nothing of the cells' values.
    let kind: Kind?
    /// Where the next record starts.
    let end: Int
    private var pieces: ArraySlice<ArraySlice<UInt8>>

    init(at offset: Int, in stream: [UInt8]) throws {
        var offset = offset
        var found = [ArraySlice<UInt8>]()
        kind = Kind(rawValue: stream.number(at: offset, size: 2))
        repeat {
            let start = offset + 4
            offset = start + stream.number(at: offset + 2, size: 2)
            guard offset <= stream.count else { throw Self.damage }
            found.append(stream[start..<offset])
        } while stream.number(at: offset, size: 2) == Kind.continuation.rawValue
        end = offset
        pieces = found[...]
    }

    /// How many bytes are left before any continuation.
    var remainingCount: Int { pieces.first?.count ?? 0 }

    var isAtEnd: Bool { pieces.allSatisfy(\.isEmpty) }

    mutating func number(_ size: Int) throws -> Int { try take(size).number(at: 0, size: size) }

    mutating func bits() throws -> UInt64 { try UInt64(number(4)) | UInt64(number(4)) << 32 }

    @discardableResult
    mutating func take(_ count: Int) throws -> ArraySlice<UInt8> {
        var bytes: ArraySlice<UInt8> = []
        while bytes.count < count {
            guard let piece = pieces.first else { throw Self.damage }
            let some = piece.prefix(count - bytes.count)
            bytes = bytes.isEmpty ? some : bytes + some
            pieces[pieces.startIndex] = piece.dropFirst(some.count)
            if bytes.count < count { pieces.removeFirst() }
        }
        return bytes
    }

    /// A text after its length. The files of Excel 95 have an `encoding`, and later ones Unicode.
    mutating func text(lengthSize: Int, encoding: Transcoder?) throws -> String {
        let length = try number(lengthSize)
        if let encoding {
            return String(
                decoding: encoding.convert(Array(try take(length)), isLast: true).text,
                as: UTF8.self)
        }
        guard length > 0 || !isAtEnd else { return "" }
        var flags = try number(1)
        let trailingCount =
            try (flags & 8 == 0 ? 0 : 4 * number(2)) + (flags & 4 == 0 ? 0 : number(4))
        var units: [UInt16] = []
        while units.count < length {
            // Each continuation says anew how wide its characters are.
            if remainingCount == 0 { flags = try number(1) }
            let width = 1 + flags & 1
            let bytes = try take(min(length - units.count, max(remainingCount / width, 1)) * width)
            units += stride(from: 0, to: bytes.count, by: width).map {
                UInt16(bytes.number(at: $0, size: width))
            }
        }
        try take(trailingCount)
        return String(decoding: units, as: UTF16.self)
    }

    private static var damage: DataError { .damagedWorkbook(tr("a record is cut short")) }
}
