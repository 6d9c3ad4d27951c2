import RowanPlans
import RowanTables

/// A statement, with the values that its placeholders stand for.
package struct SQLStatement: Sendable {
    package var text: String
    /// Nil is NULL.
    package var values: [String?]

    package init(_ text: String = "", _ values: [String?] = []) {
        self.text = text
        self.values = values
    }
}

/// A column as an SQL engine has it.
package struct SQLColumn: Sendable {
    package var column: Column
    /// The expression that gives its value.
    package var expression: String
    /// In the engine's words.
    package let typeName: String
    /// Whether the server can compare and sort its values. Those of other types go by their text.
    package let isOrdered: Bool
    /// Whether it is text to Rowan, but has another order on the server.
    package var hasOwnOrder: Bool = false
    /// Whether its values are rows, whose type the server does not infer for a constant.
    package var isComposite: Bool = false
    package var isNullable: Bool = true
    /// Whether it holds instants, each of which is shown with a zone.
    package var hasZone: Bool = false
    /// The expression that gives the text of its cell.
    package var text: String
    /// The schema of its type's operators, unless they are built in. Without that, a server would compare by the operators
    /// of another type, and so disagree with its own order and its indexes.
    package var operatorSchema: String?
    /// The type that it has to be cast to before it can be compared.
    package var comparedType: String?
    /// With one, its texts are ordered by that, and are equal whatever the spaces around them.
    package var collation: String?

    package init(name: String, type: ColumnType, typeName: String, isOrdered: Bool) {
        column = Column(name: name, declaredType: type)
        self.typeName = typeName
        self.isOrdered = isOrdered
        expression = name.asIdentifier
        text = name.asIdentifier
    }

    /// What it is sorted by.
    var collated: String { collation.map { "\(expression) COLLATE \($0)" } ?? expression }

    /// Compares it with a value by its type's own operator. `qualifier` is the alias of its table, with a full stop.
    package func comparison(_ sign: String, _ value: String, qualifier: String = "") -> String {
        let name = qualifier + (sign == "=" && collation != nil ? "trim(\(expression))" : collated)
        let operand = comparedType.map { "CAST(\(name) AS \($0))" } ?? name
        let operation = operatorSchema.map { "OPERATOR(\($0.asIdentifier).\(sign))" } ?? sign
        return "\(operand) \(operation) \(value)"
    }
}

/// A table as an SQL engine has it.
package struct SQLRelation: Sendable {
    /// As `--table` takes it.
    package let name: String
    /// As a statement has it.
    package let reference: String
    package let columns: [SQLColumn]
    /// The places of the primary key's columns, if it has one.
    package var key: [Int] = []
    /// Whether `>` on its key agrees with the key's order, so that a page can start after the last one's key.
    package var isSeekable: Bool = false
    /// Its first rows, if describing it has brought them, and whether they are all.
    package var start: (batches: [RecordBatch], isWhole: Bool)?

    /// It says which column has which identity.
    let schema: Schema

    package init(schema: String, name: String, columns: [SQLColumn]) {
        self.init(
            name: schema + "." + name, reference: schema.asIdentifier + "." + name.asIdentifier,
            columns: columns)
    }

    package init(name: String = "", reference: String, columns: [SQLColumn], schema: Schema? = nil)
    {
        self.name = name
        self.reference = reference
        self.columns = columns
        self.schema = schema ?? Schema(columns.map(\.column))
    }
}

extension SQLRelation {
    /// How a row's key compares with that of the row before, if the query's order is just the key's, upwards or downwards.
    package func seekingSign(for query: Query) -> String? {
        guard isSeekable, query.group == nil, query.offset == 0, query.limit == nil else {
            return nil
        }
        let isDescending = query.sort.first?.isDescending == true
        let order = key.map { SortColumn(ColumnID(place: $0), isDescending: isDescending) }
        let isKeyOrder =
            (query.sort.isEmpty || key.allSatisfy { columns[$0].isOrdered })
            && (query.sort.starts(with: order) || !isDescending && order.starts(with: query.sort))
        return isKeyOrder ? (isDescending ? "<" : ">") : nil
    }

    /// Times are gathered by day, unless another period is asked for.
    package func period(of group: GroupColumn) -> DatePeriod? {
        group.period
            ?? (schema.place(of: group.column).map { columns[$0].column.type } == .datetime
                ? .day : nil)
    }
}
