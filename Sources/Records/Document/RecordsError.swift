import Glibc

/// Why records could not be read or written. The description is a message for the user.
package enum RecordsError: Error, Equatable, CustomStringConvertible {
    case system(code: Int32)
    case unsupported(kind: String)
    case fileChanged
    case tooManyColumns
    case tooManyRowsToGroup
    case tooMuchToCopy
    case noSuchColumn(String)
    case ambiguousColumn(String, numbers: [Int])
    case cancelled

    package var description: String {
        switch self {
        case .system(let code):
            String(cString: strerror(code))
        case .unsupported(let kind):
            "This is \(kind), which Rowan does not read"
        case .fileChanged:
            "The file was changed by another program while it was open"
        case .tooManyColumns:
            "A row has more than \(Limits.columns.grouped) columns, the most that Rowan reads"
        case .tooManyRowsToGroup:
            "Rowan groups at most \(Int(UInt32.max - 1).grouped) rows"
        case .tooMuchToCopy:
            "The rows are more than the \(Limits.clipboardBytes >> 20) MB that the clipboard takes. "
                + "Select fewer, or use 'rowan export'"
        case .noSuchColumn(let name):
            "There is no column \(name.debugDescription)"
        case .ambiguousColumn(let name, let numbers):
            "Several columns are named \(name.debugDescription); choose one by number: "
                + numbers.map { "#\($0)" }.joined(separator: ", ")
        case .cancelled:
            "Cancelled"
        }
    }
}
