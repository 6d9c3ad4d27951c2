@testable import RowanFiles
@testable import RowanFormatKit
@testable import RowanTables
@testable import WorkbookFormat

/// One place in a workbook that the fuzzer's input can take.
struct WorkbookTarget: Sendable {
    private typealias Opening = (_ sheet: String?, SheetBuilder) throws -> any SheetParser

    static let all: [WorkbookTarget] =
        parts(of: WorkbookSeeds.excel) { bytes in
            let package = try ExcelPackage(bytes)
            return { try ExcelParser(package, sheet: $0, into: $1) }
        }
        + parts(of: WorkbookSeeds.openDocument) { bytes in
            { try OpenDocumentParser(ZipArchive(bytes), sheet: $0, into: $1) }
        }
        + [
            file(BinarySeeds.compoundFile(holding: BinarySeeds.stream)) { bytes in
                { try BinaryParser(CompoundFile(bytes), sheet: $0, encoding: nil, into: $1) }
            },
            file(BinarySeeds.stream, wrapping: BinarySeeds.compoundFile) { bytes in
                { try BinaryParser(CompoundFile(bytes), sheet: $0, encoding: nil, into: $1) }
            },
            file(Array(WorkbookSeeds.excelXML.utf8)) { bytes in
                let text = try ScannableText(markup: bytes, chosen: nil)
                return { try ExcelXMLParser(text, sheet: $0, into: $1) }
            },
            file(Array(WorkbookSeeds.page.utf8)) { bytes in
                let page = try WebPage(ScannableText(markup: bytes, chosen: nil))
                return { try PageParser(WebWorkbook(page: page), sheet: $0, into: $1) }
            },
            file(Array(WorkbookSeeds.archive.utf8)) { bytes in
                { try PageParser(WebWorkbook(archive: bytes), sheet: $0, into: $1) }
            },
            WorkbookTarget(seed: Array(WorkbookSeeds.formula.utf8)) { bytes, size in
                let text = String(decoding: bytes, as: UTF8.self)
                let cell = CellAddress(row: Int(size), column: Int(size & 7))
                for spelling in [
                    text, OpenDocumentText.formula(text), RowColumnNotation.formula(text, at: cell),
                ] {
                    let formula = FormulaParser.parse(spelling.utf8, at: cell)
                    _ = formula.text(at: CellAddress(row: 0, column: 0))
                }
            },
            WorkbookTarget(seed: Array(WorkbookSeeds.numberFormat.utf8)) { bytes, size in
                let format = NumberFormat(code: String(decoding: bytes, as: UTF8.self))
                let any = Double(bitPattern: bytes.suffix(8).reduce(0) { $0 << 8 | UInt64($1) })
                let numbers: [Double] = [any, 0, -0.25, 45352.75, 5_551_234_567]
                for number in numbers {
                    _ = format.text(
                        for: number, in: size & 1 == 0 ? .from1900 : .from1904,
                        isResult: size & 2 != 0)
                }
            },
        ]

    /// A valid input, for the fuzzer to start from.
    let seed: [UInt8]
    /// It may throw, and must not trap. The byte chooses options.
    let run: @Sendable ([UInt8], UInt8) throws -> Void

    /// A target for each part, in an archive that is valid, since libzip is not ours.
    private static func parts(
        of seeds: KeyValuePairs<String, String>,
        open: @escaping @Sendable (MemorySource) throws -> Opening
    ) -> [WorkbookTarget] {
        seeds.map { name, text in
            let wrap: @Sendable ([UInt8]) throws -> [UInt8] = { bytes in
                let output = try OpenFile.temporary()
                let archive = try ZipArchive(MemorySource(bytes: []), output: output)
                for (other, text) in seeds {
                    try archive.set(
                        other, to: MemorySource(bytes: other == name ? bytes : Array(text.utf8)))
                }
                try archive.finish()
                return try output.contents().bytes(in: 0..<Int.max)
            }
            return file(Array(text.utf8), wrapping: wrap, open: open)
        }
    }

    private static func file(
        _ seed: [UInt8], wrapping wrap: @escaping @Sendable ([UInt8]) throws -> [UInt8] = { $0 },
        open: @escaping @Sendable (MemorySource) throws -> Opening
    ) -> WorkbookTarget {
        WorkbookTarget(seed: seed) { bytes, flags in
            let source = MemorySource(bytes: try wrap(bytes))
            _ = try MarkupKind(
                of: SourceInput(.stream(source), at: FileLocation("a.xls"), options: ReadOptions()))
            do {
                try read(open(source), hasHeader: flags & 1 == 0 ? nil : false)
            } catch {
                precondition(bytes != seed, "A seed is refused: \(error)")
            }
        }
    }

    private static func read(_ open: Opening, hasHeader: Bool?) throws {
        var options = ReadOptions()
        options.hasHeader = hasHeader
        let reader = try SheetReader(
            as: FormatSummary(identifier: "", title: ""), options: options, sheet: nil
        ) { sheet, builder in
            // A few bytes can ask for millions of cells, which would leave other inputs no time.
            builder.rowLimit = 1000
            builder.byteLimit = 100_000
            return try open(sheet, builder)
        }
        try reader.start()
        let status = try reader.tracker.wait { _ in false }
        do {
            try StoredTable(reader, status: status).forEach(of: 0..<status.rowCount) {
                _ = $1.cells(inRow: $0)
            }
        } catch {
            fatalError("A counted row cannot be read: \(error)")
        }
        _ = reader.layoutHints
        var edited = SheetCells()
        edited.insert(1..<2, column: 1)
        _ = try reader.graph(needsOtherSheets: true).cells(dependingOn: [reader.sheetIndex: edited])
    }
}
