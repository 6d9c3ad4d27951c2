import Documents
import RowanFiles
import RowanSteps
import RowanSupport
import RowanTables
import Translation

/// Opens and runs a tab's recipe. Saving it is in `RecipeCommands+Saving`.
@MainActor
package struct RecipeCommands {
    let tab: TabModel

    /// Whether the table comes from a file or a server, in which a recipe can find it again.
    package var canSave: Bool { owner.session?.openTable.origin.stamp != nil }

    /// The tab whose steps are meant: a pivot's or a query's records are in another.
    var owner: TabModel {
        tab.pivot?.source?.recipes.owner ?? tab.sql?.inputTabs.first { $0.subject.model == nil }
            ?? tab
    }

    /// Reads a recipe and runs it, on its own source or on another. It asks before it reads anything outside the recipe's folder.
    func open(
        _ file: FileLocation, on source: FileLocation? = nil, inNewTab: Bool = false,
        onFailure: @escaping (any Error) -> Void = { _ in }
    ) {
        guard !inNewTab else {
            _ = tab.window?.addTab { $0.recipes.open(file, on: source) }
            return
        }
        tab.file = file
        tab.show(.opening(title: tr("Opening “%s”", file.title)))
        tab.opener.opening = Job(.interactive) { [formats = tab.workspace.settings.formats] _ in
            let recipe = try Recipe(readFrom: file, formats: formats)
            return (
                recipe: recipe,
                places: recipe.placesToAskAbout(
                    for: file, includesSource: source == nil, allowed: [])
            )
        } onEnd: { [weak tab] result in
            guard let tab else { return }
            do {
                let (recipe, places) = try result.get()
                let run = { [weak tab] in
                    _ = tab?.recipes.run(recipe, from: file, on: source, onFailure: onFailure)
                }
                guard !places.isEmpty else { return run() }
                tab.showWelcome()
                let title =
                    places.contains { $0.address != nil }
                    ? tr("Let This Recipe Contact a Server?")
                    : tr("Let This Recipe Read Outside Its Folder?")
                let list =
                    places.prefix(12).map { $0.description.escapingControls }
                    + (places.count > 12 ? [tr("and %s more", (places.count - 12).grouped)] : [])
                let other = Question.Choice(tr("Choose _Another Source…")) { [weak tab] in
                    tab?.recipes.askForSource(.openOne) { tab?.recipes.open(file, on: $0) }
                }
                let choices =
                    (places.contains(recipe.source) && source == nil ? [other] : []) + [
                        Question.Choice(tr("A_llow"), isDestructive: true, perform: run)
                    ]
                tab.ask(
                    Question(
                        title: title,
                        detail: tr("“%s” wants to read:", file.title) + "\n"
                            + list.joined(separator: "\n"), choices: choices))
            } catch {
                tab.showWelcome()
                tab.notices.report(error, as: .opening, tr("Cannot open “%s”", file.title))
                onFailure(error)
            }
        }
    }

    /// Runs the table's steps on another file or folder, in a tab of its own.
    package func runOnAnother(_ purpose: FileQuestion.Purpose) {
        askForSource(purpose) { [owner] source in
            owner.recipes.withRecipe(hasCounts: true, failure: tr("The steps were not run")) {
                $0
            } then: { [weak owner] recipe in
                owner?.window?.addTab { $0.recipes.run(recipe, from: nil, on: source) }
            }
        }
    }

    /// Shows a table that steps have made, with the list of those beside it.
    func show(_ run: StepRun) {
        let document = OpenDocument(run.last.source, in: tab.workspace)
        let table = document.table(for: run.last.source)
        table.start(with: run)
        tab.steps.isShown = true
        tab.show(table, of: document, in: ViewState(), takesFocus: true)
    }

    /// Shows the view, the pivots and the queries of a recipe that has run to its end.
    func showResults(of result: RecipeRun) {
        guard let session = tab.session else { return }
        if let view = result.view { session.change { $0 = ViewState(view) } }
        session.document.recipe.savedView = try? session.state.recipeView(of: session.table)
        for query in result.recipe.queries.reversed() {
            tab.window?.addTab(behind: tab.offshoots.pivotTabs.last ?? tab) { added in
                let model = SQLModel(text: query.text, on: nil, in: added)
                model.givenEntries =
                    [
                        SQLCatalog.Entry(
                            name: query.table, input: TableInput(in: tab),
                            columnNames: session.table.columns.sqlNames)
                    ]
                    + query.others.map {
                        SQLCatalog.Entry(
                            name: $0, input: TableInput($0, ref: $1, in: tab.workspace))
                    }
                model.view = RememberedView(query.view)
                model.shownText = query.text
                added.subject = .sql(model)
                added.show(.noResult)
                model.run()
            }
        }
        // A chart is what the recipe was made for.
        tab.offshoots.pivotTabs.first { $0.pivot?.view?.result.state.chart != nil }.map {
            tab.window?.select($0)
        }
    }

    private func askForSource(
        _ purpose: FileQuestion.Purpose, then: @escaping (FileLocation) -> Void
    ) {
        tab.host?.ask(FileQuestion(purpose: purpose, folder: owner.file?.folder)) {
            $0.first.map(then)
        }
    }

    private func run(
        _ recipe: Recipe, from file: FileLocation?, on source: FileLocation?,
        onFailure: @escaping (any Error) -> Void = { _ in }
    ) {
        tab.show(.opening(title: tr("Running “%s”", (file ?? source ?? recipe.source).title)))
        tab.opener.opening = tab.tasks.start(tr("Running"), priority: .interactive) {
            [formats = tab.workspace.settings.formats] progress in
            var result = try RecipeRun(recipe, on: source, formats: formats, progress: progress)
            result.settle()
            return result
        } onEnd: { [weak tab] result in
            guard let tab else { return }
            do {
                let result = try result.get()
                tab.recipes.show(result.run)
                guard let keeper = tab.session?.document.recipe else { return }
                keeper.file = file
                keeper.hasUnsavedSteps = file == nil
                keeper.didRun(result)
                if result.failure?.step == nil { tab.recipes.showResults(of: result) }
                file.map { tab.workspace.viewStore?.update($0) { _ in } }
                tab.session?.document.editsDidChange()
            } catch {
                tab.recipes.explain(error, running: recipe, from: file, on: source ?? recipe.source)
                onFailure(error)
            }
        }
    }

    private func explain(
        _ error: any Error, running recipe: Recipe, from file: FileLocation?,
        on source: FileLocation
    ) {
        tab.showWelcome()
        var actions = [
            (tr("Choose a File…"), FileQuestion.Purpose.openOne),
            (tr("Choose a Folder…"), .openFolder),
        ].map { title, purpose in
            Notice.Action(title, withdraws: false) { tab in
                tab.recipes.askForSource(purpose) { tab.recipes.run(recipe, from: file, on: $0) }
            }
        }
        if case .unreadableFile(let path, _) = error as? DataError {
            var rest = recipe
            rest.reading.files.leftOut.append(path)
            actions.insert(
                Notice.Action(tr("Leave It Out")) { [rest] in
                    $0.recipes.run(rest, from: file, on: source)
                }, at: 0)
        } else if case .passwordNeeded(let reason) = error as? DataError,
            let address = source.address
        {
            let logIn = Notice.Action(tr("Enter a Password…"), withdraws: false) { tab in
                tab.host?.ask(
                    PasswordQuestion(title: tr("Log In to %s", source.title), detail: reason + ".")
                ) { password, _ in
                    var own = recipe
                    own.source = FileLocation(address.with(password: password))
                    tab.recipes.run(own, from: file, on: nil)
                }
            }
            actions = [logIn]
        }
        tab.notices.report(
            error, as: .opening, tr("The recipe cannot read “%s”", source.title), actions: actions)
    }

}
