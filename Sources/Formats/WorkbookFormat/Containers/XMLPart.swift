import RowanFiles
import RowanSupport

/// A small part of a workbook, as a list of its elements. Changes to it leave all its other bytes as they are.
struct XMLPart {
    struct Element {
        /// Its place in the list.
        let index: Int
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

        func isCleared(_ attribute: String) -> Bool {
            ["0", "false"].contains(attributes[attribute])
        }
    }

    /// Some bytes of the part, and what becomes of them.
    struct Splice {
        let range: Range<Int>
        let change: ([UInt8]) -> [UInt8]
    }

    /// Lists the elements that a reader passes on to it.
    struct Collector {
        private(set) var elements: [Element] = []
        private var open: [Int] = []

        var isInElement: Bool { !open.isEmpty }

        mutating func start(
            _ name: XMLName, _ attributes: XMLAttributes, depth: Int, tag: Range<Int>
        ) throws {
            guard elements.count < 1_000_000 else { throw DataError.expandsTooMuch }
            var values: [String: String] = [:]
            attributes.visit { values[$0.local] = String(decoding: $1, as: UTF8.self) }
            let parent = open.last.map { elements[$0].name } ?? ""
            open.append(elements.count)
            elements.append(
                Element(
                    index: elements.count, name: name.local, prefix: name.prefix, depth: depth,
                    parent: parent, attributes: values, startTag: tag, endTag: tag))
        }

        mutating func end(tag: Range<Int>) { elements[open.removeLast()].endTag = tag }

        mutating func text(_ bytes: UnsafeBufferPointer<UInt8>) {
            if let index = open.last {
                elements[index].text += String(decoding: bytes, as: UTF8.self)
            }
        }
    }

    private final class Reader: XMLReader {
        private static let byteLimit = 128 << 20

        var collector = Collector()
        var opaqueNames: Set<String> = []
        /// The depth of the element whose content is being passed over.
        private var opaqueDepth: Int?

        override func start(_ name: XMLName, _ attributes: XMLAttributes) throws {
            guard opaqueDepth == nil else { return }
            guard offset < Self.byteLimit else { throw DataError.expandsTooMuch }
            try collector.start(name, attributes, depth: depth, tag: tagRange)
            if !opaqueNames.isEmpty, opaqueNames.contains(name.local) { opaqueDepth = depth }
        }

        override func end(_ name: XMLName) {
            if opaqueDepth == depth { opaqueDepth = nil }
            if opaqueDepth == nil { collector.end(tag: tagRange) }
        }

        override func text(_ bytes: UnsafeBufferPointer<UInt8>) throws {
            guard offset < Self.byteLimit else { throw DataError.expandsTooMuch }
            if opaqueDepth == nil { collector.text(bytes) }
        }
    }

    let name: String
    let elements: [Element]
    private var changes: [Splice] = []

    init(_ name: String, elements: [Element]) {
        self.name = name
        self.elements = elements
    }

    /// What is inside the elements that are named in `opaque` is not listed, and may be large.
    init(_ name: String, in archive: ZipArchive, opaque: Set<String> = []) throws {
        let reader = try Reader(name, in: archive)
        reader.opaqueNames = opaque
        try reader.readToEnd()
        self.init(name, elements: reader.collector.elements)
    }

    /// The changes in the order of their places. Those inside an element that is replaced are left out.
    var splices: [Splice] {
        func order(_ range: Range<Int>) -> (Int, Int) {
            (range.lowerBound, range.isEmpty ? .min : -range.upperBound)
        }
        var result: [Splice] = []
        for next in changes.sorted(by: { order($0.range) < order($1.range) }) {
            guard let last = result.last, next.range.lowerBound < last.range.upperBound else {
                result.append(next)
                continue
            }
            guard next.range == last.range else { continue }
            result[result.count - 1] = Splice(range: last.range) {
                let changed = last.change($0)
                return changed.isEmpty ? [] : next.change(changed)
            }
        }
        return result
    }

    func all(_ name: String) -> [Element] { elements.filter { $0.name == name } }

    /// The elements of a name as a reader takes them. Of each `mc:AlternateContent` only the last branch counts, which is its
    /// fallback, and what is in that belongs to the element around it.
    func all(_ name: String, in parent: String) -> [Element] {
        var found: [Element] = []
        // For each depth, the name that the elements inside have for their parent. It is nil in a branch that does not count.
        var parents: [String?] = [""]
        for element in elements {
            parents.removeLast(max(parents.count - element.depth, 0))
            let outer = parents.last ?? nil
            if element.parent == "AlternateContent" {
                let next = elements.dropFirst(element.index + 1).first { $0.depth <= element.depth }
                parents.append(next?.depth == element.depth ? nil : outer)
            } else {
                parents.append(
                    element.name == "AlternateContent" || outer == nil ? outer : element.name)
            }
            if element.name == name, outer == parent { found.append(element) }
        }
        return found
    }

    /// At any depth.
    func elements(in outer: Element) -> ArraySlice<Element> {
        elements[(outer.index + 1)...].prefix { $0.startTag.lowerBound < outer.endTag.lowerBound }
    }

    /// A value of nil takes the attribute away.
    mutating func set(_ attributes: KeyValuePairs<String, String?>, of element: Element) {
        changes.append(Splice(range: element.startTag) { XMLText.tag($0, setting: attributes) })
    }

    /// `change` is given all the element's bytes.
    mutating func replace(_ element: Element, with change: @escaping ([UInt8]) -> [UInt8]) {
        changes.append(
            Splice(range: element.startTag.lowerBound..<element.endTag.upperBound, change: change))
    }

    mutating func remove(_ element: Element) { replace(element) { _ in [] } }

    mutating func setText(_ text: String, of element: Element) {
        guard !element.endTag.isEmpty else { return }
        changes.append(
            Splice(range: element.startTag.upperBound..<element.endTag.lowerBound) { _ in
                Array(XMLText.escaped(text).utf8)
            })
    }

    mutating func insert(_ markup: String, at offset: Int) {
        changes.append(Splice(range: offset..<offset) { _ in Array(markup.utf8) })
    }

    /// Nil if there are no changes.
    func changedBytes(from archive: ZipArchive) throws -> MemorySource? {
        guard !changes.isEmpty else { return nil }
        let part = try archive.open(name)
        let old = try part.read(upTo: part.size)
        try XMLText.requireUTF8(old)
        var new: [UInt8] = []
        var copiedCount = 0
        for splice in splices {
            new += old[copiedCount..<splice.range.lowerBound]
            new += splice.change(Array(old[splice.range]))
            copiedCount = splice.range.upperBound
        }
        return MemorySource(bytes: new + old[copiedCount...])
    }
}
