/// Every option of the command line.
enum Option: String, CaseIterable {
    case help, version
    case delimiter, quote, encoding, header, skip, table, type
    case noHeader = "no-header"
    case view, group, row, screenshot
    case to, columns, offset, limit
    case set, insert, delete, move, output, force
    case readOnly = "read-only"

    var takesValue: Bool {
        ![.help, .version, .header, .noHeader, .force, .readOnly].contains(self)
    }

    var letter: Unicode.Scalar? {
        switch self {
        case .help: "h"
        case .output: "o"
        default: nil
        }
    }

    var spelling: String { "--\(rawValue)" }
}
