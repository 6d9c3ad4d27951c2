import Foundation
import RowanSupport
import RowanTables
import Translation

/// The rules of a table, as a Frictionless Table Schema 2.0. It keeps the whole document, so that what others have written in it survives a change.
package struct TableSchema: Codable, Equatable, Sendable {
    package typealias Members = [String: JSONTree]

    package static let largestFile = 16 << 20

    package private(set) var members: Members

    /// It has a field for each column, and no rules yet.
    package init(naming columns: [Column]) {
        members = [
            "$schema": .text("https://datapackage.org/profiles/2.0/tableschema.json"),
            "fields": .list(
                columns.distinctNames(mindingCase: true).map {
                    .object(["name": .text($0), "type": .text("any")])
                }),
        ]
    }

    package init(json: [UInt8]) throws {
        guard json.count <= Self.largestFile else {
            throw DataError.refused(
                tr("A schema may have at most %s", Self.largestFile.counting(.bytes)))
        }
        self = try JSONDecoder.decode(TableSchema.self, from: Data(json), userInfo: [:])
    }

    package init(from decoder: any Decoder) throws {
        members = try Members(from: decoder)
        guard members["fields"]?.list?.allSatisfy({ $0["name"]?.text != nil }) == true else {
            throw DataError.refused(
                tr("This is no Table Schema, which has a list of “fields” that each have a “name”"))
        }
    }

    package func encode(to encoder: any Encoder) throws { try members.encode(to: encoder) }

    package func json() throws -> [UInt8] {
        let encoder = JSONEncoder()
        encoder.outputFormatting = [.prettyPrinted, .sortedKeys, .withoutEscapingSlashes]
        return try Array(encoder.encode(self)) + [.lineFeed]
    }

    package var fields: [Members] { members["fields"]?.list?.compactMap(\.members) ?? [] }

    mutating func replaceFields(with fields: [Members]) {
        members["fields"] = .list(fields.map { .object($0.filter { $0.value != .object([:]) }) })
    }

    /// A field that it lacks has only its name, and setting that adds it.
    package subscript(field name: String) -> Members {
        get {
            fields.first { $0["name"]?.text == name } ?? [
                "name": .text(name), "type": .text("any"),
            ]
        }
        set {
            var all = fields
            if let index = all.firstIndex(where: { $0["name"]?.text == name }) {
                all[index] = newValue
            } else {
                all.append(newValue)
            }
            replaceFields(with: all)
        }
    }

    package subscript(field name: String, constraint constraint: RuleKind) -> JSONTree? {
        get { self[field: name]["constraints"]?[constraint.rawValue] }
        set {
            var constraints = self[field: name]["constraints"]?.members ?? [:]
            constraints[constraint.rawValue] = newValue
            self[field: name]["constraints"] = .object(constraints)
        }
    }

    package var primaryKey: [String] {
        get { Self.names(in: members["primaryKey"]) }
        set { members["primaryKey"] = newValue.isEmpty ? nil : .list(newValue.map(JSONTree.text)) }
    }

    package var uniqueKeys: [[String]] { members["uniqueKeys"]?.list?.map(Self.names) ?? [] }

    package var foreignKeys: [Reference] {
        get {
            members["foreignKeys"]?.list?.map {
                Reference(
                    fields: Self.names(in: $0["fields"]),
                    table: $0["reference"]?["resource"]?.text ?? "",
                    otherFields: Self.names(in: $0["reference"]?["fields"]))
            } ?? []
        }
        set {
            let keys = newValue.map { key in
                JSONTree.object([
                    "fields": .list(key.fields.map(JSONTree.text)),
                    "reference": .object([
                        "resource": .text(key.table),
                        "fields": .list(key.otherFields.map(JSONTree.text)),
                    ]),
                ])
            }
            members["foreignKeys"] = keys.isEmpty ? nil : .list(keys)
        }
    }

    /// Version 1 allows one name in place of a list.
    private static func names(in tree: JSONTree?) -> [String] {
        tree?.list?.map(\.spelling) ?? tree.map { [$0.spelling] } ?? []
    }

    /// Some fields whose values must be in another table.
    package struct Reference: Equatable, Sendable {
        package var fields: [String]
        /// It is empty for the same table.
        package var table: String
        package var otherFields: [String]

        package init(fields: [String], table: String, otherFields: [String]) {
            self.fields = fields
            self.table = table
            self.otherFields = otherFields
        }
    }
}

/// What a cell or a row can fail. The raw values are the schema's own words, and the order is that of the failures of one cell.
package enum RuleKind: String, CaseIterable, Sendable {
    case type, required, unique, minLength, maxLength, minimum, maximum, exclusiveMinimum,
        exclusiveMaximum, pattern
    case allowed = "enum"
    case categories, primaryKey, uniqueKeys, foreignKeys

    static let constraints: [RuleKind] = [
        .required, .unique, .minLength, .maxLength, .minimum, .maximum, .exclusiveMinimum,
        .exclusiveMaximum, .pattern, .allowed,
    ]

    /// Whether it takes other rows to tell.
    package var isAboutOtherRows: Bool {
        [.unique, .primaryKey, .uniqueKeys, .foreignKeys].contains(self)
    }
}
