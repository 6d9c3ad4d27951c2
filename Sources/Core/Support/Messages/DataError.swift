import Glibc
import Translation

/// Why records could not be read or written. The description is a message for the user.
package enum DataError: Error, Equatable, CustomStringConvertible {
    case system(code: Int32)
    case unsupported(kind: String)
    /// The bytes are not text in any encoding that can be detected. They may be in one that the user names.
    case notText(kind: String)
    case temporaryFile(code: Int32)
    case damaged(String)
    case unknownEncoding(String)
    /// A library or a server turned a request down, in its own words.
    case rejected(by: String, message: String)
    /// Another program stopped in the middle of a write, which has to be rolled back first.
    case interruptedWrite(String)
    /// A commit failed in a way that may have been after the changes were written.
    case unknownOutcome(String)
    /// A server could not be reached, or went away. Trying again may help.
    case connection(String)
    /// A server wants a password, or another one.
    case passwordNeeded(String)
    case noSuchTable(String, among: [String])
    case noSuchRecord(table: String)
    case fileChanged
    case tooManyColumns
    case tooManyRowsToQuery
    case tooManyGroups(limit: Int)
    case tooMuchToCopy
    /// One of the files of a folder or an archive, by its path there.
    case unreadableFile(String, reason: String)
    case noSuchColumn(String)
    case ambiguousColumn(String, numbers: [Int])
    case cancelled
    /// An edit or a save that cannot be made, and why.
    case refused(String)
    /// The text could be saved as UTF-8.
    case unencodable(String)
    /// Saving would do this as well, which the user has to agree to.
    case sideEffect(SideEffect, String)
    case changedOnDisk
    case changedOnServer
    /// A row that is to be saved is no longer as it was read.
    case rowChanged(String)

    package static var tooManyFiles: DataError {
        .refused(tr("Rowan reads at most %s files as one table", Limits.files.grouped))
    }

    package static var noPassword: DataError { .passwordNeeded(tr("The server wants a password")) }

    package static var wrongPassword: DataError {
        .passwordNeeded(tr("The server refused the user's name or the password"))
    }

    /// `row` counts from 1.
    package static func noSuchRow(_ row: Int, of count: Int) -> DataError {
        .refused(tr("There is no row %s; the table has %s", row, count.counting(.rows)))
    }

    package var isAboutConnection: Bool {
        switch self {
        case .connection, .passwordNeeded: true
        default: false
        }
    }

    /// The error with a place such as "row 3" in its message, if it is about a place.
    package func located(in place: String) -> DataError {
        switch self {
        case .refused(let reason): .refused("\(reason) (\(place))")
        case .unencodable(let reason): .unencodable("\(reason) (\(place))")
        case .sideEffect(let effect, let reason): .sideEffect(effect, "\(reason) (\(place))")
        case .rejected(let name, let reason): .rejected(by: name, message: "\(reason) (\(place))")
        default: self
        }
    }

    package var description: String {
        switch self {
        case .system(let code):
            String(cString: strerror(code))
        case .unsupported(let kind), .notText(let kind):
            tr("This is %s, which Rowan does not read", kind)
        case .temporaryFile(let code):
            tr(
                "The temporary copy that this file needs cannot be written: %s",
                String(cString: strerror(code)))
        case .damaged(let message), .refused(let message), .unencodable(let message),
            .sideEffect(_, let message), .interruptedWrite(let message),
            .unknownOutcome(let message), .connection(let message), .passwordNeeded(let message),
            .rowChanged(let message):
            message
        case .unknownEncoding(let name):
            tr("There is no encoding %s; 'iconv -l' lists them", name.debugDescription)
        case .rejected(let name, let message):
            tr("%s says: %s", name, message)
        case .noSuchTable(let name, let tables):
            tables.isEmpty
                ? tr("There is no table %s", name.debugDescription)
                : tr(
                    "There is no table %s; there are %s", name.debugDescription,
                    tables.prefix(40).joined(separator: ", "))
        case .noSuchRecord(let table):
            tr("No row of %s has this key", table)
        case .fileChanged, .changedOnDisk:
            tr("The file was changed by another program while it was open")
        case .changedOnServer:
            tr("The table has changed on the server since it was opened. Reload it")
        case .tooManyColumns:
            tr("A row has more than %s columns, the most that Rowan reads", Limits.columns.grouped)
        case .tooManyRowsToQuery:
            tr("Rowan searches and sorts at most %s rows", Int(UInt32.max - 1).grouped)
        case .tooManyGroups(let limit):
            tr(
                "The column has more than %s different values. Choose another",
                limit.grouped)
        case .tooMuchToCopy:
            tr(
                "The rows are more than the %s MB that the clipboard takes. Select fewer, or use 'rowan export'",
                Limits.clipboardBytes >> 20)
        case .unreadableFile(let path, let reason):
            tr("“%s” cannot be read with the other files. %s", path.excerpt(limit: 200), reason)
        case .noSuchColumn(let name):
            tr("There is no column %s", name.debugDescription)
        case .ambiguousColumn(let name, let numbers):
            tr(
                "Several columns are named %s; choose one by number: %s", name.debugDescription,
                numbers.map { "#\($0)" }.joined(separator: ", "))
        case .cancelled:
            tr("Cancelled")
        }
    }
}
