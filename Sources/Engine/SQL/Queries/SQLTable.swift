import RowanSupport
import RowanTables

/// A table that a query may use. It is opened only if the query names it.
package struct SQLTable: Sendable {
    /// The table with all its rows counted.
    package struct Opened: Sendable {
        let table: any Table
        /// Whether its format tells NULL from empty text. If not, an empty cell is NULL.
        let hasNulls: Bool
        let findings: [Finding]

        package init(_ table: any Table, hasNulls: Bool, findings: [Finding] = []) {
            self.table = table
            self.hasNulls = hasNulls
            self.findings = findings
        }
    }

    /// What comes before the dot, for one of the tables of a file that has several.
    package let schema: String?
    package let name: String
    /// What the user is told if a query uses it.
    package var note: String?
    /// Whether `rowid` gives each row's position. Unlike a column of ours, a star does not take that in.
    var hasRowIDs = false
    let open: @Sendable (WorkProgress) throws -> Opened

    package init(
        schema: String? = nil, name: String,
        open: @escaping @Sendable (WorkProgress) throws -> Opened
    ) {
        func printable(_ text: String) -> String {
            text.isEmpty ? "_" : String(decoding: text.utf8.map { max($0, .space) }, as: UTF8.self)
        }
        self.schema = schema.map(printable)
        self.name = printable(name)
        self.open = open
    }

    /// How a query names it.
    package var reference: String {
        [schema, name].compactMap { $0.map(SQLText.name) }.joined(separator: ".")
    }

    var quotedReference: String {
        [schema, name].compactMap { $0.map(SQLText.identifier) }.joined(separator: ".")
    }

    func isNamed(by use: ParsedQuery.TableUse) -> Bool {
        name.lowercased() == use.name.lowercased()
            && (schema?.lowercased() ?? "main") == (use.schema?.lowercased() ?? "main")
    }
}

extension [SQLTable] {
    /// Without those that have the same name as another, since a query could mean either.
    package var withoutAmbiguousNames: [SQLTable] {
        let counts = Dictionary(map { ($0.quotedReference.lowercased(), 1) }, uniquingKeysWith: +)
        return filter { counts[$0.quotedReference.lowercased()] == 1 }
    }
}
