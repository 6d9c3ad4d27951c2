import RowanExecution
import RowanFiles
import RowanFormatKit
import RowanSteps
import RowanSupport
import RowanTables
import Translation

/// A column that a recipe needs, and that its source no longer has.
package struct MissingColumn: Error, CustomStringConvertible, Sendable {
    package let name: String
    /// The new column that is likeliest to be it.
    package let likely: String?
    /// All the columns that the source did not have before.
    package let newNames: [String]
    /// Whether only some of a folder's files lack it.
    package var isPartial: Bool = false

    package var description: String {
        (isPartial
            ? tr("Some of the files have no column “%s”", name.excerpt)
            : tr("The source has no column “%s”", name.excerpt))
            + (likely.map { ". " + tr("It may now be “%s”", $0.excerpt) } ?? "")
    }
}

/// A recipe as it has run on one source, which it never changes.
package struct RecipeRun: Sendable {
    package let recipe: Recipe
    package private(set) var run: StepRun
    /// Nil if the recipe has none, or has not run to its end.
    package private(set) var view: RecipeView.Bound?
    /// What stopped it, with the number of the step from 1 if it was one.
    package private(set) var failure: (step: Int?, error: any Error)?

    /// Runs it on its own source, or on another. It throws if that cannot be read. Unless it is `onWorkingCopy`, its edits can then be saved into the source.
    package init(
        _ recipe: Recipe, on other: FileLocation? = nil, formats: [Format] = .builtIn,
        onWorkingCopy: Bool = true, progress: WorkProgress
    ) throws {
        var recipe = recipe
        var isSameFormat = true

        if let other, !other.isSameFile(as: recipe.source) {
            // How one format spelled its numbers says nothing of another.
            isSameFormat = other.ending == recipe.source.ending
            recipe.source = other

            recipe.reading.files.paths = nil
        }
        for index in recipe.steps.indices {
            recipe.steps[index].tables = recipe.steps[index].tables.map(\.renewed)
        }
        self.recipe = recipe
        run = try StepRun(
            of: Self.openSource(
                of: recipe, keepsDecimalMarks: isSameFormat, formats: formats,
                progress: progress.part(0, 0.2)))
        if onWorkingCopy { run = try run.onWorkingCopy() }
        if let (index, error) = firstMisfit() {
            run.hold(recipe.steps, failingAt: index, with: error)
            failure = (index + 1, error)
            return
        }
        try run.replay(recipe.steps, progress: progress.part(0.2, 1))
        if let error = run.failure {
            let index = run.notes.firstIndex { if case .failed = $0.state { true } else { false } }
            failure = (index.map { $0 + 1 }, explained(error))
            return
        }
        do {
            view = try recipe.view?.bound(to: run.table, requiring: requireOneName)
        } catch {
            failure = (nil, explained(error))
        }
    }

    /// See `StepRun.settle`.
    package mutating func settle() { run.settle() }

    /// What is said of the source, and of the columns that it has gained.
    package var findings: [Finding] {
        let status = run.origin.status
        let new = newPlaces.map { status.columns[$0].name }
        return status.warnings
            + (new.isEmpty || recipe.columns.isEmpty || failure != nil
                ? [] : [Finding(.note, tr("New in this source: %s", new.listed(atMost: 8)))])
    }

    private static func openSource(
        of recipe: Recipe, keepsDecimalMarks: Bool, formats: [Format], progress: WorkProgress
    )
        throws -> TableSource
    {
        var options = recipe.reading
        options.types = []
        options.usualSpellings = recipe.columns.spellings.filter {
            keepsDecimalMarks || !$0.type.isNumber
        }
        func open() throws -> TableSource {
            try TableSource(opening: recipe.source, options: options, formats: formats)
        }
        let source: TableSource
        do { source = try open() } catch DataError.noSuchTable(_, among: []) {
            options.table = nil
            source = try open()
        }
        let columns = try source.stored.whenCounted(progress: progress).columns
        // A few odd cells can make text of a short file's numbers, and the steps would then compare them as that.
        let kept = recipe.columns.filter { old in
            (try? columns.index(of: old.name)).map {
                columns[$0].type == .text
                    && columns[$0].profile.lookalike?.isOfSameKind(as: old.type) == true
            } == true
        }.compactMap {
            TypeChoice(column: $0.name, text: $0.type.isNumber ? "decimal" : $0.type.rawValue)
        }
        let types =
            kept + recipe.reading.types.filter { (try? columns.index(of: $0.column)) != nil }
        if !types.isEmpty { try source.chooseTypes(types) }
        return source
    }

    /// The first step that can be seen not to fit before any has run.
    private func firstMisfit() -> (index: Int, error: any Error)? {
        let table = run.table
        let old = Set(recipe.columns.map(\.name.nameKey))
        let newNames = Set(newPlaces.map { run.origin.status.columns[$0].name.nameKey })
        var made = Set<String>()
        for (index, step) in recipe.steps.enumerated() where !step.isOff {
            do {
                try StepCoder(for: table).requireKnown(step)
                for name in step.needs.keys.sorted()
                where old.contains(name.nameKey) && !made.contains(name.nameKey) {
                    _ = try table.column(named: name)
                    try requireOneName(name)
                }
                if !recipe.columns.isEmpty,
                    case .text(let name) = step.with?[
                        step.step == Categorize.name ? "column" : "name"],
                    newNames.contains(name.nameKey), step.needs[name] == nil
                {
                    throw DataError.refused(
                        tr(
                            "The source now has a column “%s” of its own, and this step makes one of that name",
                            name.excerpt))
                }
                if let missing = step.tables.compactMap(\.file?.location).first(where: {
                    $0.address == nil && !$0.exists
                }) {
                    throw DataError.refused(tr("There is no file “%s”", missing))
                }
            } catch { return (index, explained(error)) }
            // A step may give a new column the name that one of the source's had.
            if case .text(let name) = step.with?["name"] { made.insert(name.nameKey) }
            if !step.tables.isEmpty || [Unpivot.name, Transpose.name].contains(step.step) {
                made.formUnion(
                    Self.names(in: step.with).subtracting(step.needs.keys.map(\.nameKey)))
            }
        }
        return nil
    }

    /// Throws if a folder has gained files that seem to call a column something new, since their cells would be left out.
    private func requireOneName(_ name: String) throws {
        let newNames = newPlaces.map { run.origin.status.columns[$0].name }
        for rename in run.origin.reader.capability((any FileCombining).self)?.likelyRenames ?? [] {
            let names = [rename.name, rename.other]
            guard names.contains(where: { $0.nameKey == name.nameKey }),
                let new = names.first(where: { $0.nameKey != name.nameKey }),
                newNames.contains(new), !recipe.columns.isEmpty
            else { continue }
            throw MissingColumn(name: name, likely: new, newNames: newNames, isPartial: true)
        }
    }

    private static func names(in tree: JSONTree?) -> Set<String> {
        switch tree {
        case .text(let name): [name.nameKey]
        case .list(let parts): Set(parts.flatMap { names(in: $0) })
        case .object(let parts): Set(parts.values.flatMap { names(in: $0) })
        default: []
        }
    }

    /// The places of the source's columns that the recipe has not seen.
    private var newPlaces: [Int] {
        let old = Set(recipe.columns.map(\.name.nameKey))
        let columns = run.origin.status.columns
        return columns.indices.filter { !old.contains(columns[$0].name.nameKey) }
    }

    private func explained(_ error: any Error) -> any Error {
        let columns = run.origin.status.columns
        guard case .noSuchColumn(let name) = error as? DataError,
            let place = try? recipe.columns.index(of: name), (try? columns.index(of: name)) == nil
        else { return error }
        let likely = columns.likelyPlace(
            ofRenamed: recipe.columns[place], from: place, among: newPlaces)
        return MissingColumn(
            name: name, likely: likely.flatMap { columns[$0].name.nonEmpty },
            newNames: newPlaces.map { columns[$0].name })
    }
}

extension StepNote {
    /// What it has done, beside what it did when its recipe was saved.
    package var countText: String { Self.countText(count, last: stored?.count) }

    package static func countText(_ count: StepCount?, last: StepCount?) -> String {
        guard let count else { return "" }
        return last.map { tr("%s; last time %s", count, $0) } ?? count.description
    }
}
