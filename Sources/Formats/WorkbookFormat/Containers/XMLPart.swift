import FileSupport
import Translation

/// A small part of a workbook, as a list of its elements. Changes to it leave all its other bytes as they are.
struct XMLPart {
    struct Element {
        let name: String
        let prefix: String
        /// The root's is 1.
        let depth: Int
        /// The name of the element that it is in.
        let parent: String
        /// By their names without any prefix.
        let attributes: [String: String]
        let startTag: Range<Int>
        fileprivate(set) var endTag: Range<Int>
        fileprivate(set) var text = ""

        subscript(attribute: String) -> String? { attributes[attribute] }

        func isSet(_ attribute: String) -> Bool { ["1", "true"].contains(attributes[attribute]) }
    }

    private final class Reader: XMLReader {
        var elements: [Element] = []
        private var open: [Int] = []

        override func start(_ name: XMLName, _ attributes: XMLAttributes) throws {
            guard elements.count < 1_000_000, offset < 128 << 20 else {
                throw DataError.expandsTooMuch
            }
            var values: [String: String] = [:]
            attributes.visit { values[$0.local] = String(decoding: $1, as: UTF8.self) }
            let parent = open.last.map { elements[$0].name } ?? ""
            open.append(elements.count)
            elements.append(
                Element(
                    name: name.local, prefix: name.prefix, depth: depth, parent: parent,
                    attributes: values, startTag: tagRange, endTag: tagRange))
        }

        override func end(_ name: XMLName) { elements[open.removeLast()].endTag = tagRange }

        override func text(_ bytes: UnsafeBufferPointer<UInt8>) throws {
            guard offset < 128 << 20 else { throw DataError.expandsTooMuch }
            if let index = open.last {
                elements[index].text += String(decoding: bytes, as: UTF8.self)
            }
        }
    }

    let name: String
    let elements: [Element]
    private var changes: [(range: Range<Int>, change: ([UInt8]) -> [UInt8])] = []

    init(_ name: String, in archive: ZipArchive) throws {
        let reader = try Reader(name, in: archive)
        try reader.readToEnd()
        self.name = name
        elements = reader.elements
    }

    func all(_ name: String) -> [Element] { elements.filter { $0.name == name } }

    /// A value of nil takes the attribute away. It can be called once for each element.
    mutating func set(_ attributes: KeyValuePairs<String, String?>, of element: Element) {
        changes.append(
            (
                element.startTag,
                { tag in attributes.reduce(tag) { XMLText.tag($0, setting: $1.key, to: $1.value) } }
            ))
    }

    mutating func remove(_ element: Element) {
        changes.append((element.startTag.lowerBound..<element.endTag.upperBound, { _ in [] }))
    }

    mutating func insert(_ markup: String, at offset: Int) {
        changes.append((offset..<offset, { _ in Array(markup.utf8) }))
    }

    /// Puts the changed part in `output`, if there are changes.
    func save(from archive: ZipArchive, to output: ZipArchive) throws {
        guard !changes.isEmpty else { return }
        let part = try archive.open(name)
        var bytes = try part.read(upTo: part.size)
        try XMLText.requireUTF8(bytes)
        for (range, change) in changes.sorted(by: { $0.range.lowerBound > $1.range.lowerBound }) {
            bytes.replaceSubrange(range, with: change(Array(bytes[range])))
        }
        try output.set(name, to: MemorySource(bytes: bytes))
    }
}
