import RowanFiles
import RowanSupport
import Translation

/// Finds the leaves of records, and gets quicker as it learns their shapes.
///
/// Sendable because it is handed from thread to thread, and only one uses it at a time.
final class JSONRecordParser: @unchecked Sendable {
    enum Outcome {
        /// It has nothing that the schema lacks, and nothing to warn of.
        case familiarRecord
        case record, blankLine, end
        case invalidLine(String, column: Int)

        var isRecord: Bool { if case .record = self { true } else { isFamiliar } }
        var isFamiliar: Bool { if case .familiarRecord = self { true } else { false } }
    }

    private let form: JSONForm
    private let shapes: JSONShapes
    private var parsed: [JSONSchema.Leaf] = []
    /// The key that came after each the last time.
    private var successors: [Int] = []

    init(form: JSONForm) {
        self.form = form
        shapes = JSONShapes(endAtLineEnds: form == .lines)
    }

    /// Consumes a record, or in JSON Lines a line whether or not it is valid. New keys are added to `schema`.
    /// `places` are the columns that `familiarCells` is to have.
    @inline(__always)
    func read(from scanner: inout JSONScanner, schema: inout JSONSchema, places: Range<Int> = 0..<0)
        throws -> Outcome
    {
        if shapes.read(from: &scanner, places: places) { return .familiarRecord }
        return try parse(from: &scanner, schema: &schema)
    }

    /// Those of the last record that was not familiar.
    var leaves: [JSONSchema.Leaf] { parsed }

    /// The cells of the last familiar record, in the columns that were asked for.
    var familiarCells: UnsafeBufferPointer<JSONShapes.Cell> { shapes.cells }

    private func parse(from scanner: inout JSONScanner, schema: inout JSONSchema) throws -> Outcome
    {
        let start = scanner.position
        var outcome = Outcome.record
        if form == .lines {
            outcome = try parseLine(from: &scanner, schema: &schema)
        } else {
            try parseRecord(from: &scanner, schema: &schema)
        }
        if case .record = outcome, parsed.allSatisfy(schema.knows) {
            shapes.learn(parsed, in: start..<scanner.position, of: scanner.bytes, schema: schema)
        }
        return outcome
    }

    private func parseLine(from scanner: inout JSONScanner, schema: inout JSONSchema) throws
        -> Outcome
    {
        let rest = scanner.bytes[scanner.position...]
        let end = rest.firstIndex(where: \.isLineEnd) ?? rest.endIndex
        // One byte more tells CR from CRLF.
        guard scanner.isFinal || end + 1 < rest.endIndex else { throw JSONScanner.Stop.needsMore }
        guard !rest.isEmpty else { return .end }
        scanner.position = min(
            end + (rest[end...].starts(with: [.carriageReturn, .lineFeed]) ? 2 : 1), rest.endIndex)

        var line = JSONScanner(
            bytes: .init(rebasing: scanner.bytes[..<end]), isFinal: true, position: rest.startIndex)
        // Where files have been joined, each may start with a byte order mark.
        if rest[..<end].starts(with: TextEncoding.utf8BOM) { line.position += 3 }
        do {
            guard try line.peekIfAny() != nil else { return .blankLine }
            try parseRecord(from: &line, schema: &schema)
            guard try line.peekIfAny() == nil else {
                throw JSONScanner.Stop.invalid(tr("more follows the record"), at: line.position)
            }
        } catch JSONScanner.Stop.invalid(let problem, let place) {
            return .invalidLine(
                problem, column: rest[..<place].count { !UTF8.isContinuation($0) } + 1)
        }
        if line.hasLoneSurrogate { scanner.hasLoneSurrogate = true }
        return .record
    }

    private func parseRecord(from scanner: inout JSONScanner, schema: inout JSONSchema) throws {
        parsed.removeAll(keepingCapacity: true)
        if schema.isKeyed {
            let (range, hasEscapes) = try scanner.takeKey()
            parsed.append(
                .init(
                    node: JSONSchema.keyNode, range: range.lowerBound - 1..<range.upperBound + 1,
                    shape: .string(hasEscapes: hasEscapes)))
        }
        if schema.hasColumnList, try scanner.skip("[") {
            guard try !scanner.skip("]") else { return }
            repeat {
                _ = try scanner.peek()
                let start = scanner.position
                let shape = try scanner.skipValue(depth: 1)
                let node = try schema.node(atPosition: parsed.count)
                parsed.append(.init(node: node, range: start..<scanner.position, shape: shape))
            } while try scanner.continues(until: "]")
            return
        }
        var previous = JSONSchema.root
        try parseValue(of: previous, from: &scanner, schema: &schema, previous: &previous, depth: 0)
    }

    private func parseValue(
        of node: Int, from scanner: inout JSONScanner, schema: inout JSONSchema,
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
                    successors += repeatElement(
                        JSONSchema.root, count: max(previous + 1 - successors.count, 0))
                    let child = try schema.child(
                        of: node, key: .init(rebasing: scanner.bytes[key.range]),
                        hasEscapes: key.hasEscapes, expected: successors[previous])
                    successors[previous] = child
                    previous = child
                    try parseValue(
                        of: child, from: &scanner, schema: &schema, previous: &previous,
                        depth: depth + 1)
                } while try scanner.continues(until: "}")
                return
            }
        }
        let shape = isObject ? .emptyObject : try scanner.skipValue(depth: depth)
        parsed.append(.init(node: node, range: start..<scanner.position, shape: shape))
    }
}
