import RowanPlans
import RowanSupport
import RowanTables
import Translation

/// One rule of a schema, for some columns of a table.
package struct Rule: Sendable {
    package let kind: RuleKind
    package let columns: [ColumnID]
    /// What it asks for, to follow the name of the column.
    package let demand: String
}

/// A schema whose fields have been found in a table, by their names. Making one reads no rows.
package struct BoundRules: Sendable {
    struct Field: Sendable {
        let id: ColumnID
        let place: Int
        let type: FieldType
        let missing: [[UInt8]]
        /// The numbers of its rules.
        var typeRule = 0
        var requiredRule: Int?
        var bounds: [Bound] = []
        var lengths: [(rule: Int, range: ClosedRange<Int>)] = []
        var pattern: (rule: Int, text: String)?
        var choices: [(rule: Int, digests: Set<UInt128>, texts: [String])] = []
        /// Whether it is part of a key.
        var isInKey = false

        /// Whether any cell could fail it.
        var isChecked: Bool {
            type.takesAnyText == false || requiredRule != nil || !bounds.isEmpty || !lengths.isEmpty
                || pattern != nil || !choices.isEmpty || isInKey
        }
    }

    /// A least or a greatest value.
    struct Bound: Sendable {
        let rule: Int
        let key: TypedKey
        let comparison: Filter.Comparison
        /// Nil unless the schema spells it as a filter would.
        let plainText: String?
    }

    /// Some fields whose values together must be unique, or be in another table.
    struct Key: Sendable {
        let rule: Int
        /// Indices in `fields`.
        let fields: [Int]
        var reference: TableSchema.Reference?
    }

    /// Those of the columns from left to right, and then the keys.
    package private(set) var rules: [Rule] = []
    package private(set) var findings: [Finding] = []
    let digester = CellDigester()
    private(set) var fields: [Field] = []
    private(set) var keys: [Key] = []

    /// It throws by name for a field that the table lacks, and for whatever Rowan would not check.
    package init(_ schema: TableSchema, in table: any Table) throws {
        let names = table.columns.distinctNames(mindingCase: true)
        let places = Dictionary(zip(names, 0...)) { first, _ in first }
        if let key = ["foreignKeys", "uniqueKeys", "missingValues"].first(where: {
            schema.members[$0].map { $0.list == nil } == true
        }) {
            throw DataError.refused(tr("“%s” must be a list", key))
        }
        let matching = schema.members["fieldsMatch"]?.spelling
        var found: [(name: String, place: Int, members: TableSchema.Members)] = []
        for field in schema.fields {
            let name = field["name"]?.spelling ?? ""
            if let place = places[name] ?? (try? table.columns.index(of: name)) {
                found.append((name, place, field))
            } else if !["superset", "partial"].contains(matching)
                || field["constraints"]?["required"] == .truth(true)
            {
                throw DataError.refused(
                    tr("The rules are for a column “%s”, which the table lacks", name.excerpt))
            }
        }
        try compare(found.map(\.place), with: names, by: matching)
        found.sort { $0.place < $1.place }
        let primaryKey = schema.primaryKey
        for (name, place, members) in found {
            do {
                try bind(
                    members, at: place, of: table, missing: schema.members["missingValues"],
                    isInPrimaryKey: primaryKey.contains(name))
            } catch DataError.refused(let reason) {
                throw DataError.refused(tr("In the rules of “%s”: %s", name.excerpt, reason))
            }
        }
        func addKey(
            _ kind: RuleKind, _ names: [String], demand: String,
            reference: TableSchema.Reference? = nil
        ) throws {
            let indices = names.compactMap { name in found.firstIndex { $0.name == name } }
            guard !names.isEmpty, indices.count == names.count,
                reference?.otherFields.count ?? names.count == names.count
            else {
                throw DataError.refused(
                    tr(
                        "The fields of “%s” are not right: %s", kind.rawValue,
                        names.listed(atMost: 8)))
            }
            for index in indices { fields[index].isInKey = true }
            keys.append(
                Key(
                    rule: add(kind, indices.map { fields[$0].id }, demand), fields: indices,
                    reference: reference))
        }
        if !primaryKey.isEmpty {
            try addKey(
                .primaryKey, primaryKey, demand: tr("is a key, and an earlier row has the same"))
        }
        for key in schema.uniqueKeys {
            try addKey(.uniqueKeys, key, demand: tr("is a key, and an earlier row has the same"))
        }
        for key in schema.foreignKeys {
            let own = key.otherFields.joined(separator: ", ").excerpt
            try addKey(
                .foreignKeys, key.fields,
                demand: key.table.isEmpty
                    ? tr("must be in the column “%s”", own)
                    : tr("must be in “%s” of “%s”", own, key.table.excerpt), reference: key)
        }
    }

    /// The values that a column may have, if its rules list them.
    package func allowedValues(in column: ColumnID) -> [String]? {
        fields.first { $0.id == column }?.choices.first?.texts
    }

    private mutating func add(_ kind: RuleKind, _ columns: [ColumnID], _ demand: String) -> Int {
        rules.append(Rule(kind: kind, columns: columns, demand: demand))
        return rules.count - 1
    }

    /// Columns go by name, so further ones or another order are a failure only if the schema says so outright.
    private mutating func compare(_ places: [Int], with names: [String], by matching: String?)
        throws
    {
        let others = Set(names.indices).subtracting(places).sorted().map { names[$0] }
        guard [nil, "exact", "equal", "subset", "superset", "partial"].contains(matching) else {
            throw DataError.refused(
                tr("Rowan does not check “fieldsMatch” as “%s”", matching?.excerpt ?? ""))
        }
        guard !places.isEmpty || matching != "partial" else {
            throw DataError.refused(tr("The table has none of the columns that the rules are for"))
        }
        guard others.isEmpty || !["exact", "equal", "superset"].contains(matching) else {
            throw DataError.refused(
                tr(
                    "The rules allow no further columns, and the table has %s",
                    others.listed(atMost: 8)))
        }
        guard matching != "exact" || places == places.sorted() else {
            throw DataError.refused(tr("The columns are not in the order that the rules ask for"))
        }
        if matching == nil, !others.isEmpty {
            findings.append(
                Finding(.note, tr("There are no rules for %s", others.listed(atMost: 8))))
        }
    }

    private mutating func bind(
        _ members: TableSchema.Members, at place: Int, of table: any Table, missing: JSONTree?,
        isInPrimaryKey: Bool
    ) throws {
        func values(in list: JSONTree?) -> [JSONTree]? {
            list?.list?.map { $0.members?["value"] ?? $0 }
        }
        let type = try FieldType(
            members, spelling: table.columns[place].spelling,
            holdsNumbers: table.columns[place].hasDecimalPoint)
        let id = table.columnIDs[place]
        var field = Field(
            id: id, place: place, type: type,
            missing: (values(in: members["missingValues"] ?? missing) ?? [.text("")]).map {
                Array($0.spelling.utf8)
            })
        guard let constraints = (members["constraints"] ?? .object([:])).members else {
            throw DataError.refused(tr("“constraints” must be an object"))
        }
        if let stray = RuleKind.constraints.first(where: { members[$0.rawValue] != nil }) {
            throw DataError.refused(tr("“%s” belongs among the “constraints”", stray.rawValue))
        }
        if let unknown = Set(constraints.keys).subtracting(RuleKind.constraints.map(\.rawValue))
            .min()
        {
            throw DataError.refused(tr("Rowan does not check the constraint “%s”", unknown.excerpt))
        }
        // A value in a schema is written as its field's cells are, or else as JSON and ISO write it.
        let plain = try FieldType([
            "type": .text(type.kind == .integer ? "number" : type.kind.rawValue)
        ])
        func key(of value: JSONTree) -> TypedKey? {
            value.text?.withBytes(type.key) ?? value.spelling.withBytes(plain.key)
        }

        field.typeRule = add(.type, [id], tr("must be %s", type.noun))
        for kind in RuleKind.constraints + [.categories] {
            let given = kind == .categories ? members["categories"] : constraints[kind.rawValue]
            guard let value = kind == .required && isInPrimaryKey ? .truth(true) : given else {
                continue
            }
            let unsuited = DataError.refused(
                tr(
                    "“%s” cannot be %s for the type “%s”", kind.rawValue, value.spelling.excerpt,
                    type.kind.rawValue))
            switch (kind, value) {
            case (.required, .truth(false)), (.unique, .truth(false)): continue
            case (.required, .truth): field.requiredRule = add(kind, [id], tr("must be filled"))
            case (.unique, .truth):
                field.isInKey = true
                keys.append(
                    Key(
                        rule: add(
                            kind, [id], tr("must be unique, and an earlier row has the same")),
                        fields: [fields.count]))
            case (.minLength, .number(let length)) where type.kind.hasLength && length >= 0:
                field.lengths.append(
                    (
                        add(kind, [id], tr("must have a length of at least %s", length.grouped)),
                        length...Int.max
                    ))
            case (.maxLength, .number(let length)) where type.kind.hasLength && length >= 0:
                field.lengths.append(
                    (
                        add(kind, [id], tr("must have a length of at most %s", length.grouped)),
                        0...length
                    ))
            case (.minimum, _), (.maximum, _), (.exclusiveMinimum, _), (.exclusiveMaximum, _):
                guard type.kind.hasKeys, type.kind != .boolean, let bound = key(of: value) else {
                    throw unsuited
                }
                let text = value.spelling.excerpt
                let (comparison, demand): (Filter.Comparison, String) =
                    switch kind {
                    case .minimum: (.atLeast, tr("must be at least %s", text))
                    case .maximum: (.atMost, tr("must be at most %s", text))
                    case .exclusiveMinimum: (.greater, tr("must be more than %s", text))
                    default: (.less, tr("must be less than %s", text))
                    }
                let isPlain =
                    value.spelling.wholeMatch(of: /-?[0-9.:-]+/) != nil && type.isWrittenPlainly
                field.bounds.append(
                    Bound(
                        rule: add(kind, [id], demand), key: bound, comparison: comparison,
                        plainText: isPlain ? value.spelling : nil))
            case (.pattern, .text(let text)):
                _ = try TextPattern(text, isRegex: true).makeFinder()
                field.pattern = (
                    add(kind, [id], tr("must match the pattern %s", text.excerpt)), text
                )
            case (.allowed, .list(let list)), (.categories, .list(let list)):
                let allowed = kind == .categories ? values(in: value) ?? [] : list
                let digests = try allowed.map { [digester] value in
                    guard
                        let digest = type.kind.hasKeys
                            ? key(of: value).map({ key in
                                value.spelling.withBytes {
                                    type.digest(of: $0, keyed: key, by: digester)
                                }
                            })
                            : value.spelling.withBytes({ type.digest(of: $0, by: digester) })
                    else { throw unsuited }
                    return digest
                }
                field.choices.append(
                    (
                        add(
                            kind, [id],
                            tr("must be one of %s", allowed.map(\.spelling).listed(atMost: 6))),
                        Set(digests), allowed.map(\.spelling)
                    ))
            default: throw unsuited
            }
        }
        fields.append(field)
    }
}

