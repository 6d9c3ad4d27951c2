import RowanEdits
import RowanFiles
import RowanFormatKit
import RowanSupport
import RowanTables
import Translation

/// A sheet of an Excel workbook or template, which can be saved. Each save starts from the file as it was opened.
struct EditableSheet: TransactionalWriter {
    let abilities: EditAbilities
    let reader: SheetReader
    let package: ExcelPackage

    private let isSigned: Bool

    init(_ reader: SheetReader, of package: ExcelPackage, isCompressed: Bool) throws {
        self.reader = reader
        self.package = package
        isSigned = try ExcelPackage.relationships(of: "", in: package.archive).contains {
            $0.kind == "origin"
        }
        var abilities = EditAbilities()
        abilities.addsRowsAboveTotals = true
        abilities.check = { try Self.check($0, readBy: reader, in: package) }
        self.abilities =
            isSigned
            ? .readOnly(
                because: tr("The workbook is signed, and an edit would break the signature"))
            : isCompressed
                ? .readOnly(because: tr("Unpack the workbook with gunzip to edit it")) : abilities
    }

    var summary: FormatSummary { reader.summary }
    var tracker: LoadTracker { reader.tracker }

    func start() throws { try reader.start() }

    func read(_ rows: Range<Int>, columns: ColumnSet) throws -> RecordBatch {
        try reader.read(rows, columns: columns)
    }

    func capability<Capability>(_ type: Capability.Type) -> Capability? {
        reader.capability(type) ?? self as? Capability
    }

    /// Two tables of one sheet would move each other's cells.
    func savesTogether(withTable name: String) -> Bool {
        summary.table == summary.container && package.sheets.contains { $0.name == name }
    }

    static func save(together jobs: [SaveJob]) throws -> [SaveReceipt] {
        let all = jobs.compactMap { job in
            (job.reader as? EditableSheet).map { (sheet: $0, job: job) }
        }
        let (first, job) = all[0]
        let package = first.package
        guard
            all.allSatisfy({
                $1.origin?.file?.isIntact != false && $0.package.isSameVersion(as: package)
            })
        else { throw DataError.fileChanged }
        let kind = try WorkbookKind.needed(
            by: package, from: job.location.name, as: job.request.destination.name)
        if let kind, first.isSigned {
            throw DataError.refused(
                tr(
                    "The workbook is signed, and saving it as .%s would break the signature",
                    kind.rawValue))
        }
        let stream = try OpenFile.stream(at: job.request.destination)
        let replacement = stream == nil ? try FileReplacement(job.request) : nil
        let edited = all.filter { $1.table.edits.differs(from: Edits()) }.map {
            WorkbookSave.Sheet(reader: $0.reader, table: $1.table, notations: $1.notations)
        }
        var bytes = package.bytes
        var warnings: [Finding] = []
        if !edited.isEmpty || kind != nil {
            let file = try OpenFile.temporary()
            warnings = try write(edited, in: package, as: kind, to: file, for: job)
            bytes = try file.contents()
        }
        try bytes.copy { try stream?.write(.init($0)) ?? replacement?.write(.init($0)) }
        let (stamp, more) = try replacement?.commit() ?? (nil, [])
        return jobs.indices.map {
            SaveReceipt(
                stamp: stamp, warnings: $0 > 0 ? [] : warnings + more.map { Finding(.doubt, $0) })
        }
    }

    /// `kind` is nil if the workbook stays what it is. Returns what the user should be told.
    private static func write(
        _ sheets: [WorkbookSave.Sheet], in package: ExcelPackage, as kind: WorkbookKind?,
        to file: OpenFile, for job: SaveJob
    ) throws -> [Finding] {
        var save = try WorkbookSave(sheets, in: package)
        var findings: [Finding] = []
        if !sheets.isEmpty {
            try save.writeEdits(progress: job.progress.part(0, 0.4))
            if let cell = save.retypedCell {
                try job.request.requireConsent(
                    to: .changesValueType,
                    tr(
                        "Cell %s held a number or a date, and would hold text, which formulas do not add up",
                        cell))
            }
            let found = try Recalculation(
                of: save, in: package, isWanted: job.request.recalculates,
                progress: job.progress.part(0.4, 0.8))
            try save.put(found.results, progress: job.progress.part(0.8, 0.9))
            findings = found.findings
        }
        try kind?.declare(for: package.workbookPart, in: save.editor)
        try save.write(to: file)
        return save.notes + findings
    }

    /// Throws what a save would, so that an edit is refused as it is made.
    private static func check(
        _ table: EditedTable, readBy reader: SheetReader, in package: ExcelPackage
    ) throws {
        guard !table.edits.isEmpty else { return }
        let change = try reader.change(by: table.edits)
        let references = ReferenceMover([change], sheetNames: package.sheets.map(\.name))
        var edited = try EditedCells(table, as: change, package: package, references: references)
        let editor = try ArchiveEditor(package.bytes)
        if !change.move.isUnchanged {
            try WorkbookMove(
                [change], in: package, graph: reader.graph(needsOtherSheets: true), editor: editor
            ).rehearse()
            try editor.settle()
        }
        _ = try edited.updatedTables(in: editor.old) { try reader.graph(needsOtherSheets: true) }
    }
}
