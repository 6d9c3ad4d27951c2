/// Every option of the command line.
enum Option: String, CaseIterable {
    case help, version
    case delimiter, quote, encoding, header, skip, table, type
    case noHeader = "no-header"
    case view, group, row, screenshot
    case to, columns, offset, limit

    var takesValue: Bool { ![.help, .version, .header, .noHeader].contains(self) }

    var letter: Unicode.Scalar? {
        switch self {
        case .help: "h"
        default: nil
        }
    }

    var spelling: String { "--\(rawValue)" }
}
