import Glibc

/// Why records could not be read or written. The description is a message for the user.
package enum RecordsError: Error, Equatable, CustomStringConvertible {
    case system(code: Int32)
    case unsupported(kind: String)
    case temporaryFile(code: Int32)
    case damaged(String)
    case unknownEncoding(String)
    case syntax(String, line: Int, column: Int)
    case database(String)
    case noSuchTable(String, among: [String])
    case noSuchRecord(table: String)
    case noPhotos
    case fileChanged
    case tooManyColumns
    case tooManyRowsToQuery
    case tooManyGroups
    case tooMuchToCopy
    case noSuchColumn(String)
    case ambiguousColumn(String, numbers: [Int])
    case cancelled
    /// An edit or a save that cannot be made, and why.
    case refused(String)
    /// The text could be saved as UTF-8.
    case unencodable(String)
    /// Saving would do this as well, which the user has to agree to.
    case sideEffect(String)
    case changedOnDisk

    /// The error with a place such as "row 3" in its message, if it is about a place.
    func located(in place: String) -> RecordsError {
        switch self {
        case .refused(let reason): .refused("\(reason) (\(place))")
        case .unencodable(let reason): .unencodable("\(reason) (\(place))")
        case .sideEffect(let reason): .sideEffect("\(reason) (\(place))")
        case .database(let reason): .database("\(reason) (\(place))")
        default: self
        }
    }

    package var description: String {
        switch self {
        case .system(let code):
            String(cString: strerror(code))
        case .unsupported(let kind):
            "This is \(kind), which Rowan does not read"
        case .temporaryFile(let code):
            "The temporary copy that this file needs cannot be written: \(String(cString: strerror(code)))"
        case .damaged(let message), .refused(let message), .unencodable(let message),
            .sideEffect(let message):
            message
        case .unknownEncoding(let name):
            "There is no encoding \(name.debugDescription); 'iconv -l' lists them"
        case .syntax(let problem, let line, let column):
            "The JSON is not valid at line \(line), column \(column): \(problem)"
        case .database(let message):
            "SQLite says: \(message)"
        case .noSuchTable(let name, let tables):
            "There is no table \(name.debugDescription)"
                + (tables.isEmpty ? "" : "; there are " + tables.prefix(40).joined(separator: ", "))
        case .noSuchRecord(let table):
            "No row of \(table) has this key"
        case .noPhotos:
            "This is a folder with no photos in it"
        case .fileChanged, .changedOnDisk:
            "The file was changed by another program while it was open"
        case .tooManyColumns:
            "A row has more than \(Limits.columns.grouped) columns, the most that Rowan reads"
        case .tooManyRowsToQuery:
            "Rowan searches and sorts at most \(Int(UInt32.max - 1).grouped) rows"
        case .tooManyGroups:
            "The column has more than \(Limits.groups.grouped) different values. Choose another"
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
