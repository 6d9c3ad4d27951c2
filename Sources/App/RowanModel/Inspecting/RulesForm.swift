import Foundation
import RowanExecution
import RowanSupport
import RowanTables
import Translation

/// The controls that set the rules of the cursor's column.
@MainActor
package final class RulesForm {
    private unowned let session: TableSession
    /// What is in the fields, which the schema would give back tidied while the user is still typing.
    private var typed: (column: ColumnID?, texts: [RuleKind: String]) = (nil, [:])

    init(session: TableSession) { self.session = session }

    package var lines: [FormLine] {
        let table = session.table
        guard let id = session.navigator.currentColumn, let place = table.place(of: id) else {
            return []
        }
        if typed.column != id { typed = (id, [:]) }
        let column = table.columns[place]
        let schema = session.state.rules ?? TableSchema(naming: [])
        let name =
            schema.fields.compactMap { $0["name"]?.text }.first {
                (try? table.columns.index(of: $0)) == place
            } ?? table.columns.distinctNames(mindingCase: true)[place]

        func tick(_ title: String, isOn: Bool, _ set: @escaping (inout TableSchema, Bool) -> Void)
            -> FormLine
        {
            FormLine(
                "",
                [
                    .checkBox(name: title, isOn: isOn) { [weak self] isOn in
                        self?.change { set(&$0, isOn) }
                    }
                ])
        }
        func tick(_ title: String, _ kind: RuleKind) -> FormLine {
            tick(title, isOn: schema[field: name, constraint: kind] == .truth(true)) {
                $0[field: name, constraint: kind] = $1 ? .truth(true) : nil
            }
        }
        func field(_ title: String, hint: String, _ kind: RuleKind) -> FormControl {
            let stored = schema[field: name, constraint: kind].map {
                $0.list?.map(\.spelling).joined(separator: "; ") ?? $0.spelling
            }
            return .text(name: title, value: typed.texts[kind] ?? stored ?? "", hint: hint) {
                [weak self] text in
                self?.typed.texts[kind] = text
                self?.change { schema in
                    if kind == .minimum || kind == .maximum, !Self.isTyped(schema[field: name]) {
                        Self.setType(of: column, named: name, in: &schema)
                    }
                    schema[field: name, constraint: kind] = Self.value(
                        of: text, for: kind, in: column)
                }
            }
        }
        let noun = CellReader(column).noun.flatMap {
            column.type == .duration ? nil : column.type == .integer ? tr("a whole number") : $0
        }
        let all: [FormLine?] = [
            FormLine(
                tr("Rules for the column"),
                [
                    .column(tr("Column"), of: table, chosen: id) { [weak session] in
                        $0.map { session?.navigator.go(toColumn: $0) }
                    }
                ]),
            noun.map { noun in
                tick(tr("Must be %s", noun), isOn: Self.isTyped(schema[field: name])) {
                    Self.setType(of: $1 ? column : nil, named: name, in: &$0)
                }
            },
            tick(tr("Required"), .required), tick(tr("Unique"), .unique),
            tick(tr("Part of the key"), isOn: schema.primaryKey.contains(name)) { schema, isOn in
                schema[field: name] = schema[field: name]
                schema.primaryKey = schema.primaryKey.filter { $0 != name } + (isOn ? [name] : [])
            },
            noun != nil && column.type != .toggle
                ? FormLine(
                    tr("Range"),
                    [
                        field(tr("Minimum"), hint: tr("At least"), .minimum),
                        field(tr("Maximum"), hint: tr("At most"), .maximum),
                    ])
                : FormLine(
                    tr("Length"),
                    [
                        field(tr("Least length"), hint: tr("At least"), .minLength),
                        field(tr("Greatest length"), hint: tr("At most"), .maxLength),
                    ]),
            FormLine(
                tr("Pattern"), [field(tr("Pattern"), hint: tr("Such as [A-Z]{2}[0-9]+"), .pattern)]),
            FormLine(
                tr("Allowed values"),
                [field(tr("Allowed values"), hint: tr("Such as open; closed"), .allowed)]),
            referenceLine(forField: name, in: schema),
        ]
        return all.compactMap { $0 }
    }

    /// The other tables of the file and those of other tabs, by the names that a rule gives them.
    var otherTables: [(name: String, input: TableInput, columns: [String])] {
        guard let tab = session.tab else { return [] }
        let own = tab.knownTables.filter { $0 != session.openTable.name }.map { name in
            (
                name, TableInput(in: tab, table: name),
                session.document.catalog[name]?.columns.map(\.name) ?? []
            )
        }
        return own
            + TableInput.all(in: tab.workspace, for: tab).filter {
                $0.session?.document !== session.document
            }.map { ($0.title, $0, $0.openTable?.table.columns.map(\.name) ?? []) }
    }

    func forgetTyping() { typed = (nil, [:]) }

    private func referenceLine(forField name: String, in schema: TableSchema) -> FormLine {
        let own = schema.foreignKeys.first { $0.fields == [name] }
        var tables = otherTables.map { (name: $0.name, columns: $0.columns) }
        if let own, !tables.contains(where: { $0.name == own.table }) {
            tables.append((own.table, own.otherFields))
        }
        let set: @MainActor (String?, String?) -> Void = { [weak self] table, column in
            self?.change { schema in
                schema[field: name] = schema[field: name]
                schema.foreignKeys =
                    schema.foreignKeys.filter { $0 != own }
                    + (table.map {
                        [.init(fields: [name], table: $0, otherFields: [column ?? name])]
                    } ?? [])
            }
        }
        let none = tables.isEmpty ? tr("Open the other table in a tab") : tr("No other table")
        let table = FormControl.choice(
            tr("Other table"),
            among: [(none, nil)]
                + tables.map { ($0.name.nonEmpty ?? tr("This table"), Optional($0.name)) },
            chosen: own?.table
        ) { [tables] chosen in
            let columns = tables.first { $0.name == chosen }?.columns ?? []
            set(chosen, columns.first { $0.nameKey == name.nameKey } ?? columns.first)
        }
        let column = own.map { own in
            FormControl.choice(
                tr("Other column"),
                among: (tables.first { $0.name == own.table }?.columns ?? []).map { ($0, $0) },
                chosen: own.otherFields.first ?? ""
            ) { set(own.table, $0) }
        }
        return FormLine(tr("Must be in"), [table, column])
    }

    private func change(_ change: (inout TableSchema) -> Void) {
        var schema = session.state.rules ?? TableSchema(naming: session.table.columns)
        change(&schema)
        session.change { $0.rules = schema }
    }

    private static func isTyped(_ field: TableSchema.Members) -> Bool {
        ![nil, "any", "string"].contains(field["type"]?.text)
    }

    /// With no column it takes any text, which has no range.
    private static func setType(
        of column: Column?, named name: String, in schema: inout TableSchema
    ) {
        let spellingKeys = [
            "format", "decimalChar", "groupChar", "bareNumber", "trueValues", "falseValues",
        ]
        schema[field: name] = schema[field: name].filter { !spellingKeys.contains($0.key) }.merging(
            column.map(TableSchema.type) ?? ["type": .text("any")]
        ) { $1 }
        for kind in column == nil
            ? [RuleKind.minimum, .maximum, .exclusiveMinimum, .exclusiveMaximum]
            : [.minLength, .maxLength]
        { schema[field: name, constraint: kind] = nil }
    }

    private static func value(of text: String, for kind: RuleKind, in column: Column) -> JSONTree? {
        guard let trimmed = String(text.trimmed).nonEmpty else { return nil }
        switch kind {
        case .pattern: return .text(text)
        case .allowed:
            let values = text.split(separator: Character(text.contains(";") ? ";" : ",")).map {
                String(String($0).trimmed)
            }
            return .list(values.filter { !$0.isEmpty }.map(JSONTree.text))
        default:
            let isNumber = !column.type.isDate && trimmed.withBytes(JSONScanner.isNumber)
            return isNumber
                ? Int(trimmed).map(JSONTree.number)
                    ?? Decimal(string: trimmed).map(JSONTree.decimal) : .text(trimmed)
        }
    }
}
