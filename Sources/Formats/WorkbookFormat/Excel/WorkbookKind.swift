import RowanSupport
import Translation

/// What an Excel file says that it is. Excel refuses a file whose name ends as another kind's does.
enum WorkbookKind: String, CaseIterable {
    case xlsx, xlsm, xltx, xltm, xlam

    static let contentTypesPart = "[Content_Types].xml"

    /// The content type of its workbook part.
    var contentType: String {
        switch self {
        case .xlsx: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml"
        case .xltx: "application/vnd.openxmlformats-officedocument.spreadsheetml.template.main+xml"
        case .xlsm: "application/vnd.ms-excel.sheet.macroEnabled.main+xml"
        case .xltm: "application/vnd.ms-excel.template.macroEnabled.main+xml"
        case .xlam: "application/vnd.ms-excel.addin.macroEnabled.main+xml"
        }
    }

    var allowsMacros: Bool { self != .xlsx && self != .xltx }

    /// The kind that a workbook has to become to be saved under a name. Nil if it can stay as it is.
    static func needed(by package: ExcelPackage, from oldName: String, as newName: String) throws
        -> WorkbookKind?
    {
        let ending = Self.ending(of: newName)
        let isRenamed = ending != Self.ending(of: oldName)
        let kind = WorkbookKind(rawValue: ending)
        let isUnfit =
            kind.map { package.hasMacros && !$0.allowsMacros }
            ?? ["xls", "xlt", "xlsb", "ods", "ots"].contains(ending)
        if isUnfit, isRenamed {
            throw DataError.refused(
                package.hasMacros
                    ? tr("The workbook has macros, so its name has to end in .xlsm or .xltm")
                    : tr("Excel opens this workbook only under a name that ends in %s", ".xlsx"))
        }
        let archive = try ZipArchive(package.bytes)
        guard let kind, !isUnfit, archive.contains(contentTypesPart) else { return nil }
        let types = try XMLPart(contentTypesPart, in: archive)
        let entry =
            types.override(for: package.workbookPart)
            ?? types.all("Default").first { $0["Extension"]?.lowercased() == "xml" }
        let stated = allCases.first {
            $0.contentType.lowercased() == entry?["ContentType"]?.lowercased()
        }
        return stated == nil || stated == kind ? nil : kind
    }

    func declare(for workbookPart: String, in editor: ArchiveEditor) throws {
        try editor.edit(Self.contentTypesPart) { types in
            if let entry = types.override(for: workbookPart) {
                return types.set(["ContentType": contentType], of: entry)
            }
            let root = types.elements[0]
            types.insert(
                #"<\#(root.prefix)Override PartName="/\#(XMLText.escaped(workbookPart))" ContentType="\#(contentType)"/>"#,
                at: root.endTag.lowerBound)
        }
    }

    private static func ending(of name: String) -> String {
        String(name.lowercased().split(separator: ".").dropFirst().last ?? "")
    }
}

extension XMLPart {
    /// Among the content types, the entry for one part.
    func override(for part: String) -> Element? {
        all("Override").first { $0["PartName"]?.lowercased() == "/" + part.lowercased() }
    }
}
