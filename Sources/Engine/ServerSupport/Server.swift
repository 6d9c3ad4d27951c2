import FileSupport
import TableCore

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

    package init(name: String, type: ColumnType, typeName: String, isOrdered: Bool) {
        column = Column(name: name, declaredType: type)
        self.typeName = typeName
        self.isOrdered = isOrdered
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
    /// False if asking again may give other cells, as a view with the time of day would.
    package var isRepeatable: Bool = true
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
    /// Runs a statement of Rowan's own.
    func start(_ statement: ServerStatement) throws -> any RowStream
    /// Runs the user's statement, which begins with a word that reads, so that it cannot write.
    func startReadOnly(_ sql: String) throws -> any RowStream
    func tableNames() throws -> [String]
    func estimatedRowCount(of table: ServerTable) throws -> Int?

    /// What stands for the value with this number, from 1. Nil if values have to be written as constants.
    func placeholder(_ number: Int) -> String?
    /// Reads `constant`, which stands for `text`, as a value that the column can be compared with.
    func value(_ constant: String, spelled text: String, for column: ServerColumn) -> String
    /// A column's value as the text of its cell.
    func text(of expression: String, in column: ServerColumn) -> String
    func match(_ text: String, pattern: String) -> String
    func sum(of expression: String, in column: ServerColumn) -> String
}
