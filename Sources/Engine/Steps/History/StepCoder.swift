import RowanExecution
import RowanPlans
import RowanSupport
import RowanTables
import Translation

/// A step apart from any table, with its columns by name.
///
/// Recipes have steps in this form: see the manual. A change needs a new version of those, and a way to read the old.
package struct StoredStep: Sendable {
    /// The name of its kind.
    package var step: String
    /// What it does, for people.
    package var says: String?
    package var with: JSONTree?
    package var scope: JSONTree?
    /// The columns that it needs, each with the type and the spelling that it had, as `--type` gives them.
    package var needs: [String: String] = [:]
    /// The other tables that it reads, which it refers to by their numbers from 1.
    package var tables: [TableRef] = []
    /// What it did the last time that it was saved.
    package var count: StepCount?
    package var isOff: Bool = false

    package init(step: String) { self.step = step }
}

/// Turns steps into their stored form and back, for the table as it stands before them.
package struct StepCoder {
    package static let builtIn: [any Step.Type] = [
        TrimSpaces.self, SqueezeSpaces.self, ChangeCase.self, FillBlanks.self, RewriteValues.self,
        MergeValues.self, ReplaceText.self,
        SetCells.self, ClearCells.self, UpdateTotals.self, Categorize.self, Corrections.self,
        DeleteRows.self, RemoveEmptyRows.self, SortRows.self, RemoveDuplicates.self,
        AppendRows.self,
        AddColumn.self, RenameColumn.self, MoveColumn.self, DeleteColumn.self, AddHeader.self,
        ChooseType.self, ResetType.self,
        SplitColumn.self, JoinColumns.self, LookUp.self, ComputeColumn.self,
        Unpivot.self, SplitRows.self, Transpose.self, JoinTables.self,
    ]

    private let table: any Table
    private let kinds: [any Step.Type]

    package init(for table: any Table, kinds: [any Step.Type] = builtIn) {
        self.table = table
        self.kinds = kinds
    }

    package func encode(_ scoped: ScopedStep) throws -> StoredStep {
        var step = scoped.step
        var scope = scoped.scope
        scope.query = scope.query.spelledPlainly(in: table)
        scope.query.columns = nil
        // Only these go by the order of the rows.
        if !(step is FillBlanks || step is SortRows) {
            scope.query.sort = []
            scope.query.group = nil
        }
        if let rules = step as? Categorize {
            step = Categorize(
                rules.column,
                by: rules.rules.map {
                    .init(when: $0.when?.spelledPlainly(in: table), gives: $0.gives)
                })
        }
        let needed = Locked(Set(step.namedColumns(in: table)))
        let tables = Locked([TableRef]())
        let userInfo = [CodingUserInfoKey: any Sendable](context: [table, needed, tables])
        var stored = StoredStep(step: type(of: step).name)
        stored.says = scoped.wording(in: table)
        stored.with = try JSONTree(encoding: step, userInfo: userInfo)
        stored.scope =
            scope.query == Query() && scope.selection == nil
            ? nil : try JSONTree(encoding: scope, userInfo: userInfo)
        for place in needed.value.compactMap(table.place) {
            stored.needs[table.columns.reference(at: place)] = table.columns[place].typeText
        }
        stored.tables = tables.value
        return stored
    }

    package func requireKnown(_ stored: StoredStep) throws { _ = try kind(of: stored) }

    /// It throws by name for a column that the table lacks.
    package func decode(_ stored: StoredStep) throws -> ScopedStep {
        var conversions: [String: Conversion] = [:]
        for (name, type) in stored.needs.sorted(by: <) {
            let column = table.columns[try table.columns.index(of: name)]
            guard let old = Column(named: name, typeText: type),
                old.typeText.drop(while: { $0 != ":" })
                    != column.typeText.drop(while: { $0 != ":" })
            else { continue }
            conversions[name.nameKey] = Conversion(from: old, to: column)
        }
        let userInfo = [CodingUserInfoKey: any Sendable](context: [table, Locked(stored.tables)])
        let step = try (stored.with ?? .object([:])).decoded(
            as: kind(of: stored), userInfo: userInfo)
        return ScopedStep(
            step.respelled { text, name in
                conversions[name.nameKey].flatMap { text.withBytes($0.text) } ?? text
            },
            in: try stored.scope?.decoded(as: Scope.self, userInfo: userInfo) ?? Scope())
    }

    private func kind(of stored: StoredStep) throws -> any Step.Type {
        guard let kind = kinds.first(where: { $0.name == stored.step }) else {
            throw DataError.refused(tr("There is no step “%s”", stored.step.excerpt))
        }
        return kind
    }
}

extension Column {
    /// A column with a type as `--type` spells it. Nil if there is no such type.
    package init?(named name: String, typeText: String) {
        guard let choice = TypeChoice(column: name, text: typeText) else { return nil }
        self.init(name: name, type: choice.type)
        spelling = Spelling(
            hasDecimalComma: choice.hasDecimalComma ?? false,
            dateOrder: choice.dateOrder ?? .dayFirst)
    }
}
