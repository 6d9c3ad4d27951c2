import Glibc
import RowanSupport
import RowanTables

/// The keys that a table's records have, as a tree, and the column for each that holds values.
struct JSONSchema: Sendable {
    /// A value that is not an object with members, and the key that it stands under.
    struct Leaf {
        let node: Int
        let range: Range<Int>
        let shape: JSONScanner.Shape

        var isAbsent: Bool { shape.isAbsent }
    }

    private struct Node {
        let key: [UInt8]
        let parent: Int
        var column: Int?
        var hasChildren = false
        var hasValue = false
        /// Whether a valid record has had a leaf here.
        var isCounted = false
    }

    private struct Edge: Hashable {
        let parent: Int
        let key: [UInt8]
    }

    /// In a keyed table, the column that holds the keys.
    static let keyColumn = ColumnID(place: 0)

    static let root = 0
    static let keyNode = 1

    /// Whether each record is a member of one object, and starts with its key.
    let isKeyed: Bool
    /// What names the values of records that are arrays.
    let columnList: JSONColumnList?
    /// See `ReadOptions`.
    private let showsEmptyParents: Bool

    private var nodes = [Node(key: [], parent: -1)]
    private var children: [Edge: Int] = [:]
    private var columnNodes: [Int] = []
    /// Those of the places that the `columnList` names.
    private var positionNodes: [Int] = []
    /// Whether a key got its column only after rows had been read without it.
    private(set) var hasLateColumn = false

    init(isKeyed: Bool = false, columnList: JSONColumnList? = nil, showsEmptyParents: Bool = false)
    {
        self.columnList = columnList
        self.showsEmptyParents = showsEmptyParents
        self.isKeyed = isKeyed
        if isKeyed || hasLabels { nodes.append(Node(key: [], parent: -1)) }
        if hasLabels { columnNodes = [Self.keyNode] }
        for position in columnList?.names.indices ?? 0..<0 {
            let key = Self.key(ofPosition: position)
            children[Edge(parent: Self.root, key: key)] = nodes.count
            positionNodes.append(nodes.count)
            nodes.append(Node(key: key, parent: Self.root, column: columnCount))
            columnNodes.append(nodes.count - 1)
        }
    }

    /// What stands for a place in an array where a key is needed. No text in UTF-8 starts as it does.
    static func key(ofPosition position: Int) -> [UInt8] { [0xFF] + String(position).utf8 }

    static func position(ofKey key: [UInt8]) -> Int? {
        key.first == 0xFF ? Int(String(decoding: key.dropFirst(), as: UTF8.self)) : nil
    }

    var hasColumnList: Bool { !positionNodes.isEmpty }

    /// Whether the first column has labels that are not in the records.
    var hasLabels: Bool { columnList?.labels != nil }

    /// The node for a place in a record that is an array. A row may be longer than the list of names.
    mutating func node(atPosition position: Int) throws -> Int {
        guard position >= positionNodes.count else { return positionNodes[position] }
        return try Self.key(ofPosition: position).withUnsafeBufferPointer {
            try child(of: Self.root, key: $0, hasEscapes: false, expected: .max)
        }
    }

    var columnCount: Int { columnNodes.count }

    func column(of leaf: Leaf) -> Int? { nodes[leaf.node].column }

    func hasValue(at leaf: Leaf) -> Bool { nodes[leaf.node].hasValue }

    /// Whether `addColumns` would learn nothing from it.
    func knows(_ leaf: Leaf) -> Bool {
        nodes[leaf.node].hasValue || leaf.isAbsent && nodes[leaf.node].isCounted
    }

    /// How many objects are around it.
    func depth(of leaf: Leaf) -> Int {
        sequence(first: leaf.node) { nodes[$0].parent }.prefix { $0 > Self.root }.count { _ in true
        }
    }

    func column(at place: Int) -> Column {
        var column = Column(name: name(ofColumn: place))
        if case let keys = path(ofColumn: place), keys.count > 1 {
            column.keyPath = keys.map { String(decoding: $0, as: UTF8.self) }
        }
        return column
    }

    /// Nested keys are joined by dots, as in `address.city`. A record that is not an object has one column, `value`.
    func name(ofColumn column: Int) -> String {
        if let names = columnList?.names {
            if hasLabels, column == 0 {
                return names.contains(JSONColumnList.labelKey) ? "(index)" : JSONColumnList.labelKey
            }
            if let position = Self.position(ofKey: nodes[columnNodes[column]].key) {
                return names.indices.contains(position) ? names[position] : ""
            }
        }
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

    /// Gives columns to the keys of a record that turned out to be valid.
    mutating func addColumns(for leaves: [Leaf]) throws {
        for leaf in leaves where !knows(leaf) {
            let wasCounted = exchange(&nodes[leaf.node].isCounted, with: true)
            nodes[leaf.node].hasValue = !leaf.isAbsent
            let standsForChildren =
                leaf.isAbsent
                && (nodes[leaf.node].hasChildren && !showsEmptyParents || leaf.node == Self.root)
            guard nodes[leaf.node].column == nil, !standsForChildren else { continue }
            guard columnCount < Limits.columns else { throw DataError.tooManyColumns }
            nodes[leaf.node].column = columnCount
            columnNodes.append(leaf.node)
            if wasCounted { hasLateColumn = true }
        }
    }

    /// Drops the columns of keys that were null until they became objects. Later columns move, so it
    /// is only for before any have been shown.
    mutating func dropPlaceholders() {
        hasLateColumn = false
        guard !showsEmptyParents else { return }
        for node in columnNodes { nodes[node].column = nil }
        columnNodes = columnNodes.filter { nodes[$0].hasValue || !nodes[$0].hasChildren }
        for (column, node) in columnNodes.enumerated() { nodes[node].column = column }
    }

    /// The node for a key, which is added if it is new. Trying the `expected` one first spares the hashing.
    mutating func child(
        of parent: Int, key: UnsafeBufferPointer<UInt8>, hasEscapes: Bool, expected: Int
    ) throws -> Int {
        if !hasEscapes, expected < nodes.count, nodes[expected].parent == parent,
            nodes[expected].key.count == key.count,
            key.baseAddress.map({ memcmp(nodes[expected].key, $0, key.count) }) == 0
        {
            return expected
        }
        let edge = Edge(parent: parent, key: hasEscapes ? key.unescapedJSON() : Array(key))
        if let child = children[edge] { return child }
        guard nodes.count < 10 * Limits.columns else { throw DataError.tooManyColumns }
        children[edge] = nodes.count
        nodes.append(Node(key: edge.key, parent: parent))
        nodes[parent].hasChildren = true
        return nodes.count - 1
    }
}
