import RowanFiles
import RowanFormatKit
import RowanSupport
import RowanTables
import Translation

/// Writes one JSON record with new values. All around them is copied, and what is added is spaced
/// like its neighbours.
struct JSONRecordWriter {
    struct Assignment {
        let column: ColumnID
        var path: ArraySlice<[UInt8]>
        /// With neither this nor a new key, the member is taken out.
        let field: Field?
        var newKey: [UInt8]?
        /// What the column holds in other records.
        let usualKind: JSONKind?
        /// If it is known, it decides the value's type.
        var notation: Notation = .unknown

        var isRemoval: Bool { field == nil && newKey == nil }

        /// The column's place in a record that is an array.
        var position: Int? { path.first.flatMap(JSONSchema.position) }
    }

    private struct Spacing {
        var opening: [UInt8] = []
        var between: [UInt8] = []
        var colon: [UInt8] = [UInt8(ascii: ":")]
        var closing: [UInt8] = []
    }

    let record: RecordID
    /// Holds the record, or for a new one its model.
    let block: JSONBlock
    let job: SaveJob
    let splicer: Splicer
    /// Called for a value that has to be a string, where there was another kind.
    let didRetype: (Assignment) -> Void

    func write(_ node: JSONNode, with assignments: [Assignment]) throws {
        guard !assignments.isEmpty else { return try copy(node.range) }
        let own = assignments.first(where: \.path.isEmpty)
        let inner = assignments.filter { !$0.path.isEmpty }
        if let own, own.field != nil {
            guard Self.isEmptied(node, by: inner) else { throw conflict(own) }
            return try writeValue(own, over: node)
        }
        guard let last = node.members.last else {
            let added = inner.filter { $0.field != nil }
            let isReplaced = own?.isRemoval == true
            guard isReplaced || !added.isEmpty else { return try copy(node.range) }
            // A user may type into a null's members. In a merge, a null that is not replaced is one side's change.
            if let first = added.first, !isReplaced, node.kind != .object,
                node.kind != .null || first.notation != .unknown
            {
                throw conflict(first)
            }
            return try writeNew(added, like: nil)
        }
        let groups = Self.grouped(inner)
        var next = node.range.lowerBound
        var keptCount = 0
        for (index, member) in node.members.enumerated() {
            let group = groups.first { $0.key == member.key }?.assignments ?? []
            if Self.isRemoved(member.value, by: group) {
                // It goes with the comma before it, or if it is the first with the one after it.
                try copy(
                    next..<(keptCount > 0
                        ? node.members[index - 1].value.range.upperBound : member.lead.upperBound))
                next =
                    (keptCount > 0 ? nil : node.members.dropFirst(index + 1).first?.lead.upperBound)
                    ?? member.value.range.upperBound
                continue
            }
            keptCount += 1
            guard !group.isEmpty, node[member.key]?.range == member.value.range else { continue }
            if let key = group.first(where: \.path.isEmpty)?.newKey {
                try copy(next..<member.lead.upperBound)
                try splicer.write(Self.quoted(key))
                next = member.colon.lowerBound
            }
            try copy(next..<member.value.range.lowerBound)
            try write(member.value, with: group)
            next = member.value.range.upperBound
        }
        try copy(next..<last.value.range.upperBound)
        let spacing = spacing(of: node)
        for (key, assignments) in Self.grouped(inner.filter { $0.field != nil })
        where node[key] == nil {
            try splicer.write(
                (keptCount > 0 ? [.comma] + spacing.between : []) + Self.quoted(key) + spacing.colon
            )
            keptCount += 1
            try writeNew(assignments, like: nil, colon: spacing.colon)
        }
        try copy(last.value.range.upperBound..<node.range.upperBound)
    }

    /// A new object has only the keys that were given values.
    func writeNew(_ assignments: [Assignment], like model: JSONNode?, colon: [UInt8]? = nil) throws
    {
        if let own = assignments.first(where: \.path.isEmpty) {
            guard assignments.count == 1 else { throw conflict(own) }
            return try writeValue(own, over: nil)
        }
        var spacing = model.map(spacing(of:)) ?? Spacing()
        if model?.members.isEmpty != false, let colon {
            spacing.colon = colon
            spacing.between = colon.last == .space ? [.space] : []
        }
        let groups = Self.grouped(assignments)
        try splicer.write([UInt8(ascii: "{")])
        for (index, (key, assignments)) in groups.enumerated() {
            try splicer.write(
                (index == 0 ? spacing.opening : [.comma] + spacing.between) + Self.quoted(key)
                    + spacing.colon)
            try writeNew(assignments, like: model?[key], colon: spacing.colon)
        }
        try splicer.write((groups.isEmpty ? [] : spacing.closing) + [UInt8(ascii: "}")])
    }

