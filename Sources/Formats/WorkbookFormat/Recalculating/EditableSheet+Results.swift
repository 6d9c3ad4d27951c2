import RowanEdits
import RowanSupport
import RowanTables

extension EditableSheet: Recalculating {
    func awaitedResults(in tables: [EditedTable]) throws -> [FormulaResults] {
        try awaitedRecords(in: tables).map(\.records.awaiting)
    }

    func calculatedResults(in tables: [EditedTable], progress: WorkProgress) throws -> (
        results: [FormulaResults], findings: [Finding]
    ) {
        let edited = try tables.filter { $0.edits.differs(from: Edits()) }.map {
            WorkbookSave.Sheet(
                reader: try Self.reader(of: $0),
                table: try $0.whenCounted(progress: progress.part(0, 0)))
        }
        var save = try WorkbookSave(edited, in: package)
        try save.writeEdits(progress: progress.part(0, 0.3))
        let found = try Recalculation(
            of: save, in: package, isWanted: true, progress: progress.part(0.3, 1))
        let results = try awaitedRecords(in: tables).map { change, records in
            let own = found.results[change.sheet] ?? [:]
            return Dictionary(
                uniqueKeysWithValues: records.map { id, numbers in
                    let runs = numbers.ranges.joined().map(RecordID.init(number:)).map { record in
                        ValueRun(
                            record,
                            change.address(of: record, in: id).flatMap { own[$0] }?.field(
                                in: package.format(ofStyle: change.style(of: record, in: id) ?? 0),
                                dates: package.dates) ?? .awaiting)
                    }
                    return (id, ValueRuns(runs))
                })
        }
        return (results, found.findings)
    }

    private func awaitedRecords(in tables: [EditedTable]) throws -> [(
        change: SheetChange, records: [ColumnID: RangeSet<Int>]
    )] {
        let changes = try tables.map { try Self.reader(of: $0).change(by: $0.edits) }
        guard changes.contains(where: { !$0.facts.formulas.isEmpty }) else {
            return changes.map { ($0, [:]) }
        }
        _ = try reader.facts()
        let stale = try reader.graph(needsOtherSheets: true).staleCells(after: changes)
        return changes.map {
            ($0, $0.recordsAwaitingResults(among: stale[$0.sheet] ?? SheetCells()))
        }
    }

    private static func reader(of table: EditedTable) throws -> SheetReader {
        guard let reader = table.stored.capability(SheetReader.self) else {
            throw DataError.fileChanged
        }
        return reader
    }
}
