import RowanPlans
import RowanSQL

/// What differs between kinds of server: how they are asked, and their dialect.
package protocol Server: SQLDialect {
    /// How its answers differ from the engine's, for the user.
    var rules: String { get }
    /// Whether a comment can have another inside it.
    var nestsComments: Bool { get }
    /// Runs a statement of Rowan's own, which reads.
    func start(_ statement: SQLStatement) throws -> any RowStream
    /// Runs the user's statement, which begins with a word that reads, so that it cannot write.
    func startReadOnly(_ sql: String) throws -> any RowStream
    func tableNames() throws -> [String]
    func estimatedRowCount(of table: SQLRelation) throws -> Int?
    /// Whether a statement with a limit and no order may give other rows each time, though the table has not changed.
    func picksRowsAtRandom(from table: SQLRelation) throws -> Bool

}
