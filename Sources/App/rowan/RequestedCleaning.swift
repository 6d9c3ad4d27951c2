import Documents
import Foundation
import RowanEdits
import RowanFiles
import RowanFormatKit
import RowanSteps
import RowanSupport
import RowanTables

/// An edit of whole columns on the command line, or one that brings in another table.
enum RequestedCleaning {
    case inPlace(Cleaning, column: String)
    case dedupe(columns: String)
    case split(assignment: String)
    case compute(name: String, expression: String)
    case append(OtherFile)
    case lookUp(OtherFile, on: String, take: String)

    struct OtherFile {
        let location: FileLocation
        let table: String?
        let encoding: String?
    }

    static let options: Set<Option> = [
        .trim, .case, .fillDown, .rewrite, .dedupe, .split, .append, .lookup, .compute,
    ]
    /// These say more about an `--append` or a `--lookup`.
    static let details: Set<Option> = [.on, .take, .otherTable, .otherEncoding]

    init(_ use: Arguments.Use, details: [Arguments.Use]) throws(UsageError) {
        func detail(_ option: Option) throws(UsageError) -> String? {
            let given = details.filter { $0.option == option }
            guard given.count < 2 else {
                throw UsageError(message: "\(use.option.spelling) takes one \(option.spelling)")
            }
            return try given.first?.text()
        }
        let other = OtherFile(
            location: use.value, table: try detail(.otherTable),
            encoding: try detail(.otherEncoding))
        switch use.option {
        case .trim: self = .inPlace(.trim, column: try use.text())
        case .fillDown: self = .inPlace(.fillDown, column: try use.text())
        case .rewrite: self = .inPlace(.rewrite(Respelling.Style()), column: try use.text())
        case .dedupe: self = .dedupe(columns: try use.text())
        case .case:
            let text = try use.text()
            guard let letterCase = LetterCase.allCases.first(where: { text.hasSuffix("=\($0)") })
            else {
                throw UsageError(
                    message: "--case takes COL=upper, COL=lower or COL=title, not '\(text)'")
            }
            self = .inPlace(
                .changeCase(letterCase),
                column: String(text.dropLast(letterCase.rawValue.count + 1)))
        case .split:
            let text = try use.text()
            guard text.unicodeScalars.dropLast().contains("=") else {
                throw UsageError(message: "--split takes COL=SEP, as in 'name=, ', not '\(text)'")
            }
            self = .split(assignment: text)
        case .compute:
            let text = try use.text()
            guard let sign = text.firstIndex(of: "="),
                case let name = text[..<sign].trimmingCharacters(in: .whitespaces), !name.isEmpty
            else {
                throw UsageError(
                    message:
                        "--compute takes NAME=EXPRESSION, as in 'total=price * qty', not '\(text)'")
            }
            self = .compute(name: name, expression: String(text[sign...].dropFirst()))
        case .append:
            guard try detail(.on) == nil, try detail(.take) == nil else {
                throw UsageError(message: "--on and --take go with --lookup")
            }
            self = .append(other)
        default:
            guard let keys = try detail(.on), keys.unicodeScalars.contains("="),
                let taken = try detail(.take)
            else {
                throw UsageError(message: "--lookup takes --on COL=KEY and --take COLS")
            }
            self = .lookUp(other, on: keys, take: taken)
        }
    }

    /// `notes` gets what is odd about another file.
    func proposal(for table: EditedTable, notes: inout [Finding]) throws -> Proposal {
        let (rows, progress) = (table.allRecords, WorkProgress())
        switch self {
        case .inPlace(let cleaning, let name):
            let column = table.columnIDs[try table.columns.index(of: name)]
            return try table.cleaning(
                cleaning, in: [CellArea([column], of: rows)], progress: progress)
        case .dedupe(let names):
            let columns = try table.columns.indices(ofList: names).map { table.columnIDs[$0] }
            return try table.removingDuplicates(in: CellArea(columns, of: rows), progress: progress)
        case .split(let assignment):
            try Self.requireNewColumns(in: table)
            let (place, separator) = try table.columns.split(assignment: assignment)
            return try table.splitting(
                table.columnIDs[place], of: rows, at: separator == "\\t" ? "\t" : separator,
                progress: progress)
        case .compute(let name, let expression):
            try Self.requireNewColumns(in: table)
            let proposal = try table.computing(name, as: expression, progress: progress)
            if table.columns.contains(where: { $0.name == name }) {
                notes.append(
                    Finding(
                        .doubt,
                        "There is a column “\(name)” already, so the new one has a number after its name"
                    ))
            }
            return proposal
        case .append(let file):
            return try table.appending(file.open(notes: &notes), progress: progress)
        case .lookUp(let file, let keys, let names):
            try Self.requireNewColumns(in: table)
            let (place, otherKey) = try table.columns.split(assignment: keys)
            let other = try file.open(notes: &notes)
            let lookup = try Failure.about(file.location) {
                Lookup(
                    table.columnIDs[place], in: other,
                    by: other.columnIDs[try other.columns.index(of: otherKey)],
                    taking: try other.columns.indices(ofList: names).map { other.columnIDs[$0] })
            }
            return try table.lookingUp(lookup, for: rows, progress: progress)
        }
    }

    private static func requireNewColumns(in table: EditedTable) throws {
        do { try table.abilities.require(.changeColumns) } catch {
            throw DataError.refused(
                "\(error). For the result as a new table, make one with 'rowan export' and edit that"
            )
        }
    }
}

extension RequestedCleaning.OtherFile {
    fileprivate func open(notes: inout [Finding]) throws -> any Table {
        try Failure.about(location) {
            var options = ReadOptions()
            options.table = table
            options.encoding = encoding
            let source = try TableSource(opening: location, options: options)
            let status = try source.waitUntilCounted()
            notes += status.warnings.map { $0.reworded { "\(location): \($0)" } }
            if table == nil, status.tables.count > 1, let name = source.summary.table {
                notes.append(
                    Finding(
                        .doubt,
                        "\(location): The table “\(name)” is used. --other-table chooses another"))
            }
            return source.table(status: status)
        }
    }
}