    /// Writes a record of a table whose columns are places in arrays. Without a node it is a new one, of `width` values and
    /// spaced like its model. A place that is given no value holds null.
    func writeRow(
        _ node: JSONNode?, with assignments: [Assignment], like model: JSONNode, width: Int
    ) throws {
        var byPosition: [Int: Assignment] = [:]
        for assignment in assignments {
            guard node?.kind ?? .array == .array, let position = assignment.position else {
                throw DataError.refused(
                    tr("A row cannot be both an array of values and something else")
                ).located(in: job.place(of: record, column: assignment.column))
            }
            byPosition[position] = assignment
        }
        let members = node?.members ?? []
        let spacing = model.kind == .array ? spacing(of: model) : Spacing()
        var next = node?.range.lowerBound ?? 0
        for (position, member) in members.enumerated() {
            guard let assignment = byPosition[position] else { continue }
            try copy(next..<member.value.range.lowerBound)
            try writeValue(assignment, over: member.value)
            next = member.value.range.upperBound
        }
        let end = node.map { members.last?.value.range.upperBound ?? $0.range.lowerBound + 1 }
        try end.map { try copy(next..<$0) } ?? splicer.write([UInt8(ascii: "[")])
        let count = max((byPosition.keys.max() ?? -1) + 1, node == nil ? width : members.count)
        for position in members.count..<count {
            try splicer.write(position == 0 ? spacing.opening : [.comma] + spacing.between)
            try byPosition[position].map { try writeValue($0, over: nil) }
                ?? splicer.write(Array("null".utf8))
        }
        guard let node, let end else {
            return try splicer.write(spacing.closing + [UInt8(ascii: "]")])
        }
        try copy(end..<node.range.upperBound)
    }

    private func writeValue(_ assignment: Assignment, over node: JSONNode?) throws {
        let old = node.map { block.bytes[$0.range] } ?? []
        let kind: JSONKind? =
            switch assignment.notation {
            case .string: .string
            case .bare: assignment.field?.text.utf8.first.map(JSONKind.init(firstByte:))
            case .unknown, .absent:
                node?.kind == .null ? assignment.usualKind : node?.kind ?? assignment.usualKind
            }
        let bytes = JSONKind.spell(
            assignment.field ?? .null, as: kind,
            escapesUnicode: old.firstRange(of: "\\u".utf8) != nil && old.allSatisfy { $0 < 0x80 },
            keepsLines: old.contains(where: \.isLineEnd), allowsLax: assignment.notation == .bare)
        if bytes.first == .doubleQuote, kind != nil, kind != .string { didRetype(assignment) }
        try job.about(record, column: assignment.column) { try splicer.write(bytes) }
    }

    private func spacing(of node: JSONNode) -> Spacing {
        guard let first = node.members.first, let last = node.members.last else { return Spacing() }
        let lead = Array(block.bytes[last.lead])
        let colon = Array(block.bytes[last.colon])
        return Spacing(
            opening: Array(block.bytes[first.lead]),
            between: node.members.count == 1 && lead.isEmpty && colon.last == .space
                ? [.space] : lead,
            colon: colon,
            closing: Array(block.bytes[last.value.range.upperBound..<node.range.upperBound - 1]))
    }

    private func copy(_ range: Range<Int>) throws {
        try splicer.copy(range.shifted(by: block.firstOffset))
    }

    private func conflict(_ assignment: Assignment) -> DataError {
        DataError.refused(tr("One key cannot hold both a value and other keys"))
            .located(in: job.place(of: record, column: assignment.column))
    }

    /// An object that loses its last member goes too, unless it is given a value of its own.
    private static func isRemoved(_ node: JSONNode, by assignments: [Assignment]) -> Bool {
        guard !assignments.isEmpty, assignments.allSatisfy(\.isRemoval) else { return false }
        return node.members.isEmpty
            ? assignments.contains(where: \.path.isEmpty)
            : isEmptied(node, by: assignments.filter { !$0.path.isEmpty })
    }

    /// Whether a value is left with no members. Each of the assignments has a path.
    private static func isEmptied(_ node: JSONNode, by assignments: [Assignment]) -> Bool {
        let groups = grouped(assignments)
        return assignments.allSatisfy(\.isRemoval)
            && node.members.allSatisfy { member in
                isRemoved(
                    member.value, by: groups.first { $0.key == member.key }?.assignments ?? [])
            }
    }

    private static func quoted(_ key: [UInt8]) -> [UInt8] {
        JSONText.quoted(String(decoding: key, as: UTF8.self))
    }

    /// By their first key, which they lose, in the order given.
    private static func grouped(_ assignments: [Assignment]) -> [(
        key: [UInt8], assignments: [Assignment]
    )] {
        var groups: [(key: [UInt8], assignments: [Assignment])] = []
        for var assignment in assignments {
            let key = assignment.path.removeFirst()
            if let index = groups.firstIndex(where: { $0.key == key }) {
                groups[index].assignments.append(assignment)
            } else {
                groups.append((key, [assignment]))
            }
        }
        return groups
    }
}
