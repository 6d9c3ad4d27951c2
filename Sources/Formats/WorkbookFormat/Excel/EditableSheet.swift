import RowanEdits
import RowanFiles
import RowanFormatKit
import RowanSupport
import RowanTables
import Translation

/// A sheet of an Excel workbook or template, which can be saved. Each save starts from the file as it was opened.
struct EditableSheet: RecordWriter {
    let abilities: EditAbilities
    private let reader: SheetReader
    private let package: ExcelPackage
    private let isSigned: Bool

    init(_ reader: SheetReader, of package: ExcelPackage, isCompressed: Bool) throws {
        self.reader = reader
        self.package = package
        isSigned = try ExcelPackage.relationships(of: "", in: package.archive)
            .contains { $0.kind == "origin" }
        var abilities = EditAbilities().refusing(
            [.moveRows],
            because: tr(
                "Moving rows would shift cells that a workbook's formulas, charts and formatting refer to"
            ))
        abilities.check = { table in
            guard !table.edits.isEmpty else { return }
            var edited = try EditedCells(
                table, layout: reader.layout, facts: reader.facts(), package: package)
            _ = try edited.updatedTables(inSheet: reader.sheetIndex) {
                try reader.graph(needsOtherSheets: true)
            }
        }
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

    func capability<Capability>(_ type: Capability.Type) -> Capability? { reader.capability(type) }

    func save(_ job: SaveJob) throws -> SaveReceipt {
        guard job.origin?.file?.isIntact != false else { throw DataError.fileChanged }
        let kind = try WorkbookKind.needed(
            by: package, from: job.location.name, as: job.request.destination.name)
        if let kind, isSigned {
            throw DataError.refused(
                tr(
                    "The workbook is signed, and saving it as .%s would break the signature",
                    kind.rawValue))
        }
        let stream = try OpenFile.stream(at: job.request.destination)
        let replacement = stream == nil ? try FileReplacement(job.request) : nil
        func output(_ bytes: UnsafeBufferPointer<UInt8>) throws {
            try stream?.write(.init(bytes)) ?? replacement?.write(.init(bytes))
        }
        var edited = try EditedCells(
            job.table, layout: reader.layout, facts: reader.facts(), package: package)
        edited.notations = job.notations
        var warnings: [Finding] = []
        if edited.cells.isEmpty, kind == nil {
            try package.bytes.copy(to: output)
        } else {
            let file = try OpenFile.temporary()
            warnings = try write(edited, as: kind, to: file, for: job)
            try file.contents().copy(to: output)
        }
        let (stamp, more) = try replacement?.commit() ?? (nil, [])
        return SaveReceipt(stamp: stamp, warnings: warnings + more.map { Finding(.doubt, $0) })
    }

    /// `kind` is nil if the workbook stays what it is. Returns what the user should be told.
    private func write(
        _ edited: EditedCells, as kind: WorkbookKind?, to file: OpenFile, for job: SaveJob
    ) throws -> [Finding] {
        let editor = try ArchiveEditor(package.bytes, output: file)
        try kind?.declare(for: package.workbookPart, in: editor)
        var save = WorkbookSave(edited, of: reader, in: package, job: job, editor: editor)
        let notes = edited.cells.isEmpty ? [] : try save.run()
        try editor.finish()
        let saved = try ZipArchive(file.contents())
        for part in save.rewrittenParts { try XMLReader(part, in: saved).readToEnd() }
        return notes
    }
}
