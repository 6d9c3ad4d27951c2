import RowanExport
import RowanFiles
import RowanFormatKit
import Translation

extension Format {
    /// The kinds of workbook.
    package static var workbooks: [Format] {
        let settings: Set<Setting> = [.header, .skippedLines, .footerLines]

        @Sendable func reader(
            of input: SourceInput, _ identifier: String, _ title: String,
            encoding: TextEncoding = .utf8,
            sheetOfTable: (String) -> String = SheetTables.sheetName,
            makeParser: (_ sheet: String?, SheetBuilder) throws -> any SheetParser
        ) throws -> SheetReader {
            var summary = FormatSummary(identifier: identifier, title: title)
            summary.encoding = encoding.name
            return try SheetReader(
                as: summary, options: input.options,
                sheet: input.options.table.map(sheetOfTable), makeParser: makeParser)
        }
        let excelEndings = WorkbookKind.allCases.map(\.rawValue)
        let excel = Format(
            name: tr("an Excel workbook"), fileExtensions: excelEndings, settings: settings,
            saving: .bySplicing,
            recognizes: {
                try ExcelPackage.inUse(for: $0.bytes) != nil
                    || $0.isZip(hinting: ["xl/"], extensions: excelEndings) {
                        try ExcelPackage.workbookPart(in: $0) != nil
                    }
            },
            open: { input in
                let package = try ExcelPackage.inUse(for: input.bytes) ?? ExcelPackage(input.bytes)
                let sheet = try reader(
                    of: input, package.hasMacros ? "xlsm" : "xlsx", tr("Excel workbook"),
                    sheetOfTable: package.sheetName
                ) {
                    try ExcelParser(package, sheet: $0, into: $1)
                }
                return try EditableSheet(
                    sheet, of: package,
                    isCompressed: Compression(named: input.location) != nil)
            })
        let openDocument = Format(
            name: tr("an OpenDocument workbook"), fileExtensions: ["ods"], settings: settings,
            saving: .asCopy(fileExtension: "xlsx"),
            recognizes: { input in
                let kind = "opendocument.spreadsheet"
                return try input.isZip(hinting: [kind], extensions: ["ods"]) { archive in
                    try archive.contains("mimetype")
                        ? archive.open("mimetype").read(upTo: 200).firstRange(of: kind.utf8) != nil
                        : archive.contains("content.xml")
                }
            },
            open: { input in
                try reader(of: input, "ods", tr("OpenDocument workbook")) {
                    try OpenDocumentParser(
                        ZipArchive(input.bytes), sheet: $0, into: $1)
                }
            })
        let binary = Format(
            name: tr("an Excel 97 workbook"), fileExtensions: ["xls"], settings: settings,
            saving: .asCopy(fileExtension: "xlsx"),
            recognizes: { input in
                guard input.head.starts(with: CompoundFile.signature) else { return false }
                guard let file = try? CompoundFile(input.bytes) else {
                    return input.fileExtension.hasPrefix("xls")
                }
                return ["Workbook", "Book", "EncryptedPackage"].contains(where: file.contains)
            },
            open: { input in
                try reader(of: input, "xls", tr("Excel 97 workbook")) {
                    try BinaryParser(
                        CompoundFile(input.bytes), sheet: $0, encoding: input.options.encoding,
                        into: $1)
                }
            })
        let excelXML = Format(
            name: tr("an Excel 2003 XML workbook"), fileExtensions: ["xml"],
            settings: settings.union([.encoding]), saving: .asCopy(fileExtension: "xlsx"),
            recognizes: { try MarkupKind(of: $0) == .excelXML },
            open: { input in
                let text = try ScannableText(markup: input.bytes, chosen: input.options.encoding)
                return try reader(
                    of: input, "xml", tr("Excel 2003 XML workbook"), encoding: text.encoding
                ) {
                    try ExcelXMLParser(text, sheet: $0, into: $1)
                }
            })
        let webPage = Format(
            name: tr("a web page"), fileExtensions: ["html", "htm"],
            settings: settings.union([.encoding]), saving: .asCopy(fileExtension: "xlsx"),
            recognizes: { try MarkupKind(of: $0) == .webPage },
            open: { input in
                let text = try ScannableText(markup: input.bytes, chosen: input.options.encoding)
                let workbook = try WebWorkbook(page: WebPage(text))
                return try reader(of: input, "html", tr("Web page"), encoding: text.encoding) {
                    try PageParser(workbook, sheet: $0, into: $1)
                }
            })
        let webArchive = Format(
            name: tr("a web archive"), fileExtensions: ["mht", "mhtml"], settings: settings,
            saving: .asCopy(fileExtension: "xlsx"),
            recognizes: { try MarkupKind(of: $0) == .webArchive },
            open: { input in
                let workbook = try WebWorkbook(archive: input.bytes)
                return try reader(of: input, "mhtml", tr("Web archive")) {
                    try PageParser(workbook, sheet: $0, into: $1)
                }
            })
        return [excel, openDocument, binary, excelXML, webPage, webArchive]
    }
}

extension FileWriter {
    package static let workbook: FileWriter = FileWriter(
        fileExtension: "xlsx", title: tr("Excel workbook")
    ) {
        try NewWorkbook($0).write(to: $1, progress: $2)
    }
}

extension SourceInput {
    /// An archive that is cut short cannot be opened, so it is told by its first bytes or its name.
    fileprivate func isZip(
        hinting hints: [String], extensions: [String], where holds: (ZipArchive) throws -> Bool
    ) throws -> Bool {
        guard head.starts(with: ZipArchive.signature) else { return false }
        guard let archive = try? ZipArchive(bytes) else {
            return extensions.contains(fileExtension)
                || hints.contains { head.firstRange(of: $0.utf8) != nil }
        }
        return try holds(archive)
    }
}
