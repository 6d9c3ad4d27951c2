import Documents
import RowanApp
import RowanCharts
import RowanExecution
import RowanExport
import RowanFiles
import RowanFormatKit
import RowanPlans
import RowanSQL
import RowanSteps
import RowanSupport
import RowanTables

/// `rowan run`
struct RunCommand {
    private let file: FileLocation
    private let source: FileLocation?
    private let options: ReadOptions
    private let arguments: Arguments
    private let allowed: [FileLocation]
    private let pivotNumber: Int?
    private let queryNumber: Int?
    private let newRecipeFile: FileLocation?
    private let presentation: Presentation

    init(_ arguments: Arguments) throws(UsageError) {
        guard (2...3).contains(arguments.words.count) else {
            throw UsageError(message: "'run' takes a recipe, and perhaps the file to run it on")
        }
        self.arguments = arguments
        file = arguments.words[1]
        source = arguments.words.dropFirst(2).first
        options = try arguments.readOptions()
        allowed = arguments.paths(.allow)
        pivotNumber = try arguments.number(.pivotNumber, atLeast: 1)
        queryNumber = try arguments.number(.queryNumber, atLeast: 1)
        newRecipeFile = try arguments.recipeFile()
        presentation = try Presentation(arguments)
        guard pivotNumber == nil || queryNumber == nil else {
            throw UsageError(message: "--pivot and --query contradict each other")
        }

    }

    @MainActor
    func run() throws {
        var recipe = try Failure.about(file) { try Recipe(readFrom: file) }
        var reading = options.completed(by: recipe.reading)
        reading.types = recipe.reading.types + options.types
        reading.table = options.table ?? recipe.reading.table
        recipe.reading = reading
        // A report is of the table, the pivot or the query that the recipe has one of.
        let findsReport =
            presentation.hasReport && pivotNumber == nil && queryNumber == nil
            && recipe.view?.hasReport != true
        let queryNumber =
            findsReport
            ? recipe.queries.firstIndex { $0.view?.hasReport == true }.map { $0 + 1 } : queryNumber
        if queryNumber == nil, newRecipeFile == nil { recipe.queries = [] }
        if let place = recipe.placesToAskAbout(
            for: file, includesSource: source == nil, allowed: allowed
        ).first {
            let wish =
                place.address == nil
                ? "read \(place), which is outside its own folder" : "contact the server \(place)"
            throw Failure(
                description:
                    "\(file): The recipe wants to \(wish). If you trust it, add --allow '\(place)'")
        }
        // An address that the user has given may have a password, which the recipe's own has not.
        let place = source ?? allowed.first { $0 == recipe.source } ?? recipe.source
        recipe.source = place == recipe.source ? place : recipe.source
        let output = try TableOutput(arguments, from: place)
        for destination in presentation.files + [output.destination].compactMap({ $0 })
        where ([file] + recipe.otherTables.compactMap(\.file?.location)).contains(
            where: destination.isSameFile)
        {
            throw Failure(
                description:
                    "\(destination): The recipe reads this file, so its result cannot replace it")
        }
        let result = try Failure.about(place) {
            try RecipeRun(recipe, on: place, progress: WorkProgress())
        }
        if let (step, error) = result.failure {
            let subject =
                step.map {
                    "Step \($0) (\(recipe.steps[$0 - 1].says ?? recipe.steps[$0 - 1].step))"
                } ?? "The view"
            let advice =
                (error as? MissingColumn).map {
                    ". --same '\($0.name)=\($0.likely ?? "OTHER")' says so, and --record remembers that"
                } ?? ""
            throw Failure(
                description:
                    "\(place): \(subject) no longer fits, so nothing was written. \(error)\(advice)"
            )
        }
        let updated = try newRecipeFile.map { newFile in
            try Failure.about(file) {
                var updated = try Recipe(of: result.run, progress: WorkProgress())
                updated.view = recipe.view
                updated.queries = recipe.queries
                return try updated.encoded(for: newFile)
            }
        }
        let pivotNumber =
            findsReport && queryNumber == nil
            ? result.view?.pivots?.firstIndex { $0.view?.hasReport == true }.map { $0 + 1 }
            : pivotNumber
        let findings = try Failure.about(place) {
            try write(result, pivotNumber: pivotNumber, queryNumber: queryNumber, to: output)
        }
        if let newRecipeFile, let updated { try output.write(updated, to: newRecipeFile) }
        for (number, note) in zip(1..., result.run.notes) {
            let count = note.state == .off ? "switched off" : note.countText
            Console.complain(
                "\(number). \(note.stored?.says ?? note.title)\(count.isEmpty ? "" : ": " + count)")
        }
        output.warn(
            (result.findings + result.run.notes.flatMap(\.findings) + findings).map(\.message))
    }

