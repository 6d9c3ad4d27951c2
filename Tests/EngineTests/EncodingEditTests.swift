import Foundation
import TestSupport
import Testing

/// Random edits in every encoding that the system has. Each is saved rightly or refused by name.
struct EncodingEditTests {
    private static let words = [
        "שלום", "Việt", "привет", "日本語", "한국", "ελιά", "café", "ไทย", "سلام", "plain",
    ]

    /// One name for each converter. Names are taken to be for the same one if they encode a sample alike.
    private static func encodings() throws -> [String] {
        let sample =
            String(String.UnicodeScalarView((0x20..<0xE80).compactMap(Unicode.Scalar.init)))
            + words.joined()
        var seen = Set<[UInt8]?>()
        return try Program(["iconv", "-l"]).output.split(whereSeparator: \.isWhitespace)
            .map { String($0.prefix { $0 != "/" }) }
            .filter { seen.insert(encode(sample, as: $0, skipsMissing: true)).inserted }
    }

    private static func encode(_ text: String, as name: String, skipsMissing: Bool = false)
        -> [UInt8]?
    {
        guard let converter = iconv_open(name + (skipsMissing ? "//IGNORE" : ""), "UTF-8"),
            Int(bitPattern: converter) != -1
        else { return nil }
        defer { iconv_close(converter) }
        var input = Array(text.utf8CString.dropLast())
        var output = [CChar](repeating: 0, count: 8 * text.utf8.count + 16)
        var left = input.count
        var room = output.count
        let changed = input.withUnsafeMutableBufferPointer { input in
            output.withUnsafeMutableBufferPointer { output in
                var from = input.baseAddress
                var to = output.baseAddress
                return iconv(converter, &from, &left, &to, &room)
                    | iconv(converter, nil, nil, &to, &room)
            }
        }
        return changed == 0 || skipsMissing
            ? output.dropLast(room).map(UInt8.init(bitPattern:)) : nil
    }

    private static func text(of rows: [[String]], isJSON: Bool) -> String {
        isJSON
            ? "[" + rows.map { #"{"n":"\#($0[0])","t":"\#($0[1])"}"# }.joined(separator: ",\n")
                + "]\n"
            : "n,t\n" + rows.map { $0.joined(separator: ",") + "\n" }.joined()
    }

    /// Returns whether the encoding was accepted for saving.
    private func edit(in name: String, rowCount: Int, isJSON: Bool, seed: Int) throws -> Bool {
        var random = SeededRandom(seed: seed)
        let words = Self.words.filter { Self.encode($0, as: name) != nil }
        guard !words.isEmpty else { return false }
        var rows = (0..<rowCount).map { ["r\($0)", random.pick(words)] }
        guard let bytes = Self.encode(Self.text(of: rows, isJSON: isJSON), as: name),
            let file = try? EditedFile(
                bytes: bytes, named: isJSON ? "data.json" : "data.csv", with: { $0.encoding = name }
            ),
            try file.table.cells() == rows
        else { return false }
        let from = random.number(0...rowCount - 1)
        let to = random.number(0...rowCount - 1)
        let changed = random.number(0...rowCount - 1)
        let word = random.pick(words)
        let message = failure {
            try file.perform { try $0.moving(file.records(from..<from + 1), to: to) }
            try file.set(changed, 1, word + "x")
            try file.save()
        }
        guard message.isEmpty else {
            #expect(file.bytes == bytes && message.contains(name), "\(name): \(message)")
            return false
        }
        rows.insert(rows.remove(at: from), at: to)
        rows[changed][1] = word + "x"
        #expect(
            try file.source.reopened(with: file.source.options).allRecords() == rows, "\(name)")
        return true
    }

    @Test func everyEncodingIsSavedRightlyOrRefused() throws {
        let accepted = try Self.encodings().enumerated().filter {
            try edit(in: $1, rowCount: 12, isJSON: $0 % 2 == 0, seed: $0)
        }
        #expect(accepted.count > 120)
    }

    @Test(arguments: ["CP1255", "CP1258", "CP949", "GB18030", "UTF-16BE"], 1...4)
    func aLongFileIsNeverRefusedWrongly(name: String, seed: Int) throws {
        #expect(try edit(in: name, rowCount: 900, isJSON: seed % 2 == 0, seed: seed))
    }
}
