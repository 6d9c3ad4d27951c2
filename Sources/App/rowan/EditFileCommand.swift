import Documents
import RowanEdits
import RowanExecution
import RowanExport
import RowanFiles
import RowanFormatKit
import RowanSteps
import RowanSupport
import RowanTables

/// `rowan edit`
struct EditFileCommand {
    /// One step, as the command line words it.
    private struct Order {
        let option: Option
        let request: StepRequest
        /// The conditions of `--only`.
        var rows = PlanRequest()

        var misplacedCondition: UsageError {
            UsageError(message: "--only does not go with \(option.spelling)")
        }
    }

    private let file: FileLocation
    private let options: ReadOptions
    private var orders: [Order] = []
    private let output: FileLocation
    private let recipeFile: FileLocation?
    private let format: SaveRequest.FormatChoice
    private let consents: Set<SideEffect>
    private let recalculates: Bool

    init(_ arguments: Arguments) throws(UsageError) {
        file = try arguments.file(for: "edit")
        options = try arguments.readOptions()
        output = arguments.path(.output) ?? file
        recipeFile = try arguments.recipeFile()
        format = try arguments.formatChoice()
        consents = arguments.consents
        recalculates = !arguments.has(.noRecalculate)
        for use in try arguments.steps() {
            guard let request = try use.option.step?(use) else { continue }
            var order = Order(option: use.option, request: request)
            order.rows.conditions = try use.details.conditions(.only)
            _ = try use.details.conditions(.or)
            order.rows.alternatives = try use.details.texts(
                .or, after: .only, mayLead: use.option == .deleteWhere)
            if case .rowEdit = request, use.details.has(.only) { throw order.misplacedCondition }
            guard arguments.has(.output) || !Option.reshapingSteps.contains(use.option) else {
                throw UsageError(
                    message:
                        "\(use.option.spelling) makes a new table. Name a file with -o, or - for standard output"
                )
            }
            orders.append(order)
        }
        guard !orders.isEmpty else {
            throw UsageError(message: "'edit' takes an edit, such as --set, --delete or --trim")
        }
    }

    func run() throws {
        var notes: [Finding] = []
        let (run, recipe) = try Failure.about(file) {
            var options = options
            options.rollsBack = output.isSameFile(as: file)
            let source = try TableSource(opening: file, options: options)
            try source.waitUntilCounted(past: source.isOnDemand ? lastRowNeeded : .max)
            // It is said first, since a wrong guess may be why a step or the save fails.
            source.reportEncodingGuess()
            var run = StepRun(of: source)
            // What the source's own format could not store is no obstacle to a table in another.
            let isReshaped = orders.contains { Option.reshapingSteps.contains($0.option) }
            if try isReshaped
                || source.format.saveAsObstacle == nil
                    && source.conversion(for: request(for: source)) != nil,
                source.format.copyExtension == nil || isReshaped
            {
                run = try run.onWorkingCopy()
            }
            if isReshaped {
                notes += source.status.warnings.filter { $0.kind != .guessedEncoding }
            } else if lastRowNeeded == .max {
                notes += run.table.nonRecords.findings
            }
            var rest = orders[...]
            while let steps = try takeSteps(from: &rest, for: run.table) {
                for step in steps { try Self.perform(step, in: &run) }
            }
            notes += run.notes.flatMap(\.findings)
            if let untrue = try UntrueTotals(in: run.table, progress: WorkProgress()) {
                notes.append(untrue.finding)
            }
            return (
                run,
                try recipeFile.map {
                    try Recipe(of: run, progress: WorkProgress()).encoded(for: $0)
                }
            )
        }
        try save(run.last.history.current, of: run.last.source)
        if let recipeFile, let recipe {
            try Failure.about(recipeFile) {
                try Export.save(recipe, to: recipeFile, sparing: file, consents: consents)
            }
        }
        for note in run.notes { Console.complain("\(file): \(note.title)") }
        for note in notes {
            Console.complain(
                "\(file): warning: \(note.message)\(note.kind == .firstTable ? ". --other-table chooses another" : "")"
            )
        }
    }