    /// Writes the table, a pivot or a query's result as the recipe shows it, with its chart and its report.
    @MainActor
    private func write(
        _ result: RecipeRun, pivotNumber: Int?, queryNumber: Int?, to output: TableOutput
    ) throws -> [Finding] {
        var table: any Table = result.run.table
        var view = result.view ?? RecipeView.Bound()
        var findings: [Finding] = []
        if let rules = view.rules {
            let check = try result.run.last.source.check(
                result.run.table, by: rules, beside: [file.folder], progress: WorkProgress())
            if check.count > 0 {
                findings.append(
                    Finding(
                        .doubt,
                        "The result does not meet the recipe's rules: \(check.summary). In row \(check.number(ofRow: check[0].row)), \(check.reason(for: check[0].rule))"
                    ))
            }
        }
        let conditions = view.rows.conditionTexts(in: table)
        var hasSubtotals = false
        if let pivotNumber {
            let chosen = try Self.element(pivotNumber, of: view.pivots ?? [], called: "pivot")
            var pivot = try Planner(table).pivot(
                chosen.pivot, shownBy: view.rows.withoutPresentation, totalsAcross: true)
            findings += pivot.findings
            try pivot.nameForeignKeys(of: table)
            table = pivot
            hasSubtotals = chosen.outline
            view = try chosen.view?.bound(to: table) ?? RecipeView.Bound()
        } else if let queryNumber {
            let query = try Self.element(queryNumber, of: result.recipe.queries, called: "query")
            let own = TableRef(
                query.table, source: result.run.last.source, edits: result.run.last.history.current)
            let tables = ([(query.table, own)] + query.others).map { SQLTable(name: $0, ref: $1) }
            let answer = try SQLQuery(query.text, over: tables).run(
                in: DuckDB(), progress: WorkProgress())
            findings += answer.findings
            table = try TableSource(derived: answer.table, title: "").table()
            view = try query.view?.bound(to: table) ?? RecipeView.Bound()
        }
        let answer = try Planner(table).answer(Plan(view.rows))
        let own =
            pivotNumber == nil && queryNumber == nil ? [] : view.rows.conditionTexts(in: table)
        findings += try presentation.write(
            table, as: view, named: file.stem,
            conditions: (queryNumber == nil ? conditions : []) + own, hasSubtotals: hasSubtotals,
            to: output
        ).map { Finding(.note, $0) }
        guard !presentation.isOnlyOutput else { return findings + answer.findings }
        guard !arguments.has(.count) else {
            try output.write(Array("\(answer.rows.count)\n".utf8), to: output.destination)
            return findings + answer.findings
        }
        return try findings + answer.findings
            + output.write(result.run.last.source.described(Export(answer, style: output.style)))
    }

    private static func element<Element>(_ number: Int, of all: [Element], called noun: String)
        throws -> Element
    {
        guard number <= all.count else {
            throw DataError.refused("The recipe has no \(noun) \(number); it has \(all.count)")
        }
        return all[number - 1]
    }
}
