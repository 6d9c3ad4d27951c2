import RowanExecution

/// A table that a query may use. It is opened only if the query names it.
package struct SQLTable: Sendable {

    /// What comes before the dot, for one of the tables of a file that has several.
    package let schema: String?
    package let name: String
    /// What the user is told if a query uses it.
    package var note: String?
    /// Whether `rowid` gives each row's position. Unlike a column of ours, a star does not take that in.
    var hasRowIDs = false
    /// Nil for a table that is only listed, as a server's is.
    package let ref: TableRef?

    package init(
        schema: String? = nil, name: String,
        ref: TableRef?
    ) {
        func printable(_ text: String) -> String {
            text.isEmpty ? "_" : String(decoding: text.utf8.map { max($0, .space) }, as: UTF8.self)
        }
        self.schema = schema.map(printable)
        self.name = printable(name)
        self.ref = ref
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