    /// Each deletion brings up one more row.
    private var lastRowNeeded: Int {
        let rows = orders.compactMap {
            if case .rowEdit(let row, _) = $0.request { row } else { nil }
        }
        return rows.count < orders.count ? .max : min(rows.max() ?? 0, .max / 2) + rows.count
    }

    private func takeSteps(from orders: inout ArraySlice<Order>, for table: EditedTable) throws
        -> [ScopedStep]?
    {
        var edits: [RowEdit] = []
        while case .rowEdit(_, let bind) = orders.first?.request {
            edits.append(try bind(table))
            orders.removeFirst()
        }
        guard edits.isEmpty else { return [ScopedStep(EditRows(edits))] }
        guard let order = orders.popFirst() else { return nil }
        let steps: [ScopedStep] =
            switch order.request {
            case .step(let bind): [ScopedStep(try bind(table))]
            case .steps(let bind): try bind(table)
            case .rowEdit: []
            }
        let rows = try order.rows.matching(in: table)
        return try steps.map { scoped in
            guard !rows.isNarrowing || scoped.step.takesScope else {
                throw order.misplacedCondition
            }
            var step = scoped.step
            var scope = scoped.scope
            scope.query.filters += rows.filters
            scope.query.clauses += rows.clauses
            try scope.query.check(against: table)
            if let appending = step as? AppendRows {
                step = AppendRows(of: appending.others, aliases: options.aliases)
            }
            return ScopedStep(step, in: scope)
        }
    }

    private static func perform(_ step: ScopedStep, in run: inout StepRun) throws {
        let obstacles = run.table.abilities.obstacles
        do { try run.perform(step, progress: WorkProgress()) } catch DataError.refused(let reason)
            where [obstacles[.addColumns], obstacles[.changeColumns]].contains(reason)
            && !(step.step is EditRows)
        {
            throw DataError.refused(
                "\(reason). For the result as a new table, make one with 'rowan export' and edit that"
            )
        }
    }

    private func request(for source: TableSource) -> SaveRequest {
        let isInPlace = output.isSameFile(as: file) && source.stamp != nil
        var request = SaveRequest(
            to: output, isInPlace: isInPlace, expecting: isInPlace ? source.stamp : nil)
        request.format = format
        request.consents = consents
        request.recalculates = recalculates
        return request
    }

    private func save(_ changes: Edits, of source: TableSource) throws {
        let request = request(for: source)
        guard changes.differs(from: Edits()) || !request.isInPlace else { return }
        guard request.isInPlace || output != file || file.isStandardInput else {
            throw Failure(
                description:
                    "\(file): This cannot be saved where it is. Name a\(source.isWorkingCopy ? "nother" : "") file with -o"
            )
        }
        do {

            let receipt = try source.save(changes, request)
            for warning in receipt.warnings where warning.kind != .guessedEncoding {
                Console.complain("\(output): warning: \(warning.message)")
            }
            if let shortfall = receipt.shortfall {
                throw Failure(
                    description: "\(output): \(shortfall.reason)\(shortfall.cause.advice)")
            }
        } catch let error as DataError {
            if case .unknownOutcome = error { throw Failure(description: "\(output): \(error)") }
            throw Failure(description: "\(output): Nothing was saved. \(error)\(error.advice)")
        }
    }
}

extension Arguments {
    /// Where `--record` says to write a recipe. Its ending keeps it from taking the place of a table.
    func recipeFile() throws(UsageError) -> FileLocation? {
        guard let file = path(.record) else { return nil }
        guard Recipe.isNamed(by: file), file != path(.output) else {
            throw UsageError(
                message: "--record takes a name of its own that ends in .rowan, not '\(file)'")
        }
        return file
    }
}
