/// Something odd in a file that still opens.
package struct Warning: Equatable, Sendable {
    package let message: String
    /// The first row concerned, counting from 0.
    package let row: Int?
    /// Whether it only tells what was done, and is no reason to doubt the result.
    package let isNote: Bool

    package init(message: String, row: Int?, isNote: Bool = false) {
        self.message = message
        self.row = row
        self.isNote = isNote
    }
}
