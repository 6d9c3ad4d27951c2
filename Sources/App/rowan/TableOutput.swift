import Documents
import RowanExecution
import RowanExport
import RowanFiles
import RowanFormatKit
import RowanModel
import RowanPlans
import RowanSupport
import RowanTables

extension Arguments {
    /// Nobody can be asked here, and a changed type loses no text: it gets a warning.
    var consents: Set<SideEffect> { has(.force) ? Set(SideEffect.allCases) : [.changesValueType] }

    /// The format in which a changed file is saved.
    func formatChoice() throws(UsageError) -> SaveRequest.FormatChoice {
        try chosenStyle().map { .identified($0.identifier) } ?? .byName
    }

    /// The style that `--to` names, if it is given.
    fileprivate func chosenStyle() throws(UsageError) -> ExportStyle? {
        guard let wanted = text(.to) else { return nil }
        guard let style = ExportStyle.identified(as: wanted) else {
            throw UsageError(
                message:
                    "--to takes \(ExportStyle.all.map(\.identifier).joined(separator: ", ")), not '\(wanted)'"
            )
        }
        return style
    }
}

/// Writes what a command has worked out from a file, to standard output or to another file.
struct TableOutput {
    let style: ExportStyle
    let destination: FileLocation?
    private let source: FileLocation
    private let consents: Set<SideEffect>
    private let files: FileChoice

    init(_ arguments: Arguments, from source: FileLocation) throws(UsageError) {
        self.source = source
        destination = arguments.path(.output)
        consents = arguments.consents
        files = try arguments.readOptions().files
        var wanted = try arguments.chosenStyle()
        if wanted == nil, let destination {
            do { wanted = try .named(by: destination) } catch {
                throw UsageError(message: "\(error), or give --to")
            }
        }
        var style = wanted ?? ExportStyle(.csv)
        guard style.writer == nil || destination != nil || !Console.isTerminal else {
            throw UsageError(
                message: "--to \(style.identifier) is not text for a terminal. Name a file with -o")
        }
        style.formulas =
            arguments.has(.protectFormulas)
            ? .protect : .count(advice: "--protect-formulas keeps such cells as text")
        self.style = style
    }

    /// Returns what the user should be told.
    func write(_ table: any Table, stream: (any RowStream)? = nil) throws -> [Finding] {
        var export = Export(Arrangement(table), of: table, style: style)
        export.stream = stream
        return try write(export)
    }

    func write(_ export: Export) throws -> [Finding] {
        guard let destination else {
            return try Failure.about(source) { try export.run { try Console.print($0) } }
        }
        return try Failure.about(destination) {
            try files.findings(onWriting: destination, beside: source)
                + export.save(to: destination, sparing: source, consents: consents)
        }
    }

    func write(_ bytes: [UInt8], to file: FileLocation?) throws {
        guard let file else { return try Console.print(bytes) }
        try Failure.about(file) {
            try Export.save(bytes, to: file, sparing: source, consents: consents)
        }
    }

    func write(to file: FileLocation, _ produce: (@escaping Export.Output) throws -> [Finding])
        throws -> [Finding]
    {
        try Failure.about(file) {
            try Export.save(to: file, sparing: source, consents: consents, produce)
        }
    }

    func warn(_ messages: [String]) {
        for message in messages { Console.complain("\(source): warning: \(message)") }
    }

    /// Says with each finding which option would mend it, if any. `columns` are those of the file.
    func warn(_ findings: [Finding], among columns: [Column]) {
        warn(
            findings.map { finding in
                guard let type = finding.suggestedType, let place = finding.column?.storedPlace,
                    place < columns.count
                else { return finding.message }
                let name = columns.reference(at: place)
                let option = "--type '\(name.contains("'") ? "#\(place + 1)" : name)=\(type)'"
                let effect =
                    type == .text
                    ? "compares every cell as text" : "compares by value those that fit"
                return "\(finding.message). \(option) \(effect)"
            })
    }
}
