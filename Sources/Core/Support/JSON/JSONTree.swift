import Foundation
import Translation

/// Any JSON value. It holds a part of a document that can be decoded only later, once there is a table to bind it to.
package enum JSONTree: Codable, Equatable, Sendable {
    case null
    case truth(Bool)
    case number(Int)
    /// A number that is not whole, or is too large.
    case decimal(Decimal)
    case text(String)
    case list([JSONTree])
    case object([String: JSONTree])

    package init(encoding value: some Encodable, userInfo: [CodingUserInfoKey: any Sendable]) throws
    {
        let encoder = JSONEncoder()
        encoder.userInfo = userInfo
        self = try JSONDecoder().decode(JSONTree.self, from: encoder.encode(value))
    }

    package func decoded<Value: Decodable>(
        as type: Value.Type, userInfo: [CodingUserInfoKey: any Sendable]
    ) throws -> Value {
        try JSONDecoder.decode(type, from: JSONEncoder().encode(self), userInfo: userInfo)
    }

    /// A member of an object.
    package subscript(key: String) -> JSONTree? {
        if case .object(let members) = self { members[key] } else { nil }
    }

    package var text: String? { if case .text(let text) = self { text } else { nil } }
    package var list: [JSONTree]? { if case .list(let parts) = self { parts } else { nil } }
    package var members: [String: JSONTree]? {
        if case .object(let members) = self { members } else { nil }
    }

    /// A text as it is, and anything else as compact JSON with its keys in order.
    package var spelling: String {
        let encoder = JSONEncoder()
        encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
        return text ?? String(decoding: (try? encoder.encode(self)) ?? Data(), as: UTF8.self)
    }

    package init(from decoder: any Decoder) throws {
        let value = try decoder.singleValueContainer()
        self =
            try value.decodeNil()
            ? .null
            : (try? .text(value.decode(String.self))) ?? (try? .truth(value.decode(Bool.self)))
                ?? (try? .number(value.decode(Int.self)))
                ?? (try? .decimal(value.decode(Decimal.self)))
                ?? (try? .list(value.decode([JSONTree].self)))
                ?? .object(value.decode([String: JSONTree].self))
    }

    package func encode(to encoder: any Encoder) throws {
        var container = encoder.singleValueContainer()
        switch self {
        case .null: try container.encodeNil()
        case .truth(let value): try container.encode(value)
        case .number(let value): try container.encode(value)
        case .decimal(let value): try container.encode(value)
        case .text(let value): try container.encode(value)
        case .list(let value): try container.encode(value)
        case .object(let value): try container.encode(value)
        }
    }
}

extension JSONDecoder {
    /// Decodes what a person may have written, and says plainly where that is wrong.
    package static func decode<Value: Decodable>(
        _ type: Value.Type, from data: Data, userInfo: [CodingUserInfoKey: any Sendable]
    ) throws -> Value {
        let decoder = JSONDecoder()
        decoder.userInfo = userInfo
        func place(_ keys: [any CodingKey]) -> String {
            keys.map { $0.intValue.map { String($0 + 1) } ?? $0.stringValue }.joined(
                separator: " › "
            ).excerpt(limit: 200)
        }
        do { return try decoder.decode(type, from: data) } catch DecodingError.keyNotFound(
            let key, let context)
        {
            throw DataError.damaged(tr("“%s” is missing", place(context.codingPath + [key])))
        } catch DecodingError.typeMismatch(_, let context), DecodingError.valueNotFound(
            _, let context), DecodingError.dataCorrupted(let context)
        {
            throw DataError.damaged(
                context.codingPath.isEmpty
                    ? tr("It is not valid JSON of the right form")
                    : tr("“%s” has a wrong value", place(context.codingPath)))
        }
    }
}
