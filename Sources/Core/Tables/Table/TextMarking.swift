/// A table whose file says of each cell whether it is text, however it looks.
package protocol TextMarking: Sendable {
    /// A test of whether the filled cell at a row and a place of the file is stored as text.
    func textMarks() throws -> @Sendable (_ row: Int, _ place: Int) -> Bool
}
