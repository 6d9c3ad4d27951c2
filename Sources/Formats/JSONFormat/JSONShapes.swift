import CScan
import RowanSupport

/// What has stood between the values of valid records: their keys, punctuation and white space, byte for byte.
///
/// A value's key fixes which objects are open around it. So what has once led from one key's value to another's
/// is valid there in any record, and comparing it takes one vector instruction where parsing it takes dozens.
final class JSONShapes {
    struct Cell {
        let column: Int
        let range: Range<Int>
        let shape: JSONScanner.Shape
    }

    /// The place of a value, or the start of a record.
    private struct Slot {
        /// Longer steps come first, since `"a": ` is also the start of `"a": {"b": `.
        var firstStep: UnsafeMutablePointer<Transition>?
        var column = -1
        var depth = 0
        var isKey = false
        /// If not, any value but null is news to the schema.
        var hasValue = false
        /// The number of the last record that came by, which shows a repeated key.
        var lastRecord = 0
    }

    private struct Transition {
        let text: UnsafePointer<UInt8>
        let length: Int
        /// Nil at the end of the record.
        let target: UnsafeMutablePointer<Slot>?
        var alternative: UnsafeMutablePointer<Transition>?
    }

    private static let mostSteps = 4096
    private static let mostAlternatives = 16
    private static let textCapacity = 256 << 10

    private let endAtLineEnds: Bool
    private let slots = UnsafeMutablePointer<Slot>.allocate(capacity: mostSteps + 1)
    private let steps = UnsafeMutablePointer<Transition>.allocate(capacity: mostSteps)
    private let text = UnsafeMutablePointer<UInt8>.allocate(capacity: textCapacity + 16)
    private let found = UnsafeMutablePointer<Cell>.allocate(capacity: mostSteps)
    private var slotsByNode: [Int: UnsafeMutablePointer<Slot>] = [:]
    private var stepCount = 0
    private var textLength = 0
    private var cellCount = 0
    private var recordNumber = 0

    init(endAtLineEnds: Bool) {
        self.endAtLineEnds = endAtLineEnds
        slots.initialize(to: Slot())
    }

    deinit {
        slots.deallocate()
        steps.deallocate()
        text.deallocate()
        found.deallocate()
    }

    /// Those of the last record that was read.
    var cells: UnsafeBufferPointer<Cell> { .init(start: found, count: cellCount) }

    /// Consumes a record if it is made of known steps, has no key twice, and its values need no remark.
    func read(from scanner: inout JSONScanner, places: Range<Int>) -> Bool {
        guard let start = scanner.bytes.baseAddress else { return false }
        let limit = start + (scanner.bytes.count &- UnsafePointer<UInt8>.plainJSONOverrun)
        let record = recordNumber &+ 1
        let found = found
        recordNumber = record
        var next = start + scanner.position
        var slot = slots
        var count = 0
        while let step = Self.step(from: slot, at: next, before: limit) {
            next += step.pointee.length
            guard let target = step.pointee.target else {
                scanner.position = next - start
                cellCount = count
                return true
            }
            slot = target
            guard
                let (end, shape) = next.plainJSONValue(before: limit)
                    ?? otherValue(at: next - start, of: scanner.bytes, depth: slot.pointee.depth),
                slot.pointee.lastRecord != record, slot.pointee.hasValue || shape.isAbsent,
                !slot.pointee.isKey || next.pointee == .doubleQuote
            else { return false }
            slot.pointee.lastRecord = record
            if places.contains(slot.pointee.column) {
                found[count] = Cell(
                    column: slot.pointee.column,
                    range: Range(uncheckedBounds: (next - start, end - start)), shape: shape)
                count &+= 1
            }
            next = end
        }
        return false
    }

