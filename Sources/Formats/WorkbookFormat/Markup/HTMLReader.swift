import CHTML
import Foundation
import RowanSupport
import Translation

/// Using it sets libxml2 up, once and before any thread parses.
private let preparedLibrary: Void = html_prepare()

/// Parses a web page with libxml2. A subclass hears of its elements and text.
///
/// The page is parsed in one go, since what libxml2 makes of pieces depends on where they are cut.
class HTMLReader {
    /// An element that is put after each `</tr>` in a page that leaves start tags out, since libxml2 drops those end tags.
    static let rowEnd = "row-end"
    private static let depthLimit = 2000

    /// How many elements are open, with the one that is being told of.
    private(set) final var depth = 0
    private var failure: (any Error)?
    private var elementCount = 0

    func start(_ name: String, _ attributes: [String: String]) throws {}

    func end(_ name: String) throws {}

    /// One text may come in several pieces.
    func text(_ bytes: UnsafeBufferPointer<UInt8>) throws {}

    /// `page` is UTF-8, and no longer than `WebPage.sizeLimit`.
    final func read(_ page: [UInt8]) throws {
        preparedLibrary
        let listener = HTMLListener(
            context: Unmanaged.passUnretained(self).toOpaque(),
            start: { context, name, attributes in
                HTMLReader.notify(context) { try $0.open(name, attributes) }
            },
            end: { context, name in
                HTMLReader.notify(context) { reader in
                    try reader.end(name.map { String(cString: $0) } ?? "")
                    reader.depth -= 1
                }
            },
            text: { context, bytes, count in
                HTMLReader.notify(context) { try $0.text(.init(start: bytes, count: Int(count))) }
            })
        let isWhole = Self.mended(page).withBytes {
            $0.isEmpty || html_parse($0.baseAddress, Int32(clamping: $0.count), listener)
        }
        if let failure { throw failure }
        guard isWhole else { throw DataError.damaged(tr("The web page cannot be read to its end")) }
    }

    /// libxml2 would stop at a zero, go over to Latin-1 at a byte that is not valid, and show Excel's `<![if …]>` and
    /// `<![endif]>` as text. Those become processing instructions, which it passes over as a browser does.
    private static func mended(_ page: [UInt8]) -> String {
        var bytes = page.containsText("\0") ? page.filter { $0 != 0 } : page
        for marker in ["<![if ", "<![endif]>"] {
            var start = 0
            while let found = bytes[start...].range(ofText: marker) {
                bytes.replaceSubrange(found.prefix(3), with: "<?x".utf8)
                start = found.upperBound
            }
        }
        let text = String(decoding: bytes, as: UTF8.self)
        guard hasUnopenedRows(bytes) else { return text }
        return text.replacingOccurrences(
            of: "</tr>", with: "</tr><\(rowEnd)></\(rowEnd)>", options: .caseInsensitive)
    }

    private static func hasUnopenedRows(_ page: [UInt8]) -> Bool {
        var openCount = 0
        for index in page.indices.dropFirst(2)
        where page[index].lowercased == UInt8(ascii: "r")
            && page[index - 1].lowercased == UInt8(ascii: "t")
        {
            if page[index - 2] == UInt8(ascii: "<") { openCount += 1 }
            if page[..<(index - 1)].suffix(2).elementsEqual("</".utf8) { openCount -= 1 }
        }
        return openCount < 0
    }

    private func open(
        _ name: UnsafePointer<CChar>?, _ list: UnsafeMutablePointer<UnsafePointer<CChar>?>?
    ) throws {
        depth += 1
        guard depth < Self.depthLimit else { throw DataError.nestedTooDeeply }
        elementCount += 1
        if elementCount.isMultiple(of: 4096) { try WorkProgress.checkCurrent() }
        var attributes: [String: String] = [:]
        var index = 0
        while let key = list?[index] {
            attributes[String(cString: key)] = list?[index + 1].map { String(cString: $0) } ?? ""
            index += 2
        }
        try start(name.map { String(cString: $0) } ?? "", attributes)
    }

    private static func notify(
        _ context: UnsafeMutableRawPointer?, _ tell: (HTMLReader) throws -> Void
    ) -> Bool {
        guard let context else { return false }
        let reader = Unmanaged<HTMLReader>.fromOpaque(context).takeUnretainedValue()
        do { try tell(reader) } catch { reader.failure = error }
        return reader.failure == nil
    }
}
