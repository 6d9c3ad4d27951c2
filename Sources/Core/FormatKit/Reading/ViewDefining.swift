/// A table whose rows may be worked out from the other tables of its file.
package protocol ViewDefining: Sendable {
    /// The statement that made it. Nil if it is no view.
    func viewDefinition() throws -> String?
}
