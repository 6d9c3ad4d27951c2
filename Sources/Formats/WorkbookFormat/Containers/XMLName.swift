/// The name of an element or an attribute, which is compared without its prefix. It is valid only during a
/// handler's call.
struct XMLName {
    private let start: UnsafePointer<UInt8>?
    private var localStart = 0
    private var count = 0

    @inline(__always)
    init(_ text: UnsafePointer<CChar>?) {
        start = UnsafeRawPointer(text)?.assumingMemoryBound(to: UInt8.self)
        while let byte = start?[count], byte != 0 {
            count &+= 1
            if byte == UInt8(ascii: ":") { localStart = count }
        }
    }

    var local: String { String(decoding: whole[localStart...], as: UTF8.self) }

    /// With its colon, or empty.
    var prefix: String { String(decoding: whole[..<localStart], as: UTF8.self) }

    @inline(__always)
    static func ~= (pattern: StaticString, name: XMLName) -> Bool {
        guard name.count &- name.localStart == pattern.utf8CodeUnitCount, let start = name.start
        else { return false }
        return (0..<pattern.utf8CodeUnitCount).allSatisfy {
            start[name.localStart &+ $0] == pattern.utf8Start[$0]
        }
    }

    private var whole: UnsafeBufferPointer<UInt8> { .init(start: start, count: count) }
}

/// An element's attributes. They are valid only during a handler's call.
struct XMLAttributes {
    let list: UnsafeMutablePointer<UnsafePointer<CChar>?>?

    @inline(__always)
    func visit(_ body: (XMLName, UnsafeBufferPointer<UInt8>) throws -> Void) rethrows {
        var index = 0
        while let name = list?[index], let text = list?[index &+ 1] {
            let value = UnsafeRawPointer(text).assumingMemoryBound(to: UInt8.self)
            var count = 0
            while value[count] != 0 { count &+= 1 }
            try body(XMLName(name), .init(start: value, count: count))
            index &+= 2
        }
    }

    /// The first of that name.
    subscript(name: StaticString) -> String? {
        var found: String?
        visit { if found == nil, name ~= $0 { found = String(decoding: $1, as: UTF8.self) } }
        return found
    }

    func number(_ name: StaticString) -> Int? { self[name]?.withBytes(\.smallNumber) }
}

extension UnsafeBufferPointer<UInt8> {
    /// Nil unless it is up to twelve digits.
    @inline(__always) var smallNumber: Int? {
        guard !isEmpty, count <= 12, allSatisfy(\.isDigit) else { return nil }
        return reduce(0) { $0 &* 10 &+ Int($1 &- 0x30) }
    }
}
