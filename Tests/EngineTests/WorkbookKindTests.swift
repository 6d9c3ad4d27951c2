import Foundation
import TestSupport
import Testing

@testable import Documents
@testable import RowanFiles
@testable import WorkbookFormat

struct WorkbookKindTests {
    private func open(_ kind: WorkbookKind, hasMacros: Bool = false, types: String? = nil) throws
        -> EditedFile
    {
        var workbook = TestWorkbook(sheets: [TestWorkbook.rows([["a"], ["1"]])])
        workbook.parts["[Content_Types].xml"] = types ?? Self.types(of: kind)
        workbook.parts["xl/_rels/workbook.xml.rels"] = TestWorkbook.relationships(
            [("worksheet", "s1.xml")] + (hasMacros ? [("vbaProject", "vba.bin")] : []))
        return try EditedFile(bytes: workbook.bytes(), named: "book." + kind.rawValue)
    }

    private static func types(of kind: WorkbookKind) -> String {
        #"<Types><Override PartName="/xl/workbook.xml" ContentType="\#(kind.contentType)"/></Types>"#
    }

    /// Returns the content types of the new file.
    @discardableResult
    private func save(_ file: EditedFile, endingIn ending: String) throws -> String? {
        let path = try file.folder.write([], to: "copy." + ending)
        try file.save {
            $0 = SaveRequest(to: FileLocation(path), isInPlace: false, expecting: nil)
        }
        return try TestWorkbook.part(
            "[Content_Types].xml", in: Array(Data(contentsOf: URL(filePath: path))))
    }

    @Test(arguments: WorkbookKind.allCases, WorkbookKind.allCases)
    func theContentTypeFollowsTheName(old: WorkbookKind, new: WorkbookKind) throws {
        let file = try open(old)
        #expect(try save(file, endingIn: new.rawValue.uppercased()) == Self.types(of: new))
        try file.set(0, 0, "2")
        #expect(try save(file, endingIn: new.rawValue) == Self.types(of: new))
    }

    @Test func aTypeThatWasOnlyADefaultGetsAnEntry() throws {
        let usual = #"<Default Extension="xml" ContentType="\#(WorkbookKind.xlsx.contentType)"/>"#
        let file = try open(.xlsx, types: "<Types>\(usual)</Types>")
        #expect(
            try save(file, endingIn: "xltx")
                == Self.types(of: .xltx).replacing("<Types>", with: "<Types>" + usual))
    }

    @Test func macrosAreSavedOnlyUnderANameThatAllowsThem() throws {
        let file = try open(.xlsm, hasMacros: true)
        for ending in ["xlsx", "xltx"] {
            #expect(failure { try save(file, endingIn: ending) }.contains("has macros"))
        }
        #expect(try save(file, endingIn: "xltm") == Self.types(of: .xltm))
    }

    @Test(arguments: ["xls", "xlsb", "ods"])
    func theNameOfAnotherSpreadsheetFormatIsRefused(ending: String) throws {
        #expect(failure { try save(open(.xlsx), endingIn: ending) }.contains("ends in .xlsx"))
    }

    @Test(arguments: WorkbookKind.allCases)
    func aNewWorkbooksContentTypeFollowsItsName(kind: WorkbookKind) throws {
        let file = try EditedFile(bytes: Array("a\n1\n".utf8), named: "data.csv")
        let path = file.folder.path + "/new." + kind.rawValue
        try file.save {
            $0 = SaveRequest(to: FileLocation(path), isInPlace: false, expecting: nil)
            $0.format = .identified("xlsx")
        }
        let types = try TestWorkbook.part(
            "[Content_Types].xml", in: Array(Data(contentsOf: URL(filePath: path))))
        #expect(types?.contains(kind.contentType) == true)
    }
}
