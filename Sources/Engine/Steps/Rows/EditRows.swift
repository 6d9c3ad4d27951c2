import RowanEdits
import RowanSupport
import RowanTables
import Translation

/// Makes many edits of single rows in turn. Each finds its row, counting from 1, where those before it have left it.
package struct EditRows: Step {
    package static let name: String = "edit-rows"

    package var edits: [RowEdit]

    package init(_ edits: [RowEdit]) { self.edits = edits }

    package var isByPlace: Bool { true }

    package func propose(in context: StepContext) throws -> Proposal {
        var script = EditScript(on: context.table)
        for edit in edits {
            let count = script.rowCount
            func index(_ row: Int, extra: Int = 0) throws -> Int {
                guard row > 0, row <= count + extra else {
                    throw DataError.noSuchRow(row, of: count)
                }
                return row - 1
            }
            switch edit {
            case .set(let row, let column, let text):
                try script.set(Field(text), row: index(row), column: column)
            case .insert(let row): try script.insertRow(at: index(row, extra: 1))
            case .delete(let row): try script.deleteRow(at: index(row))
            case .move(let row, let destination):
                try script.moveRow(at: index(row), to: index(destination))
            }
        }
        return Proposal(script.outcome, script.edits)
    }
}

package enum RowEdit: Codable, Sendable {
    case set(row: Int, column: ColumnID, text: String)
    case insert(row: Int)
    case delete(row: Int)
    case move(row: Int, to: Int)
}

/// The rows and cells of a table as some edits have left them.
///
/// An `IdentityOrder` is quick to read and is rebuilt by each change, so the order is kept here in short
/// lists, and made once at the end.
private struct EditScript {
    private struct Stretch {
        var runs: [Range<Int>]
        var count: Int

        init(_ runs: ArraySlice<Range<Int>>) {
            self.runs = Array(runs)
            count = runs.reduce(0) { $0 + $1.count }
        }
    }

    private static let runsPerStretch = 256

    private let table: EditedTable
    private let withoutFormulas: EditedTable
    private let formulas: (any FormulaKeeping)?
    private var cells: Edits
    private var stretches: [Stretch]
    private var insertedCount = 0
    private(set) var rowCount: Int
    private var changedCount = 0
    private var deletedCount = 0
    private var movedCount = 0

    /// `table` is counted.
    init(on table: EditedTable) {
        self.table = table
        withoutFormulas = table.ignoringFormulas
        formulas = table.stored.capability((any FormulaKeeping).self)
        cells = table.edits
        let runs = cells.rows.runs
        stretches = stride(from: 0, to: runs.count, by: Self.runsPerStretch).map {
            Stretch(runs[$0...].prefix(Self.runsPerStretch))
        }
        rowCount = table.rowCount
    }

    var edits: [Edit] {
        let order = IdentityOrder(stretches.flatMap(\.runs))
        return Set(cells.values.keys).union(table.edits.values.keys).sorted().map {
            Edit.patch(column: $0, cells.values(in: $0).changes(since: table.edits.values(in: $0)))
        }
            + (order == table.order ? [] : [.arrangeRows(order)])
    }

    /// How much it has changed.
    var outcome: String {
        let parts = [
            (changedCount, tr("Changed %s", changedCount.counting(.cells))),
            (insertedCount, tr("Inserted %s", insertedCount.counting(.rows))),
            (deletedCount, tr("Deleted %s", deletedCount.counting(.rows))),
            (movedCount, tr("Moved %s", movedCount.counting(.rows))),
        ]
        let made = parts.filter { $0.0 > 0 }
        return (made.isEmpty ? [parts[0]] : made).map(\.1).joined(separator: ". ")
    }

    mutating func set(_ field: Field, row: Int, column: ColumnID) throws {
        let record = record(at: row)
        // Whether a result is stale matters only if the cell is given that very result.
        var stored = StoredRecords(table.stored)
        let mayBeStale =
            try formulas?.formula(of: record, column: column, after: Edits()) != nil
            && [stored.field(of: record, column: column).text, Field.awaiting.text].contains(
                field.text)
        let patches = try (mayBeStale ? table : withoutFormulas).withEdits(cells).patches(
            setting: [(column, field)], of: RangeSet(record))
        cells.apply(patches)
        changedCount += patches.count
    }

    mutating func insertRow(at row: Int) throws {
        try table.requireRoomForRow()
        insertedCount += 1
        let above = (0..<row).reversed().lazy.map { [self] in record(at: $0) }
        let end = row == rowCount ? table.trailingTotalCount(among: above) : 0
        insert(
            RecordID.blanks(insertedCount, generation: cells.nextGeneration).upperBound - 1,
            at: row - end)
    }

    mutating func deleteRow(at row: Int) throws {
        try table.abilities.require(.addRows)
        remove(at: row)
        deletedCount += 1
    }

    mutating func moveRow(at row: Int, to destination: Int) throws {
        try table.abilities.require(.moveRows)
        insert(remove(at: row), at: destination)
        if row != destination { movedCount += 1 }
    }

    private mutating func insert(_ number: Int, at row: Int) {
        replaceRun(at: row) { run, middle in
            [run.lowerBound..<middle, number..<number + 1, middle..<run.upperBound]
        }
    }

    @discardableResult
    private mutating func remove(at row: Int) -> Int {
        replaceRun(at: row) { run, number in [run.lowerBound..<number, number + 1..<run.upperBound]
        }
    }

    /// `pieces` gets the run that has the row, and the row's number, which is also returned.
    @discardableResult
    private mutating func replaceRun(at row: Int, with pieces: (Range<Int>, Int) -> [Range<Int>])
        -> Int
    {
        let (index, run, offset) = locate(row)
        let old = stretches[index].runs[run]
        let new = pieces(old, old.lowerBound + offset).filter { !$0.isEmpty }
        let growth = new.reduce(-old.count) { $0 + $1.count }
        stretches[index].runs.replaceSubrange(run...run, with: new)
        stretches[index].count += growth
        rowCount += growth
        if case let runs = stretches[index].runs, runs.count > Self.runsPerStretch {
            stretches.replaceSubrange(
                index...index,
                with: [runs[..<(runs.count / 2)], runs[(runs.count / 2)...]].map(Stretch.init))
        }
        return old.lowerBound + offset
    }

    private func record(at row: Int) -> RecordID {
        let (stretch, run, offset) = locate(row)
        return RecordID(number: stretches[stretch].runs[run].lowerBound + offset)
    }

    private func locate(_ row: Int) -> (stretch: Int, run: Int, offset: Int) {
        var stretch = 0
        var run = 0
        var offset = row
        while offset >= stretches[stretch].count {
            offset -= stretches[stretch].count
            stretch += 1
        }
        let runs = stretches[stretch].runs
        while offset >= runs[run].count {
            offset -= runs[run].count
            run += 1
        }
        return (stretch, run, offset)
    }
}
