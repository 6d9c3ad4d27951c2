import RowanSupport
import Translation

/// The texts that cells refer to by number. They are parsed only as far as they are asked for, which for the first
/// rows is seldom far.
final class SharedStrings: XMLReader {
    private static let byteLimit = 1 << 30

    @exclusivity(unchecked) private var bytes = ByteSink()
    @exclusivity(unchecked) private var bounds: [UInt32] = [0]
    private var isInText = false
    /// A text may come with its pronunciation, which is no part of it.
    private var isInPronunciation = false
    private var hasMore = true

    override var repeatedElement: String? { "si" }

    /// It is valid until the next call.
    func text(at index: Int) throws -> UnsafeBufferPointer<UInt8> {
        while index + 1 >= bounds.count {
            guard hasMore else {
                throw DataError.damagedWorkbook(tr("a cell refers to a text that is not there"))
            }
            hasMore = try step()
        }
        return .init(rebasing: bytes.bytes[Int(bounds[index])..<Int(bounds[index + 1])])
    }

    override func start(_ name: XMLName, _ attributes: XMLAttributes) {
        if "t" ~= name {
            isInText = !isInPronunciation
        } else if "rPh" ~= name {
            isInPronunciation = true
        }
    }

    override func end(_ name: XMLName) throws {
        isInText = false
        if "rPh" ~= name { isInPronunciation = false }
        guard "si" ~= name else { return }
        let start = Int(bounds[bounds.count - 1])
        if case let text = UnsafeBufferPointer(rebasing: bytes.bytes[start...]),
            ExcelText.mayHaveEscapes(text)
        {
            let decoded = ExcelText.decoded(String(decoding: text, as: UTF8.self))
            bytes.count = start
            try decoded.withBytes(append)
        }
        guard bytes.count + 4 * bounds.count < Self.byteLimit else {
            throw DataError.expandsTooMuch
        }
        bounds.append(UInt32(bytes.count))
    }

    override func text(_ text: UnsafeBufferPointer<UInt8>) throws {
        if isInText { try append(text) }
    }

    private func append(_ text: UnsafeBufferPointer<UInt8>) throws {
        guard bytes.count - Int(bounds[bounds.count - 1]) < Self.tokenLimit else {
            throw DataError.expandsTooMuch
        }
        bytes.reserve(text.count)
        bytes.copy(text)
    }
}
