import RowanTables

/// A value in a database.
enum SQLValue: Hashable, Sendable {
    case null
    case integer(Int64)
    case real(Double)
    /// As bytes, because a database's text need not be valid.
    case text([UInt8])
    case blob([UInt8])

    var isNumber: Bool {
        switch self {
        case .integer, .real: true
        default: false
        }
    }

    var field: Field {
        switch self {
        case .null: .null
        case .integer(let number): Field(String(number))
        case .real(let number): Field("\(number)")
        case .text(let bytes): Field(String(decoding: bytes, as: UTF8.self))
        case .blob(let bytes):
            Field(String(decoding: bytes.hexadecimal, as: UTF8.self), kind: .blob)
        }
    }

    /// Appends a tag, eight bytes of value or length, and any bytes.
    func encode(to data: inout [UInt8]) {
        let (tag, word, bytes): (UInt8, UInt64, [UInt8]) =
            switch self {
            case .null: (0, 0, [])
            case .integer(let number): (1, UInt64(bitPattern: number), [])
            case .real(let number): (2, number.bitPattern, [])
            case .text(let bytes): (3, UInt64(bytes.count), bytes)
            case .blob(let bytes): (4, UInt64(bytes.count), bytes)
            }
        data.append(tag)
        withUnsafeBytes(of: word) { data += $0 }
        data += bytes
    }

    init(decoding data: inout ArraySlice<UInt8>) {
        let tag = data.removeFirst()
        let word = data.withUnsafeBytes { $0.loadUnaligned(as: UInt64.self) }
        let bytes = Array(data.dropFirst(8).prefix(tag < 3 ? 0 : Int(word)))
        data = data.dropFirst(8 + bytes.count)
        self =
            switch tag {
            case 0: .null
            case 1: .integer(Int64(bitPattern: word))
            case 2: .real(Double(bitPattern: word))
            case 3: .text(bytes)
            default: .blob(bytes)
            }
    }
}
