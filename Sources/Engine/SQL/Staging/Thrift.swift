/// A value in Thrift's compact protocol, in which Parquet writes its headers and its footer.
package indirect enum Thrift: Sendable {
    case bool(Bool)
    case int32(Int)
    case int64(Int)
    case binary([UInt8])
    /// Its elements are of one kind, and are no truth values.
    case list([Thrift])
    /// A struct's fields by their numbers, which rise by at most 15. Those that are nil are left out.
    case fields(KeyValuePairs<Int, Thrift?>)

    package static func string(_ text: String) -> Thrift { .binary(Array(text.utf8)) }

    package var bytes: [UInt8] {
        var bytes: [UInt8] = []
        write(to: &bytes)
        return bytes
    }

    /// Seven bits to a byte, from the lowest.
    static func varint(_ number: Int) -> [UInt8] {
        var bytes: [UInt8] = []
        var rest = UInt(bitPattern: number)
        while rest >= 0x80 {
            bytes.append(UInt8(rest & 0x7F) | 0x80)
            rest >>= 7
        }
        return bytes + [UInt8(rest)]
    }

    private var typeCode: UInt8 {
        switch self {
        case .bool(let isTrue): isTrue ? 1 : 2
        case .int32: 5
        case .int64: 6
        case .binary: 8
        case .list: 9
        case .fields: 12
        }
    }

    private func write(to bytes: inout [UInt8]) {
        switch self {
        case .bool: break
        case .int32(let number), .int64(let number):
            bytes += Self.varint(number << 1 ^ number >> 63)
        case .binary(let text): bytes += Self.varint(text.count) + text
        case .list(let elements):
            bytes.append(UInt8(min(elements.count, 15)) << 4 | (elements.first?.typeCode ?? 12))
            if elements.count >= 15 { bytes += Self.varint(elements.count) }
            for element in elements { element.write(to: &bytes) }
        case .fields(let fields):
            var last = 0
            for case (let number, let value?) in fields {
                bytes.append(UInt8(number - last) << 4 | value.typeCode)
                value.write(to: &bytes)
                last = number
            }
            bytes.append(0)
        }
    }
}
