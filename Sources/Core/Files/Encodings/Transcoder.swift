import Glibc

/// Converts text to UTF-8 with iconv.
package final class Transcoder: TextDecoder {
    private static let placeholder = Array("\u{FFFD}".utf8)

    private let converter: Converter
    /// For questions that must not disturb the state of `converter`.
    private let probe: Converter
    private let unitSize: Int

    package init(from encoding: String) throws {
        converter = try Converter(from: encoding, to: "UTF-8")
        probe = try Converter(from: encoding, to: "UTF-8")
        unitSize = encoding.hasPrefix("UTF-16") ? 2 : encoding.hasPrefix("UTF-32") ? 4 : 1
    }

    package func convert(_ bytes: [UInt8], isLast: Bool, limit: Int = .max) -> (
        text: [UInt8], used: Int
    ) {
        var text = [UInt8]()
        var used = 0
        while used < bytes.count {
            let start = used
            let step = converter.convert(bytes[start...], into: &text, limit: limit)
            used += step.used
            if step.failure == EINVAL && !isLast || step.failure == E2BIG && limit != .max { break }
            guard step.failure == EILSEQ || step.failure == EINVAL else { continue }
            let overshoot = overshoot(in: bytes[start..<used])
            used -= overshoot
            guard text.count + Self.placeholder.count <= limit else { break }
            text += Self.placeholder
            used = min(used + max(unitSize, overshoot), bytes.count)
        }
        if isLast { converter.flush(into: &text, limit: limit) }
        return (text, used)
    }

    /// Whether `byte` starts a longer character.
    func needsMore(after byte: UInt8) -> Bool {
        tryAlone([byte]).failure == EINVAL
    }

    /// iconv should stop before an invalid character. For some, such as CP949's A2 E8, it stops after.
    private func overshoot(in used: ArraySlice<UInt8>) -> Int {
        guard unitSize == 1, used.count >= 2 else { return 0 }
        return tryAlone(used.suffix(2)) == (2, EILSEQ) ? 2 : 0
    }

    private func tryAlone(_ bytes: ArraySlice<UInt8>) -> (used: Int, failure: Int32) {
        var text: [UInt8] = []
        defer { probe.flush(into: &text) }
        return probe.convert(bytes, into: &text)
    }
}
