import Documents
import RowanEdits
import RowanExecution
import RowanFiles
import RowanFormatKit
import RowanSteps
import RowanSupport
import RowanTables

/// `rowan edit`
struct EditFileCommand {

    private let file: FileLocation
    private let options: ReadOptions
    private let steps: [StepRequest]
    private let output: FileLocation
    private let format: SaveRequest.FormatChoice
    private let consents: Set<SideEffect>

    init(_ arguments: Arguments) throws(UsageError) {
        file = try arguments.file(for: "edit")
        options = try arguments.readOptions()
        steps = try arguments.steps().map { use throws(UsageError) in try use.option.step?(use) }
            .compactMap { $0 }
        output = arguments.path(.output) ?? file
        format = try arguments.formatChoice()
        consents = arguments.consents
        guard !steps.isEmpty else {
            throw UsageError(message: "'edit' takes an edit, such as --set, --delete or --trim")
        }
    }

    func run() throws {
        var notes: [Finding] = []
        var outcomes: [String] = []
        let (source, changes) = try Failure.about(file) {
            var options = options
            options.rollsBack = output.isSameFile(as: file)
            let source = try TableSource(opening: file, options: options)
            var table = source.table(
                with: Edits(),
                status: try source.waitUntilCounted(
                    past: source.isOnDemand ? lastRowNeeded : .max))
            // It is said first, since a wrong guess may be why a step or the save fails.
            source.reportEncodingGuess()
            if lastRowNeeded == .max { notes += table.nonRecords.findings }
            var rest = steps[...]
            while let step = try Self.takeStep(from: &rest, for: table) {
                let (proposal, base) = try Self.propose(step, in: table)
                table = base.after(proposal)
                outcomes.append(proposal.outcome)
                notes += proposal.findings
            }
            if let untrue = try UntrueTotals(in: table, progress: WorkProgress()) {
                notes.append(untrue.finding)
            }
            return (source, table.edits)
        }
        try save(changes, of: source)
        for outcome in outcomes { Console.complain("\(file): \(outcome)") }
        for note in notes {
            Console.complain(
                "\(file): warning: \(note.message)\(note.kind == .firstTable ? ". --other-table chooses another" : "")"
            )
        }
    }

    /// Each deletion brings up one more row.
    private var lastRowNeeded: Int {
        let rows = steps.compactMap { if case .rowEdit(let row, _) = $0 { row } else { nil } }
        return rows.count < steps.count ? .max : min(rows.max() ?? 0, .max / 2) + rows.count
    }

    private static func takeStep(
        from requests: inout ArraySlice<StepRequest>, for table: EditedTable
    ) throws -> (any Step)? {
        var edits: [RowEdit] = []
        while case .rowEdit(_, let bind) = requests.first {
            edits.append(try bind(table))
            requests.removeFirst()
        }
        guard edits.isEmpty else { return EditRows(edits) }
        guard case .step(let bind) = requests.popFirst() else { return nil }
        return try bind(table)
    }

    private static func propose(_ step: any Step, in table: EditedTable) throws -> (
        proposal: Proposal, base: EditedTable
    ) {
        do { return try ScopedStep(step).propose(in: table) } catch DataError.refused(let reason)
            where table.abilities.obstacles[.changeColumns] == reason && !(step is EditRows)
        {
            throw DataError.refused(
                "\(reason). For the result as a new table, make one with 'rowan export' and edit that"
            )
        }
    }

    private func save(_ changes: Edits, of source: TableSource) throws {
        let isInPlace = output.isSameFile(as: file) && source.stamp != nil
        guard changes.differs(from: Edits()) || !isInPlace else { return }
        guard isInPlace || output != file || file.isStandardInput else {
            throw Failure(
                description: "\(file): This cannot be saved where it is. Name a file with -o")
        }
        var request = SaveRequest(
            to: output, isInPlace: isInPlace, expecting: isInPlace ? source.stamp : nil)
        request.format = format
        request.consents = consents
        do {
            for warning in try source.save(changes, request).warnings
            where warning.kind != .guessedEncoding {
                Console.complain("\(output): warning: \(warning.message)")
            }
        } catch let error as DataError {
            if case .unknownOutcome = error { throw Failure(description: "\(output): \(error)") }
            throw Failure(description: "\(output): Nothing was saved. \(error)\(error.advice)")
        }
    }

}