    /// `leaves` are those of a valid record, and the schema knows them all.
    func learn(
        _ leaves: [JSONSchema.Leaf], in record: Range<Int>, of bytes: UnsafeBufferPointer<UInt8>,
        schema: JSONSchema
    ) {
        var slot = slots
        var position = record.lowerBound
        for leaf in leaves {
            guard let target = self.slot(of: leaf, in: schema) else { return }
            add(.init(rebasing: bytes[position..<leaf.range.lowerBound]), from: slot, to: target)
            (slot, position) = (target, leaf.range.upperBound)
        }
        // Without a last step the value might go on, and a carriage return might be half of a line end.
        if position < record.upperBound, !endAtLineEnds || bytes[record.upperBound - 1] == .lineFeed
        {
            add(.init(rebasing: bytes[position..<record.upperBound]), from: slot, to: nil)
        }
    }

    @inline(__always)
    private static func step(
        from slot: UnsafeMutablePointer<Slot>, at next: UnsafePointer<UInt8>,
        before limit: UnsafePointer<UInt8>
    ) -> UnsafeMutablePointer<Transition>? {
        var candidate = slot.pointee.firstStep
        while let step = candidate {
            let length = step.pointee.length
            if next + length <= limit {
                var equal = scan_count_equal(next, step.pointee.text)
                var compared = 16
                while equal < length, equal == compared {
                    equal &+= scan_count_equal(next + compared, step.pointee.text + compared)
                    compared &+= 16
                }
                if equal >= length { return step }
            }
            candidate = step.pointee.alternative
        }
        return nil
    }

    @inline(never)
    private func otherValue(at position: Int, of bytes: UnsafeBufferPointer<UInt8>, depth: Int) -> (
        end: UnsafePointer<UInt8>, shape: JSONScanner.Shape
    )? {
        var scanner = JSONScanner(bytes: bytes, isFinal: false, position: position)
        let first = bytes[position]
        // An object with members is not a leaf.
        guard first > .space,
            first != UInt8(ascii: "{") || bytes[position + 1] == UInt8(ascii: "}"),
            let shape = try? scanner.skipValue(depth: depth), !scanner.hasLoneSurrogate,
            !(endAtLineEnds && first.opensJSON
                && bytes[position..<scanner.position].contains(where: \.isLineEnd))
        else { return nil }
        return bytes.baseAddress.map { ($0 + scanner.position, shape) }
    }

    private func slot(of leaf: JSONSchema.Leaf, in schema: JSONSchema) -> UnsafeMutablePointer<
        Slot
    >? {
        if slotsByNode[leaf.node] == nil, slotsByNode.count < Self.mostSteps {
            let slot = slots + slotsByNode.count + 1
            slot.initialize(
                to: Slot(
                    depth: schema.depth(of: leaf),
                    isKey: schema.isKeyed && leaf.node == JSONSchema.keyNode))
            slotsByNode[leaf.node] = slot
        }
        let slot = slotsByNode[leaf.node]
        slot?.pointee.column = schema.column(of: leaf) ?? -1
        slot?.pointee.hasValue = schema.hasValue(at: leaf)
        return slot
    }

    private func add(
        _ bytes: UnsafeBufferPointer<UInt8>, from slot: UnsafeMutablePointer<Slot>,
        to target: UnsafeMutablePointer<Slot>?
    ) {
        var lastLonger: UnsafeMutablePointer<Transition>?
        var candidate = slot.pointee.firstStep
        var count = 0
        while let step = candidate {
            if step.pointee.length > bytes.count {
                lastLonger = step
            } else if step.pointee.length == bytes.count,
                bytes.compare(.init(start: step.pointee.text, count: bytes.count)) == 0
            {
                return
            }
            (candidate, count) = (step.pointee.alternative, count + 1)
        }
        guard count < Self.mostAlternatives, stepCount < Self.mostSteps,
            textLength + bytes.count <= Self.textCapacity
        else { return }
        let copy = text + textLength
        copy.initialize(repeating: 0, count: bytes.count + 16)
        _ = UnsafeMutableBufferPointer(start: copy, count: bytes.count).update(
            fromContentsOf: bytes)
        let step = steps + stepCount
        step.initialize(
            to: Transition(
                text: copy, length: bytes.count, target: target,
                alternative: lastLonger.map(\.pointee.alternative) ?? slot.pointee.firstStep))
        if let lastLonger {
            lastLonger.pointee.alternative = step
        } else {
            slot.pointee.firstStep = step
        }
        stepCount += 1
        textLength += bytes.count
    }
}
