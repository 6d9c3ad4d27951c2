import Documents
import RowanEdits
import RowanFiles
import RowanFormatKit
import RowanSteps
import RowanSupport
import RowanTables

/// `rowan edit`
struct EditFileCommand {
    private enum Step {
        case rows([RequestedEdit])
        case cleaning(RequestedCleaning)
    }

    private static let editing = RequestedEdit.options.union(RequestedCleaning.options).union(
        RequestedCleaning.details)

    private let file: FileLocation
    private let options: ReadOptions
    private let steps: [Step]
    private let output: FileLocation
    private let format: SaveRequest.FormatChoice
    private let consents: Set<SideEffect>

    init(_ arguments: Arguments) throws(UsageError) {
        try arguments.allow(
            Option.reading.union(Self.editing).union([.output, .to, .force]), for: "'edit'")
        file = try arguments.file(for: "edit")
        options = try arguments.readOptions()
        steps = try Self.steps(in: arguments.uses(of: Self.editing))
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
                    past: source.remote == nil ? .max : lastRowNeeded))
            // It is said first, since a wrong guess may be why a step or the save fails.
            source.reportEncodingGuess()
            let cleans = steps.contains { if case .cleaning = $0 { true } else { false } }
            if cleans { notes += table.nonRecords.findings }
            for step in steps {
                let (edits, outcome) = try Self.edits(after: step, in: table, notes: &notes)
                table = table.withEdits(edits)
                outcomes.append(outcome)
            }
            if let untrue = try UntrueTotals(in: table, progress: WorkProgress()) {
                notes.append(untrue.finding)
            }
            return (source, table.edits)
        }
        try save(changes, of: source)
        for outcome in outcomes { Console.complain("\(file): \(outcome)") }
        for note in notes { Console.complain("\(file): warning: \(note.message)") }
    }

    /// Each deletion brings up one more row.
    private var lastRowNeeded: Int {
        var edits: [RequestedEdit] = []
        for step in steps {
            guard case .rows(let some) = step else { return .max }
            edits += some
        }
        return min(edits.map(\.row).max() ?? 0, .max / 2) + edits.count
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

    /// The details of a step follow it. Those before the first step that takes any belong to that.
    private static func steps(in uses: [Arguments.Use]) throws(UsageError) -> [Step] {
        let owners = uses.indices.filter { [.append, .lookup].contains(uses[$0].option) }
        var details: [Int: [Arguments.Use]] = [:]
        for (index, use) in uses.enumerated() where RequestedCleaning.details.contains(use.option) {
            guard let owner = owners.last(where: { $0 < index }) ?? owners.first else {
                throw UsageError(message: "\(use.option.spelling) goes with --lookup")
            }
            details[owner, default: []].append(use)
        }
        var (steps, edits) = ([Step](), [RequestedEdit]())
        for (index, use) in uses.enumerated() {
            if RequestedEdit.options.contains(use.option) {
                edits.append(try RequestedEdit(use))
            } else if RequestedCleaning.options.contains(use.option) {
                if !edits.isEmpty { steps.append(.rows(exchange(&edits, with: []))) }
                steps.append(.cleaning(try RequestedCleaning(use, details: details[index] ?? [])))
            }
        }
        return steps + (edits.isEmpty ? [] : [.rows(edits)])
    }

    /// The edits so far with those of a step, and how much that step changes.
    private static func edits(after step: Step, in table: EditedTable, notes: inout [Finding])
        throws -> (edits: Edits, outcome: String)
    {
        switch step {
        case .rows(let edits):
            var script = EditScript(on: table)
            for edit in edits { try edit.perform(in: &script, on: table) }
            return (script.edits, script.outcome)
        case .cleaning(let cleaning):
            let proposal = try cleaning.proposal(for: table, notes: &notes)

            notes += proposal.findings
            return (table.after(proposal).edits, proposal.outcome)
        }
    }
}
