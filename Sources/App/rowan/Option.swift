/// Every option of the command line.
enum Option: String, CaseIterable {
    case help, version
    case delimiter, quote, encoding, header, skip, table, type
    case noHeader = "no-header"
    case headerRows = "header-rows"
    case skipFooter = "skip-footer"
    case keepTotals = "keep-totals"
    case view, group, row, screenshot
    case search, `where`, sort, columns, offset, limit
    case to, count
    case protectFormulas = "protect-formulas"
    case set, insert, delete, move, output, force
    case by, across, total, chart
    case compute, trim, `case`, dedupe, split, rewrite, append, lookup, on, take
    case fillDown = "fill-down"
    case otherTable = "other-table"
    case otherEncoding = "other-encoding"
    case readOnly = "read-only"
    case key, ignore, window

    var takesValue: Bool {
        ![
            .help, .version, .header, .noHeader, .force, .readOnly, .count, .protectFormulas,
            .window, .keepTotals,
        ]
        .contains(self)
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
