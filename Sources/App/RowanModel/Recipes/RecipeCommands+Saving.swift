import Documents
import RowanExport
import RowanFiles
import RowanSteps
import RowanSupport
import RowanTables
import Translation

/// Makes the recipe of a tab's table, and writes it.
extension RecipeCommands {
    /// The tabs whose queries read the table.
    private var queryTabs: [TabModel] {
        tab.workspace.tabs.filter { $0.sql?.inputTabs.contains { $0 === tab } == true }
    }

    /// Saves the recipe where it was read from, or asks where. `then` is called only if it has been saved.
    package func save(asksWhere: Bool = false, then: @escaping () -> Void = {}) {
        guard owner === tab else { return owner.recipes.save(asksWhere: asksWhere, then: then) }
        guard let session = tab.session else { return }
        guard canSave else {
            let export = Notice.Action(tr("Export…")) { $0.exporter.ask() }
            return tab.notices.post(
                .saving,
                tr("A recipe needs a file or a server to start from, and this table has none."),
                as: .note, actions: [export])
        }
        if let file = session.document.recipe.file, !asksWhere {
            return write(to: file, then: then)
        }
        let source = session.openTable.origin.location
        let known = session.document.recipe.file
        let question = FileQuestion(
            purpose: .save(
                name: known?.name ?? source.stem + "." + Recipe.fileExtension,
                title: tr("Save Recipe")),
            folder: known?.folder
                ?? (source.address == nil ? (source.resolved ?? source).folder : nil))
        tab.host?.ask(question) { [weak tab] files in
            guard let chosen = files.first else { return }
            // Whoever gives a table's name wants the table.
            if let style = ExportStyle.all.first(where: { $0.fileExtension == chosen.ending }) {
                return tab?.recipes.saveTable(to: chosen, as: style) ?? ()
            }
            let file =
                Recipe.isNamed(by: chosen)
                ? chosen : chosen.addingSuffix("." + Recipe.fileExtension)
            guard file == chosen || !file.exists else {
                return tab?.notices.post(
                    .saving,
                    tr(
                        "Nothing was saved, since “%s” is there already. Choose another name.",
                        file.name),
                    as: .error) ?? ()
            }
            tab?.recipes.write(to: file, then: then)
        }
    }

    /// Calls `action` once a working copy's steps and views are saved, or the user has let them go.
    func confirmLeaving(then action: @escaping () -> Void) {
        guard let session = tab.session, case let keeper = session.document.recipe,
            keeper.hasUnsavedSteps
                || keeper.unfinished == nil
                    && (try? session.state.recipeView(of: session.table))?.decides(
                        as: keeper.savedView) == false
        else { return action() }
        let keep =
            canSave
            ? Question.Choice(tr("_Save Recipe")) { [weak tab] in tab?.recipes.save(then: action) }
            : Question.Choice(tr("_Export…")) { [weak tab] in tab?.exporter.ask() }
        tab.ask(
            Question(
                title: keeper.file == nil
                    ? tr("Keep “%s”?", keeper.title ?? "")
                    : tr("Save the Changes to “%s”?", keeper.title ?? ""),
                detail: canSave
                    ? tr(
                        "A recipe brings back its steps, pivots and charts. Otherwise they are lost."
                    ) : tr("This table is in no file, and will be lost."),
                choices: [
                    Question.Choice(tr("_Discard"), isDestructive: true, perform: action), keep,
                ]))
    }

    /// Adds a column's new name to a recipe's file, and changes nothing else in that.
    func remember(_ alias: ColumnAlias, in file: FileLocation) {
        tab.steps.job = tab.tasks.start(tr("Saving"), stopsOnEscape: false) {
            [formats = tab.workspace.settings.formats] _ in
            var recipe = try Recipe(readFrom: file, formats: formats)
            recipe.reading.aliases.append(alias)
            try Export.save(recipe.encoded(for: file), to: file, sparing: recipe.source)
        } onEnd: { [weak tab] result in
            if case .failure(let error) = result {
                return tab?.notices.report(
                    error, as: .saving, tr("The new name was not saved in the recipe")) ?? ()
            }
            tab?.session?.document.recipe.hasUnsavedSteps = false
            tab?.session?.document.editsDidChange()
        }
    }

