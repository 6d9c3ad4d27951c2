import RowanExecution
import RowanFiles
import RowanFormatKit
import RowanSteps
import RowanSupport
import RowanTables

/// How to read a source, the steps to take on it, and what to show of the result.
///
/// This is a stored format: see the manual. A change needs a new version, and a way to read the old.
package struct Recipe: Sendable {
    /// A query over the result, and perhaps over other tables.
    package struct SQL: Sendable {
        package var text: String
        /// What the query calls the result.
        package var table: String
        package var others: [(name: String, ref: TableRef)]
        package var view: RecipeView?

        package init(
            _ text: String, table: String, others: [(name: String, ref: TableRef)],
            view: RecipeView?
        ) {
            self.text = text
            self.table = table
            self.others = others
            self.view = view
        }
    }

    package static let fileExtension: String = "rowan"

    package var source: FileLocation
    package var reading: ReadOptions
    /// The columns that the source had, with their types and spellings.
    package var columns: [Column]
    package var steps: [StoredStep]
    package var view: RecipeView?
    package var queries: [SQL] = []

    package static func isNamed(by file: FileLocation) -> Bool {
        file.name.lowercased().hasSuffix("." + fileExtension)
    }

    /// Every other table that it reads.
    package var otherTables: [TableRef] {
        steps.filter { !$0.isOff }.flatMap(\.tables) + queries.flatMap { $0.others.map(\.ref) }
    }
}

extension Recipe {
    /// The steps that have led to a table. With `hasCounts`, each has what it did this time.
    package init(of run: StepRun, hasCounts: Bool = true, progress: WorkProgress) throws {
        let origin = run.origin
        // Types may have been chosen for a working copy since it was made.
        let first = run.parts[0].source
        var reading = origin.portableOptions
        if !first.options.types.isEmpty { reading.types = first.portableOptions.types }
        self.init(
            source: origin.location, reading: reading, columns: first.status.columns,
            steps: try run.storedSteps(of: run.stages(), hasCounts: hasCounts, progress: progress))
    }
}

extension TableSource {
    /// The options that it is read with, in terms that hold for next month's file too.
    var portableOptions: ReadOptions { portable(options) }

    /// The same for other options that name its columns.
    package func portable(_ options: ReadOptions) -> ReadOptions {
        var options = options
        let status = status
        options.types = options.types.compactMap { choice in
            (try? status.columns.index(of: choice.column)).flatMap {
                TypeChoice(column: status.columns.reference(at: $0), text: choice.text)
            }
        }
        // A workbook's only sheet is often named after its month.
        options.table =
            status.tables.count > 1 || format.saving == .inTransaction || location.address != nil
            ? summary.table : status.tables.isEmpty ? options.table : nil
        options.usualSpellings = []
        options.opensFirstLongArray = false
        options.rollsBack = false
        return options
    }
}
