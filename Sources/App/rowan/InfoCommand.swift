import Documents
import FoundationEssentials
import RowanExecution
import RowanFiles
import RowanFormatKit
import RowanPlans

/// `rowan info`
struct InfoCommand {
    /// Programs depend on these keys. Add to them, and never rename one.
    private struct Report: Encodable {
        struct Column: Encodable {
            let name: String
            let type: String
        }

        /// Written as null when absent, where a plain optional would leave its key out.
        struct Nullable: Encodable {
            let value: String?

            func encode(to encoder: any Encoder) throws { try value.encode(to: encoder) }
        }

        let format: String
        let encoding: String
        let delimiter: Nullable
        let quote: Nullable
        let header: Bool
        let headerRows: Int
        let linesAbove: Int
        let linesBelow: Int
        let rows: Int
        let columns: [Column]
        let tables: [String]
        let hiddenTables: [String]
        let warnings: [String]
    }

    private let file: FileLocation
    private let options: ReadOptions

    init(_ arguments: Arguments) throws(UsageError) {
        file = try arguments.file(for: "info")
        options = try arguments.readOptions()
    }

    func run() throws {
        let (source, report) = try Failure.about(file) {
            let source = try TableSource(opening: file, options: options)
            return (source, try Self.report(on: source))
        }
        let encoder = JSONEncoder()
        encoder.outputFormatting = [.prettyPrinted, .sortedKeys, .withoutEscapingSlashes]
        // The escapes are JSON's own, so a program reads the same values.
        try Console.print(String(decoding: encoder.encode(report), as: UTF8.self).escapingControls)
        source.reportEncodingGuess()
    }

    private static func report(on source: TableSource) throws -> Report {
        var status = try source.isOnDemand ? source.status : source.waitUntilCounted()
        status.rowCount = try source.stored.executor?.count(of: Query()) ?? status.rowCount
        status.tables = try source.tableNames()
        let format = source.summary
        return Report(
            format: format.identifier, encoding: format.encoding,
            delimiter: .init(value: format.delimiter.map(String.init)),
            quote: .init(value: format.quote.map(String.init)), header: format.hasHeader,
            headerRows: format.headerRows, linesAbove: format.skippedLines,
            linesBelow: format.footerLines,
            rows: status.rowCount - status.nonRecords.numbers.numberCount,
            columns: status.columns.map { .init(name: $0.name, type: $0.type.rawValue) },
            tables: status.tables, hiddenTables: status.tables.filter(status.hiddenTables.contains),
            warnings: status.warnings.map(\.message))
    }
}
