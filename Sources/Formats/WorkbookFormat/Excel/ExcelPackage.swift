import Foundation
import RowanFiles
import RowanSupport
import Translation

/// The parts of an .xlsx or .xlsm file, and what its workbook part says.
final class ExcelPackage: Sendable {
    struct Relationship {
        let id: String
        /// The last word of its type, such as "worksheet".
        let kind: String
        /// The name of the part that it leads to.
        let target: String
    }

    private struct Known {
        weak var package: ExcelPackage?
    }

    /// Those that are in use. Opening one for each of its sheets would take the square of the time.
    private static let known = Locked<[Known]>([])

    let bytes: any ByteSource
    /// For reading a sheet at once. Whatever comes later, such as a save, must go by `bytes`, which alone are preserved.
    let archive: ZipArchive
    /// The package that this one shares its archive with.
    private let model: ExcelPackage?
    let workbookPart: String
    let sheets: [Sheet]
    /// The part of each sheet. A sheet of old macros may have none.
    let sheetParts: [String?]
    let dates: DateSystem
    let calculation: CalculationSettings
    /// By the number of a cell's style.
    let formats: [NumberFormat]
    let namedTables: [NamedTable]
    private let relationships: [Relationship]
    /// What LibreOffice has worked out for this version of the file.
    let recalculations: RecalculationCache

