import RowanPlans
import RowanTables

/// A statement, with the values that its placeholders stand for.
package struct ServerStatement: Sendable {
    package var text: String
    /// Nil is NULL.
    package var values: [String?]

    package init(_ text: String = "", _ values: [String?] = []) {
        self.text = text
        self.values = values
    }
}

/// A column as a server has it.
package struct ServerColumn: Sendable {
    package var column: Column
    /// In the server's words.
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

    package init(name: String, type: ColumnType, typeName: String, isOrdered: Bool) {
        column = Column(name: name, declaredType: type)
        self.typeName = typeName
        self.isOrdered = isOrdered
        text = name.asIdentifier
    }

    /// Compares it with a value by its type's own operator. `qualifier` is the alias of its table, with a full stop.
    package func comparison(_ sign: String, _ value: String, qualifier: String = "") -> String {
        let name = qualifier + column.name.asIdentifier
        let operand = comparedType.map { "CAST(\(name) AS \($0))" } ?? name
        let operation = operatorSchema.map { "OPERATOR(\($0.asIdentifier).\(sign))" } ?? sign
        return "\(operand) \(operation) \(value)"
    }
}

/// One of a server's tables.
package struct ServerTable: Sendable {
    /// As `--table` takes it.
    package let name: String
    /// As a statement has it.
    package let reference: String
    package let columns: [ServerColumn]
    /// The places of the primary key's columns, if it has one.
    package var key: [Int] = []
    /// Whether `>` on its key agrees with the key's order, so that a page can start after the last one's key.
    package var isSeekable: Bool = false
    /// Its first rows, if describing it has brought them, and whether they are all.
    package var start: (batches: [RecordBatch], isWhole: Bool)?

    package init(schema: String, name: String, columns: [ServerColumn]) {
        self.name = schema + "." + name
        reference = schema.asIdentifier + "." + name.asIdentifier
        self.columns = columns
    }
}

/// What differs between kinds of server: how they are asked, and the parts of SQL that they spell in their own ways.
package protocol Server: Sendable {
    /// How its answers differ from the engine's, for the user.
    var rules: String { get }
    /// Whether a comment can have another inside it.
    var nestsComments: Bool { get }
    /// Runs a statement of Rowan's own, which reads.
    func start(_ statement: ServerStatement) throws -> any RowStream
    /// Runs the user's statement, which begins with a word that reads, so that it cannot write.
    func startReadOnly(_ sql: String) throws -> any RowStream
    func tableNames() throws -> [String]
    func estimatedRowCount(of table: ServerTable) throws -> Int?
    /// Whether a statement with a limit and no order may give other rows each time, though the table has not changed.
    func picksRowsAtRandom(from table: ServerTable) throws -> Bool

    /// What stands for the value with this number, from 1. Nil if values have to be written as constants.
    func placeholder(_ number: Int) -> String?
    /// Reads `constant`, which stands for `text`, as a value that the column can be compared with.
    func value(_ constant: String, spelled text: String, for column: ServerColumn) -> String
    /// Compares the day and time that a column shows with `value`, which has no zone.
    func clockComparison(of column: ServerColumn, _ kind: Filter.Comparison, _ value: String)
        -> String
    /// The condition that a text has a character other than these. It is null if the text is.
    func holdsMore(_ text: String, than characters: [Unicode.Scalar]) -> String
    func match(_ text: String, pattern: String) -> String
    func sum(of expression: String, in column: ServerColumn) -> String
}
