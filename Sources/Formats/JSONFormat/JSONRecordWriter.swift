import FileSupport
import FormatSupport
import JSONGrammar
import TableCore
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
        guard let first = assignments.first else { return try copy(node.range) }
        if let own = assignments.first(where: \.path.isEmpty) {
            guard node.members.isEmpty, assignments.count == 1 else { throw conflict(own) }
            return try writeValue(own, over: node)
        }
        guard let last = node.members.last else {
            guard node.kind == .null || node.kind == .object else { throw conflict(first) }
            return try writeNew(assignments, like: nil)
        }
        let groups = Self.grouped(assignments)
        var next = node.range.lowerBound
        var keptCount = 0
        for (index, member) in node.members.enumerated() {
            let group = groups.first { $0.key == member.key }?.assignments ?? []
            let own = group.first(where: \.path.isEmpty)
            if let own, own.field == nil, own.newKey == nil {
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
            if let key = own?.newKey {
                try copy(next..<member.lead.upperBound)
                try splicer.write(Self.quoted(key))
                next = member.colon.lowerBound
            }
            try copy(next..<member.value.range.lowerBound)
            try write(member.value, with: group.filter { $0.field != nil || !$0.path.isEmpty })
            next = member.value.range.upperBound
        }
        try copy(next..<last.value.range.upperBound)
        let spacing = spacing(of: node)
        for (key, assignments) in groups where node[key] == nil {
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

    private func writeValue(_ assignment: Assignment, over node: JSONNode?) throws {
        let old = node.map { block.bytes[$0.range] } ?? []
        let kind = node?.kind == .null ? assignment.usualKind : node?.kind ?? assignment.usualKind
        let bytes = JSONKind.spell(
            assignment.field ?? .null, as: kind,
            escapesUnicode: old.firstRange(of: "\\u".utf8) != nil && old.allSatisfy { $0 < 0x80 },
            keepsLines: old.contains(where: \.isLineEnd))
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