    /// Nil for an archive that holds something else.
    static func workbookPart(in archive: ZipArchive) throws -> String? {
        let main =
            try relationships(of: "", in: archive).first { $0.kind == "officeDocument" }?.target
            ?? "xl/workbook.xml"
        return archive.contains(main) && main.lowercased().contains(/workbook|^xl\//) ? main : nil
    }

    static func relationshipsPart(of part: String) -> String {
        let steps = part.split(separator: "/")
        return (steps.dropLast() + ["_rels", (steps.last ?? "") + ".rels"]).joined(separator: "/")
    }

    /// Those that lead out of the package are left out.
    static func relationships(of part: String, in archive: ZipArchive) throws -> [Relationship] {
        guard archive.contains(relationshipsPart(of: part)) else { return [] }
        return try XMLPart(relationshipsPart(of: part), in: archive).all("Relationship").compactMap
        { element in
            guard element["TargetMode"] != "External",
                let target = element["Target"]?.replacing("\\", with: "/")
            else { return nil }
            var steps = target.hasPrefix("/") ? [] : Array(part.split(separator: "/").dropLast())
            for step in target.split(separator: "/") where step != "." {
                if step == ".." { _ = steps.popLast() } else { steps.append(step) }
            }
            let name = steps.joined(separator: "/")
            return Relationship(
                id: element["Id"] ?? "",
                kind: String(element["Type"]?.split(separator: "/").last ?? ""),
                target: archive.contains(name) ? name : name.removingPercentEncoding ?? name)
        }
    }

    /// Nil unless one is open already for this version of a file.
    static func inUse(for bytes: any ByteSource) -> ExcelPackage? {
        guard let file = bytes as? OriginalFile else { return nil }
        return known.value.lazy.compactMap(\.package).first {
            ($0.bytes as? OriginalFile).map { $0.isSameVersion(as: file) && $0.isIntact } == true
        }.map { ExcelPackage(bytes, like: $0) }
    }

    private init(_ bytes: any ByteSource, like other: ExcelPackage) {
        self.bytes = bytes
        model = other
        archive = other.archive
        workbookPart = other.workbookPart
        sheets = other.sheets
        sheetParts = other.sheetParts
        dates = other.dates
        calculation = other.calculation
        formats = other.formats
        namedTables = other.namedTables
        relationships = other.relationships
        recalculations = other.recalculations
    }

    init(_ bytes: any ByteSource) throws {
        self.bytes = bytes
        let archive = try ZipArchive(bytes)
        self.archive = archive
        model = nil
        workbookPart = try Self.workbookPart(in: archive) ?? "xl/workbook.xml"
        guard !workbookPart.hasSuffix(".bin") else {
            throw DataError.unsupported(kind: tr("a binary Excel workbook (.xlsb)"))
        }
        let workbook = try XMLPart(workbookPart, in: archive)
        relationships = try Self.relationships(of: workbookPart, in: archive)
        let targets = Dictionary(relationships.map { ($0.id, $0.target) }) { first, _ in first }
        let charts = Set(relationships.filter { $0.kind == "chartsheet" }.map(\.id))
        let listed = workbook.all("sheet", in: "sheets")
        sheets = listed.map {
            Sheet(
                name: ExcelText.decoded($0["name"] ?? ""),
                isHidden: $0["state"]?.lowercased().contains("hidden") == true,
                hasCells: !charts.contains($0["id"] ?? ""))
        }
        sheetParts = listed.map { $0["id"].flatMap { targets[$0] } }
        dates = workbook.all("workbookPr").contains { $0.isSet("date1904") } ? .from1904 : .from1900
        recalculations = RecalculationCache()
        calculation = CalculationSettings(
            of: workbook, application: Self.application(of: archive),
            hasChain: relationships.contains {
                $0.kind == "calcChain" && archive.contains($0.target)
            })
        // A spreadsheet opens a workbook that has a damaged table, and only a save needs it whole.
        namedTables = sheetParts.enumerated().flatMap { sheet, part in
            (try? Self.tables(inPart: part, of: archive))?.map { $0.named(inSheet: sheet) } ?? []
        }
        formats =
            try Self.part(ofKind: "styles", among: relationships, in: archive).map {
                Self.formats(in: try XMLPart($0, in: archive))
            } ?? []
        Self.known.withLock { $0 = $0.filter { $0.package != nil } + [Known(package: self)] }
    }

    private static func formats(in styles: XMLPart) -> [NumberFormat] {
        let defined = styles.all("numFmt", in: "numFmts").map {
            ($0["numFmtId"], NumberFormat(code: $0["formatCode"] ?? ""))
        }
        let custom = Dictionary(defined) { _, last in last }
        return styles.all("xf", in: "cellXfs").map {
            custom[$0["numFmtId"]] ?? NumberFormat(builtIn: $0["numFmtId"].flatMap { Int($0) } ?? 0)
        }
    }

    func isSameVersion(as other: ExcelPackage) -> Bool {
        guard let file = bytes as? OriginalFile, let otherFile = other.bytes as? OriginalFile else {
            return self === other
        }
        return file.isSameVersion(as: otherFile)
    }

    var hasMacros: Bool {
        relationships.contains {
            ["vbaProject", "xlMacrosheet", "xlIntlMacrosheet"].contains($0.kind)
        }
    }

    /// The sheet that has the table of this name.
    func sheetName(ofTable name: String) -> String {
        if sheets.contains(where: { $0.name == name }) { return name }
        return namedTables.first { $0.name == name }.map { sheets[$0.sheet].name }
            ?? SheetTables.sheetName(in: name)
    }

    /// Whether it has a history of changes or a data model, which hold values that a save cannot take out.
    var hasOtherCopies: Bool {
        relationships.contains { ["revisionHeaders", "powerPivotData"].contains($0.kind) }
    }

    /// Some programs leave out the relationship, and count on the usual name.
    func part(ofKind kind: String, in archive: ZipArchive) -> String? {
        Self.part(ofKind: kind, among: relationships, in: archive)
    }

    private static func part(
        ofKind kind: String, among relationships: [Relationship], in archive: ZipArchive
    ) -> String? {
        [relationships.first { $0.kind == kind }?.target, "xl/\(kind).xml"].compactMap { $0 }.first(
            where: archive.contains)
    }

    func format(ofStyle style: Int) -> NumberFormat {
        style < formats.count ? formats[style] : NumberFormat()
    }

    func tables(inSheet sheet: Int, of archive: ZipArchive) throws -> [ExcelTable] {
        try Self.tables(inPart: sheetParts[sheet], of: archive)
    }

    private static func tables(inPart part: String?, of archive: ZipArchive) throws -> [ExcelTable]
    {
        guard let part else { return [] }
        return try Self.relationships(of: part, in: archive).filter {
            $0.kind == "table" && archive.contains($0.target)
        }.compactMap {
            ExcelTable(try XMLPart($0.target, in: archive))
        }
    }

    /// The names, the tables, and the formulas of the sheets that are listed. `didRead` hears what else each of those holds.
    func formulas(
        in archive: ZipArchive, ofSheets wanted: [Int],
        didRead: (Int, WorksheetSurvey) -> Void = { _, _ in }
    )
        throws -> WorkbookFormulas
    {
        var formulas = WorkbookFormulas()
        for name in try XMLPart(workbookPart, in: archive).all("definedName") {
            formulas.define(name["name"] ?? "", as: name.text)
        }
        for sheet in sheets.indices {
            formulas.tables += try tables(inSheet: sheet, of: archive).map {
                .init(
                    name: $0.name.lowercased(), columnNames: $0.columnNames.map { $0.lowercased() },
                    sheet: sheet, range: $0.range)
            }
        }
        for sheet in wanted {
            guard let part = sheetParts[sheet] else { continue }
            let survey = try WorksheetSurvey(part, in: archive)
            try survey.readToEnd()
            formulas.sheets[sheet] = survey.formulas
            didRead(sheet, survey)
        }
        return formulas
    }

    /// The name of the program that wrote it. Spreadsheets open a workbook whose properties are damaged, and so does Rowan.
    private static func application(of archive: ZipArchive) -> String {
        (try? XMLPart("docProps/app.xml", in: archive))?.all("Application").first?.text ?? ""
    }
}