    /// Exports what is shown. A table that has no recipe then counts as saved, unless the file lacks some of it.
    private func saveTable(to file: FileLocation, as style: ExportStyle) {
        guard let session = tab.session else { return }
        let query = session.state.query
        let isWhole =
            !query.isNarrowing && query.limit == nil && query.offset == 0
            && session.layout.hidden.isEmpty
        tab.exporter.write(from: session, to: file, as: style) {
            [weak session, edits = session.table.edits] in
            guard isWhole, let session, session.document.recipe.file == nil,
                !session.table.edits.differs(from: edits)
            else { return }
            var view = RecipeView.Bound()
            view.rows = query
            session.document.recipe.savedView = try? RecipeView(view, of: session.table)
            session.document.recipe.hasUnsavedSteps = false
            session.document.editsDidChange()
        }
    }

    private func write(to file: FileLocation, then: @escaping () -> Void) {
        let queries = queryTabs.compactMap(\.sql).map { ($0, $0.text) }
        withRecipe(hasCounts: true, failure: tr("The recipe was not saved")) { recipe in
            try Export.save(recipe.encoded(for: file), to: file, sparing: recipe.source)
            return recipe
        } then: { [weak tab] recipe in
            guard let tab, let session = tab.session else { return }
            let keeper = session.document.recipe
            keeper.file = file
            keeper.hasUnsavedSteps = false
            keeper.savedView = recipe.view
            for (model, text) in queries { model.keptText = text }
            tab.workspace.viewStore?.update(file) { _ in }
            // It may have been saved from the tab of one of its pivots.
            (tab.window?.selected?.session ?? session).remark = tr(
                "Saved the recipe “%s”", file.name)
            if let edited = recipe.otherTables.filter(\.hasEdits).map(\.title).nonEmpty {
                tab.notices.post(
                    .saving,
                    tr(
                        "The recipe reads %s as saved, without any edits that are not.",
                        edited.listed()), as: .note)
            }
            session.document.editsDidChange()
            then()
        }
    }

    /// Makes the recipe of the table as it is now, and gives it to `work` on another thread.
    func withRecipe(
        hasCounts: Bool, failure: String, work: @escaping @Sendable (Recipe) throws -> Recipe,
        then: @escaping (Recipe) -> Void
    ) {
        tab.session?.document.settle { [weak tab] in
            guard let tab, let session = tab.session else { return }
            tab.notices.withdraw(.saving)
            do {
                let unfinished = session.document.recipe.unfinished
                let view = try unfinished?.view ?? session.state.recipeView(of: session.table)
                let queries =
                    try unfinished?.queries
                    ?? tab.recipes.queryTabs.compactMap { try $0.recipes.query(over: tab) }
                tab.steps.job = tab.tasks.start(tr("Saving"), stopsOnEscape: false) {
                    [run = session.openTable.run] progress in
                    var recipe = try Recipe(of: run, hasCounts: hasCounts, progress: progress)
                    recipe.columns = unfinished?.columns ?? recipe.columns
                    recipe.view = view
                    recipe.queries = queries
                    return try work(recipe)
                } onEnd: { [weak tab] result in
                    do { then(try result.get()) } catch {
                        tab?.notices.report(error, as: .saving, failure)
                    }
                }
            } catch { tab.notices.report(error, as: .saving, failure) }
        }
    }

    /// This tab's query, as the recipe of a table that it reads keeps it.
    private func query(over source: TabModel) throws -> Recipe.SQL? {
        guard let sql = tab.sql, let entries = sql.asked?.entries.filter({ $0.schema == nil }),
            let own = entries.first(where: { $0.input?.openTable === source.session?.openTable })
        else { return nil }
        let others = entries.filter { $0.name != own.name }.compactMap { entry in
            entry.input?.ref.map { (entry.name, $0) }
        }
        return Recipe.SQL(
            sql.text, table: own.name, others: others,
            view: try (tab.session?.rememberedView() ?? sql.view).recipeView())
    }
}
