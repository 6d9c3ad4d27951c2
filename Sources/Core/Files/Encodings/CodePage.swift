/// An encoding with one byte for each character.
package struct CodePage: TextDecoder, Equatable, Sendable {
    /// If so, delimited text is scanned as it is, and only the cells that are read are converted.
    let agreesWithASCII: Bool
    private let characters: [[UInt8]]

    /// Nil for any other kind of encoding.
    package init?(_ encoding: String) throws {
        let transcoder = try Transcoder(from: encoding)
        guard !(0...255).contains(where: transcoder.needsMore) else { return nil }
        let characters = (0...UInt8.max).map { transcoder.convert([$0], isLast: true).text }
        // A byte that gives no text shifts to another set of characters.
        guard !characters.contains(where: \.isEmpty) else { return nil }
        self.characters = characters
        agreesWithASCII = (0..<128).allSatisfy { characters[$0] == [UInt8($0)] }
    }

    package func convert(_ bytes: [UInt8], isLast: Bool, limit: Int) -> (text: [UInt8], used: Int) {
        var text: [UInt8] = []
        text.reserveCapacity(min(bytes.count, limit))
        for (used, byte) in bytes.enumerated() {
            guard text.count + characters[Int(byte)].count <= limit else { return (text, used) }
            append(byte, to: &text)
        }
        return (text, bytes.count)
    }

    /// Only for a code page that agrees with ASCII.
    package func decode(_ bytes: ArraySlice<UInt8>) -> [UInt8] {
        var text = [UInt8]()
        var rest = bytes
        text.reserveCapacity(bytes.count + bytes.count / 8)
        while let other = rest.firstIndex(where: { $0 >= 128 }) {
            text += rest[..<other]
            append(rest[other], to: &text)
            rest = rest[(other + 1)...]
        }
        text += rest
        return text
    }

    package func append(_ byte: UInt8, to text: inout [UInt8]) {
        if byte < 128, agreesWithASCII { text.append(byte) } else { text += characters[Int(byte)] }
    }
}
