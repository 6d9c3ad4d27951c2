import RowanSupport

/// One cell's content.
@usableFromInline
package struct Field: Codable, Hashable, Sendable {
    @usableFromInline
    package enum Kind: UInt8, Codable, Sendable {
        case text
        /// SQL's NULL or JSON's null. Its text is empty, unless it says why there is no value.
        case null
        /// Its text is its bytes in hexadecimal.
        case blob
    }

    package var text: String
    package var kind: Kind

    package init(_ text: String, kind: Kind = .text) {
        self.text = text
        self.kind = kind
    }

    package static let null: Field = Field("", kind: .null)
    /// In place of a formula's result that is stale or was never stored. Like a workbook's errors, it is not translated.
    package static let awaiting: Field = Field("(awaiting recalculation)", kind: .null)

    /// By bytes: to a file, two ways of writing one accent are different texts.
    @usableFromInline
    package static func == (left: Field, right: Field) -> Bool {
        left.kind == right.kind && left.text.utf8.elementsEqual(right.text.utf8)
    }

    @usableFromInline
    package func hash(into hasher: inout Hasher) { hasher.combine(text) }

    /// A blob's bytes, or as many as were read.
    package var blobBytes: [UInt8] { Array(Self.bytes(inHexadecimal: text)) }

    /// The format of a blob that is a picture, such as "PNG".
    package var pictureFormat: String? {
        kind == .blob
            ? PictureFormat.name(of: Array(Self.bytes(inHexadecimal: text).prefix(12))) : nil
    }

    private static func bytes(inHexadecimal text: String) -> some Sequence<UInt8> {
        sequence(state: text.utf8.makeIterator()) { digits in
            guard let high = digits.next()?.hexadecimalValue,
                let low = digits.next()?.hexadecimalValue
            else { return nil }
            return high << 4 | low
        }
    }
}

/// One record in full, with the columns of its table.
package struct Record: Sendable {
    package let columns: [Column]
    package let fields: [Field]

    package init(columns: [Column], fields: [Field]) {
        self.columns = columns
        self.fields = fields
    }
}
