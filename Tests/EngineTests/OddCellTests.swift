import Foundation
import TestSupport
import Testing

@testable import Documents
@testable import RowanEdits
@testable import RowanExecution
@testable import RowanFormatKit
@testable import RowanPlans
@testable import RowanSQL
@testable import RowanSteps
@testable import RowanSupport
@testable import RowanTables

/// Runs every operation on every kind of cell in every format, before and after edits. All must agree with what
/// the cells are known to mean.
struct OddCellTests {
    /// One column of a table, beside what its cells mean.
    private struct Subject {
        let file: EditedFile
        let form: OddTable.Form
        let id: ColumnID
        let cells: [OddTable.Cell]

        var table: EditedTable { file.table }
        var isNumbers: Bool { id.number == 1 }
        var hasUnavailable: Bool { cells.contains { $0.status == .unavailable } }
        var sum: Int { cells.compactMap(\.value).reduce(0, +) }

        func rows(where holds: (OddTable.Cell) -> Bool) -> [Int] {
            cells.indices.filter { holds(cells[$0]) }
        }
    }

    private let progress = WorkProgress()

    @Test(arguments: OddTable.Form.allCases, 1...3) func allOperationsAgree(
        form: OddTable.Form, seed: Int
    ) throws {
        var random = SeededRandom(seed: seed)
        var odd = OddTable(form, using: &random)
        let file = try odd.file()
        for round in 0..<2 {
            if round == 1 { try odd.edit(file, using: &random) }
            for column in 0..<2 {
                let subject = Subject(
                    file: file, form: form, id: ColumnID(place: column + 1),
                    cells: odd.rows.map { $0[column] })
                try checkStatuses(subject)
                try checkFilters(subject)
                try checkOrder(subject)
                try checkTotals(subject)
                try checkGroups(subject)
                try checkSQL(subject)
                try checkDuplicates(subject)
                try checkFillingDown(subject)
                try checkLookingUp(subject)
                try checkAppending(subject)
            }
        }
    }

    private func thousandths(_ text: String?) -> Int? {
        text.flatMap(Double.init).map { Int(($0 * 1000).rounded()) }
    }

    private func rows(of query: Query, in subject: Subject) throws -> [Int] {
        let result = try subject.table.result(of: query)
        return (0..<result.count).map { result.record(at: $0).number }
    }

