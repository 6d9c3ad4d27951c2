import Documents
import RowanExecution
import RowanFiles
import RowanFormatKit
import RowanSupport
import RowanTables

/// `rowan profile`
struct ProfileCommand {
    private let file: FileLocation
    private let options: ReadOptions
    private let output: TableOutput
    private let schemaFile: FileLocation?

    init(_ arguments: Arguments) throws(UsageError) {
        file = try arguments.file(for: "profile")
        options = try arguments.readOptions()
        output = try TableOutput(arguments, from: file)
        schemaFile = arguments.path(.schema)
        guard schemaFile == nil || schemaFile != output.destination else {
            throw UsageError(message: "--schema and --output name the same file")
        }
    }

    func run() throws {
        let source = try Failure.about(file) { try TableSource(opening: file, options: options) }
        let (table, figures) = try Failure.about(file) {
            if !source.stored.hasOwnRules { try source.waitUntilCounted() }
            let table = source.table()
            return (table, try Planner(table).figuresOfColumns())
        }
        if let schemaFile {
            try output.write(
                Failure.about(file) {
                    try TableSchema(
                        proposedFor: table, in: source,
                        figures: figures, progress: WorkProgress()
                    ).json()
                }, to: schemaFile)
        }
        let warnings = try output.write(Self.table(of: figures, in: table.columns))
        let estimated = zip(table.columns, figures).filter(\.1.isEstimate).map(\.0.name)
        output.warn(
            (source.status.warnings + warnings).map(\.message)
                + (estimated.isEmpty
                    ? []
                    : [
                        "A count with ~ is an estimate, since there are so many values in \(estimated.listed(atMost: 8))"
                    ]))
    }

    private static func table(of all: [ColumnFigures], in columns: [Column]) throws -> any Table {
        var builder = RecordBatch.Builder(firstRow: 0, cellLimit: .max)
        for (place, figures) in all.enumerated() {
            let counts =
                [figures.filledCount, figures.emptyCount, figures.misfitCount].map(String.init) + [
                    (figures.isEstimate ? "~" : "") + String(figures.distinctCount)
                ]
            for text in [
                columns[place].name.nonEmpty ?? "#\(place + 1)", columns[place].type.rawValue,
            ] + counts + [figures.minimum ?? "", figures.maximum ?? ""] {
                text.withBytes { builder.append($0) }
                try builder.endCell()
            }
            builder.endRecord()
        }
        let types: KeyValuePairs<String, ColumnType> = [
            "column": .text, "type": .text, "filled": .integer, "empty": .integer,
            "misfit": .integer, "distinct": all.contains(where: \.isEstimate) ? .text : .integer,
            "min": .text, "max": .text,
        ]
        return BatchTable(
            builder.batch, schema: Schema(types.map { Column(name: $0, declaredType: $1) }))
    }
}
