import FileSupport
import Glibc
import JSONGrammar
import TableCore

/// The keys that a table's records have, as a tree, and the column for each that holds values.
struct JSONSchema: Sendable {
    /// A value that is not an object with members, and the key that it stands under.
    struct Leaf {
        let node: Int
        let range: Range<Int>
        let shape: JSONScanner.Shape

        var isAbsent: Bool {
            switch shape {
            case .null, .emptyObject: true
            default: false
            }
        }
    }

    private struct Node {
        let key: [UInt8]
        let parent: Int
        var column: Int?
        var hasChildren = false
        var hasValue = false
    }

    private struct Edge: Hashable {
        let parent: Int
        let key: [UInt8]
    }

    /// In a keyed table, the column that holds the keys.
    static let keyColumn = ColumnID(place: 0)

    private static let root = 0
    private static let keyNode = 1

    /// Whether each record is a member of one object, and starts with its key.
    let isKeyed: Bool

    private var nodes = [Node(key: [], parent: -1)]
    private var children: [Edge: Int] = [:]
    private var columnNodes: [Int] = []
    /// The key that came after each the last time. Records mostly repeat, so this spares the hashing.
    private var successors = [0]

    init(isKeyed: Bool = false) {
        self.isKeyed = isKeyed
        guard isKeyed else { return }
        nodes.append(Node(key: [], parent: -1))
        successors.append(Self.root)
    }

    var columnCount: Int { columnNodes.count }

    func column(of leaf: Leaf) -> Int? { nodes[leaf.node].column }

    func column(at place: Int) -> Column {
        var column = Column(name: name(ofColumn: place))
        if case let keys = path(ofColumn: place), keys.count > 1 {
            column.keyPath = keys.map { String(decoding: $0, as: UTF8.self) }
        }
        return column
    }

    /// Nested keys are joined by dots, as in `address.city`. A record that is not an object has one column, `value`.
    func name(ofColumn column: Int) -> String {
        if columnNodes[column] == Self.keyNode, isKeyed {
            return children[Edge(parent: Self.root, key: Array("key".utf8))] == nil
                ? "key" : "(key)"
        }
        let keys = path(ofColumn: column).map { String(decoding: $0, as: UTF8.self) }
        return keys.isEmpty ? "value" : keys.joined(separator: ".")
    }

    /// The keys that lead from a record to a column's value.
    func path(ofColumn column: Int) -> [[UInt8]] {
        sequence(first: columnNodes[column]) { nodes[$0].parent }.prefix { $0 > Self.root }
            .reversed().map { nodes[$0].key }
    }

    /// Reads one record into `leaves`, and learns any new keys.
    mutating func readRecord(from scanner: inout JSONScanner, into leaves: inout [Leaf]) throws {
        leaves.removeAll(keepingCapacity: true)
        if isKeyed {
            let (range, hasEscapes) = try scanner.takeKey()
            leaves.append(
                Leaf(
                    node: Self.keyNode, range: range.lowerBound - 1..<range.upperBound + 1,
                    shape: .string(hasEscapes: hasEscapes)))
        }
        var previous = Self.root
        try read(Self.root, from: &scanner, into: &leaves, previous: &previous, depth: 0)
    }

    /// Gives columns to the keys of a record that turned out to be valid.
    mutating func addColumns(for leaves: [Leaf]) throws {
        for leaf in leaves where !nodes[leaf.node].hasValue {
            nodes[leaf.node].hasValue = !leaf.isAbsent
            let standsForChildren =
                leaf.isAbsent && (nodes[leaf.node].hasChildren || leaf.node == Self.root)
            guard nodes[leaf.node].column == nil, !standsForChildren else { continue }
            guard columnCount < Limits.columns else { throw DataError.tooManyColumns }
            nodes[leaf.node].column = columnCount
            columnNodes.append(leaf.node)
        }
    }

    /// Drops the columns of keys that were null until they became objects. Later columns move, so it
    /// is only for before any have been shown.
    mutating func dropPlaceholders() {
        for node in columnNodes { nodes[node].column = nil }
        columnNodes = columnNodes.filter { nodes[$0].hasValue || !nodes[$0].hasChildren }
        for (column, node) in columnNodes.enumerated() { nodes[node].column = column }
    }

    private mutating func read(
        _ node: Int, from scanner: inout JSONScanner, into leaves: inout [Leaf],
        previous: inout Int, depth: Int
    ) throws {
        let isObject = try scanner.peek() == UInt8(ascii: "{")
        let start = scanner.position
        if isObject {
            try scanner.check(depth: depth)
            scanner.position += 1
            guard try scanner.skip("}") else {
                repeat {
                    let key = try scanner.takeKey()
                    let child = try child(
                        of: node, key: .init(rebasing: scanner.bytes[key.range]),
                        hasEscapes: key.hasEscapes, after: previous)
                    previous = child
                    try read(
                        child, from: &scanner, into: &leaves, previous: &previous, depth: depth + 1)
                } while try scanner.continues(until: "}")
                return
            }
        }
        let shape = isObject ? .emptyObject : try scanner.skipValue(depth: depth)
        leaves.append(Leaf(node: node, range: start..<scanner.position, shape: shape))
    }

    private mutating func child(
        of parent: Int, key: UnsafeBufferPointer<UInt8>, hasEscapes: Bool, after previous: Int
    ) throws -> Int {
        let expected = successors[previous]
        if !hasEscapes, nodes[expected].parent == parent, nodes[expected].key.count == key.count,
            key.baseAddress.map({ memcmp(nodes[expected].key, $0, key.count) }) == 0
        {
            return expected
        }
        let edge = Edge(parent: parent, key: hasEscapes ? key.unescapedJSON() : Array(key))
        let child = children[edge] ?? nodes.count
        if child == nodes.count {
            guard nodes.count < 10 * Limits.columns else { throw DataError.tooManyColumns }
            children[edge] = child
            nodes.append(Node(key: edge.key, parent: parent))
            nodes[parent].hasChildren = true
            successors.append(Self.root)
        }
        successors[previous] = child
        return child
    }
}