    private func checkStatuses(_ subject: Subject) throws {
        let reader = CellReader(subject.table.columns[subject.id.number])
        let fields = try subject.cells.indices.map {
            try subject.table.read(RecordID(row: $0)).fields[subject.id.number]
        }
        #expect(
            fields.map { field in field.text.withBytes { reader.status(of: $0, kind: field.kind) } }
                == subject.cells.map(\.status))
    }

    private func checkFilters(_ subject: Subject) throws {
        func passing(_ test: Filter.Test) throws -> [Int] {
            try rows(of: Query(filter: Filter(subject.id, test)), in: subject)
        }
        #expect(try passing(.isEmpty(true)) == subject.rows(where: \.isBlank))
        #expect(try passing(.isEmpty(false)) == subject.rows(where: \.hasContent))
        #expect(try passing(.contains("wait")).isEmpty)
        guard subject.isNumbers else { return }
        #expect(try passing(.compares(.greater, "0.5")) == subject.rows { $0.value ?? 0 > 500 })
        #expect(try passing(.compares(.equal, "12")) == subject.rows { $0.value == 12000 })
        #expect(
            try passing(.compares(.notEqual, "10%"))
                == subject.rows { $0.value != 100 && $0.status != .unavailable })
        #expect(try passing(.isMisfit) == subject.rows { $0.hasContent && $0.value == nil })
        for finding in try subject.table.result(
            of: Query(filter: Filter(subject.id, .compares(.less, "1")))
        ).findings {
            #expect(try passing(#require(finding.test)).count == finding.count)
        }
    }

    private func checkOrder(_ subject: Subject) throws {
        for isDescending in [false, true] {
            var query = Query()
            query.sort = [SortColumn(subject.id, isDescending: isDescending)]
            let sorted = try rows(of: query, in: subject)
            let values = subject.cells.compactMap(\.value).sorted {
                isDescending ? $0 > $1 : $0 < $1
            }
            let last = subject.rows { !$0.hasContent }
            #expect(sorted.prefix(values.count).map { subject.cells[$0].value } == values)
            #expect(sorted.suffix(last.count) == last)
        }
    }

    private func checkTotals(_ subject: Subject) throws {
        let functions: [Total.Function] =
            [.count, .distinct] + (subject.isNumbers ? [.sum, .max] : [])
        let pivot = try subject.table.pivot(
            Pivot(totals: functions.map { Total($0, of: subject.id) }))
        let figures = try EditedTable(pivot).cells()[0]
        let filled = subject.cells.filter(\.hasContent)
        let counts = try Planner(subject.table).valueCounts(of: subject.id, shownBy: Query())
        let summary = try ColumnSummary(
            of: counts, column: subject.id, in: subject.table,
            style: NumberStyle(hasDecimalComma: false), progress: progress)
        let band = CellBand(rows: RangeSet(0..<subject.cells.count), columns: [subject.id])
        let selection = try CellTotals(
            of: [band], in: subject.table.result(of: Query()), of: subject.table, progress: progress
        )
        #expect(Int(figures[0]) == filled.count)
        #expect(selection.count == filled.count)
        #expect(summary.emptyCount == subject.cells.count(where: \.isBlank))
        #expect(Int(figures[1]) == Set(filled.map(\.key)).count)
        #expect(summary.distinctCount == Set(filled.map(\.key)).count)
        #expect(pivot.findings.contains { $0.kind == .unavailable } == subject.hasUnavailable)
        guard subject.isNumbers else { return }
        #expect(thousandths(figures[2]) == subject.sum)
        #expect(thousandths(summary.sum) == subject.sum)
        #expect(thousandths(selection.numbers.sum) == subject.sum)
        #expect(thousandths(figures[3]) == subject.cells.compactMap(\.value).max())
    }

    private func checkGroups(_ subject: Subject) throws {
        let groups = Dictionary(grouping: subject.cells.indices) { subject.cells[$0].key }
        let pivot = try subject.table.pivot(Pivot(keys: [GroupColumn(subject.id)]))
        let behind = try (0..<pivot.rowCount).map {
            try rows(
                of: Query(filter: pivot.filters(forRow: $0, depth: 1, place: nil)[0]), in: subject)
        }
        #expect(Set(behind) == Set(groups.values))
        #expect(try EditedTable(pivot).cells().map { Int($0[1]) } == behind.map(\.count))
        var query = Query()
        query.group = GroupColumn(subject.id)
        #expect(try rows(of: query, in: subject) == behind.flatMap(\.self))
    }

    private func checkSQL(_ subject: Subject) throws {
        let name = subject.isNumbers ? "amount" : "word"
        func answer(_ text: String) throws -> [[String]] {
            let table = SQLTable(
                name: "t",
                ref: TableRef("t", source: subject.file.source, edits: subject.file.history.current)
            )
            return try EditedTable(
                SQLQuery(text, over: [table]).run(in: DuckDB(), progress: progress).table
            ).cells()
        }
        // SQL tells an empty text from NULL where the format does.
        let counted = subject.cells.map {
            $0.hasContent || $0.status == .blank && subject.form.hasNulls && !subject.isNumbers
        }
        let rows = try answer(
            "select \(name), count(\(name)) over (), \(subject.isNumbers ? "sum(amount) over ()" : "0") from t order by id"
        )
        #expect(Int(rows[0][1]) == counted.count { $0 })
        #expect(thousandths(rows[0][2]) == subject.sum)
        for (index, cell) in subject.cells.enumerated() {
            if let value = cell.value {
                #expect(thousandths(rows[index][0]) == value)
            } else {
                #expect(rows[index][0] == (counted[index] ? cell.text : ""))
            }
        }
    }

    private func checkDuplicates(_ subject: Subject) throws {
        var seen = Set<OddTable.Cell>()
        let repeats = subject.rows { !seen.insert($0).inserted && $0.status != .unavailable }
        let found = try Duplicates(
            by: [subject.id], among: subject.table.allRecords, of: subject.table, progress: progress
        )
        #expect(Array(found.repeats.ranges.joined()) == repeats)
    }

    private func checkFillingDown(_ subject: Subject) throws {
        let sources = subject.cells.indices.map { row in
            subject.cells[row].isBlank ? subject.cells[..<row].last { !$0.isBlank } : nil
        }
        let editable = EditedTable(subject.table.stored, edits: subject.table.edits)
        let fill = {
            try editable.after(editable.proposal(FillBlanks(in: [subject.id]))).cells().map {
                $0[subject.id.number]
            }
        }
        guard !subject.cells.contains(where: { $0.status == .blob }),
            !sources.contains(where: { $0?.status == .unavailable })
        else {
            #expect(
                failure { _ = try fill() }.contains(
                    subject.form == .xlsx ? "no result" : "binary data"))
            return
        }
        #expect(try fill() == zip(sources, subject.cells).map { ($0 ?? $1).text })
    }

    /// Each row looks its own id up, and takes the odd cell.
    private func checkLookingUp(_ subject: Subject) throws {
        let run = {
            try KeyLookup(
                pairing: KeyPairing(
                    [KeyPair(0, equals: "#1")], of: subject.table.allRecords,
                    and: subject.table.onlyRecords, matching: Matching(), progress: progress),
                taken: [subject.id]
            ).run(on: subject.table.allRecords, keepsNulls: true, progress: progress).cells
                .values[0]
        }
        guard !subject.hasUnavailable else {
            #expect(failure { _ = try run() }.contains("no result"))
            return
        }
        let values = try run()
        #expect(
            subject.cells.indices.map { values[RecordID(row: $0)]?.text }
                == subject.cells.map(\.text))
        #expect(
            subject.cells.indices.filter { values[RecordID(row: $0)] == .null }
                == subject.rows { $0.status == .null })
    }

    private func checkAppending(_ subject: Subject) throws {
        let target = try EditedFile(subject.isNumbers ? "k,amount\na,1.25\n" : "k,word\na,oak\n")
        let append = {
            try target.apply(AppendRows(of: [subject.table.ref]))
        }
        guard !subject.hasUnavailable else {
            #expect(failure { _ = try append() }.contains("no result"))
            return
        }
        _ = try append()
        #expect(try Array(target.column(1).dropFirst()) == subject.cells.map(\.text))
    }
}