extension CellDigester {
    @inline(__always) func digestOfKey(_ key: TypedKey) -> UInt128 {
        withUnsafeBytes(of: (key.head, key.middle, key.low)) {
            digestOfBytes($0.assumingMemoryBound(to: UInt8.self))
        }
    }
}

extension FieldType {
    /// Equal values have the same one, which is never zero. Nil for a cell that does not fit.
    func digest(of cell: Cell, by digester: CellDigester) -> UInt128? {
        guard !kind.hasKeys else {
            return key(for: cell).map { digest(of: cell, keyed: $0, by: digester) }
        }
        return value(of: cell).map {
            ($0.spelling?.withBytes(digester.digest(of:)) ?? digester.digest(of: cell)) | 1 << 64
        }
    }

    /// A key holds only a number's first digits, so any further ones are mixed in.
    @inline(__always) func digest(of cell: Cell, keyed key: TypedKey, by digester: CellDigester)
        -> UInt128
    {
        let digest = digester.digestOfKey(key)
        guard cell.count > Self.keyDigits, kind == .integer || kind == .number else {
            return digest
        }
        let digits = cell.prefix { $0.lowercased != UInt8(ascii: "e") }.filter(\.isDigit).drop {
            $0 == 0x30
        }.reversed().drop { $0 == 0x30 }
        return digits.count > Self.keyDigits
            ? digest ^ Array(digits).withUnsafeBufferPointer(digester.digestOfBytes) : digest
    }
}
