import Foundation
import RowanExecution
import TestSupport
import Testing

@testable import Documents
@testable import RowanEdits
@testable import RowanSupport
@testable import RowanTables
@testable import WorkbookFormat

/// Which stored results of formulas are believed, and how they are spelled.
struct WorkbookResultTests {
    private static let libraryMark = #"<calcPr calcId="124519" fullCalcOnLoad="1"/>"#

    private let awaiting = Field.awaiting.text
    private let zeros = [["n", "twice"], ["2", "=A2*2→0"], ["3", "=A3*2→0"]]

    private func open(_ data: String, settings: String, hasChain: Bool = false) throws -> EditedFile
    {
        var workbook = TestWorkbook(sheets: [data], ending: settings)
        if !hasChain { workbook.parts["xl/calcChain.xml"] = nil }
        return try EditedFile(bytes: workbook.bytes(), named: "book.xlsx") { $0.hasHeader = true }
    }

    private func reopened(_ file: EditedFile) throws -> [[String]] {
        try TableSource.opening(path: file.path) { $0.hasHeader = true }.allRecords()
    }

    @Test func aLibrarysZerosAreNoResults() throws {
        let file = try open(TestWorkbook.rows(zeros), settings: Self.libraryMark)
        #expect(try file.table.cells() == [["2", awaiting], ["3", awaiting]])
        try file.set(0, 0, "4")
        try file.save()
        #expect(try reopened(file) == [["4", awaiting], ["3", awaiting]])
    }

    @Test func aLibrarysZerosAreNoResultsInManualModeEither() throws {
        let settings = #"<calcPr calcId="124519" calcMode="manual" calcOnSave="0"/>"#
        let file = try open(TestWorkbook.rows(zeros), settings: settings)
        #expect(try file.table.cells() == [["2", awaiting], ["3", awaiting]])
    }

    @Test func aLibrarysZerosInAnArrayAreNoResults() throws {
        let array =
            #"<row><c><f t="array" ref="A2:B2">C2:D2</f><v>0</v></c><c><v>0</v></c><c><v>0</v></c></row>"#
        let file = try open(
            TestWorkbook.rows([["a", "b", "c"]]) + array, settings: Self.libraryMark)
        #expect(try file.table.cells() == [[awaiting, awaiting, "0"]])
    }

    @Test func aZeroIsRealIfItsColumnOrItsFormulaHasAnotherResult() throws {
        let rows = [
            ["a", "b", "c"], ["=1-1→0", "0", "=A2*3→0"], ["=2+3→5", "0", "=A3*3→0"],
            ["=SUM(A2:A3)→5", "=SUM(B2:B3)→0"],
        ]
        let file = try open(TestWorkbook.rows(rows), settings: Self.libraryMark)
        #expect(
            try file.table.cells() == [
                ["0", "0", awaiting], ["5", "0", awaiting], ["5", "0", ""],
            ])
    }

    @Test func aResultFarBelowMakesTheZerosAboveItReal() throws {
        let rows = [["n"]] + Array(repeating: ["=1-1→0"], count: 5000) + [["=2-1→1"]]
        let file = try open(TestWorkbook.rows(rows), settings: Self.libraryMark)
        #expect(try file.table.cells().first == ["0"])
    }

    @Test(arguments: [("", false), (#"<calcPr calcId="124519"/>"#, false), (libraryMark, true)])
    func aSpreadsheetsZerosStayThroughASave(settings: String, hasChain: Bool) throws {
        let file = try open(TestWorkbook.rows(zeros), settings: settings, hasChain: hasChain)
        try file.set(0, 1, "4")
        try file.save()
        #expect(try reopened(file) == [["2", "4"], ["3", "0"]])
    }

    @Test(arguments: [
        ("434.99999999999994", "435"), ("-0.30000000000000004", "-0.3"),
        ("0.33333333333333331", "0.333333333333333"), ("0.99999999999999989", "1"),
        ("1.2345678901234567E+25", "1.23456789012346e25"), ("1234567890123456", "1234567890123456"),
        ("1.0000000000000001E-9", "1e-9"),
        ("1.7976931348623157E+308", "1.7976931348623157e308"),
    ])
    func aResultHasFifteenDigits(stored: String, shown: String) throws {
        let file = try open(TestWorkbook.rows([["a"], ["=B9→" + stored]]), settings: "")
        #expect(try file.table.cells() == [[shown]])
    }

    @Test(arguments: [(libraryMark, "435"), ("", "434.99999999999994")])
    func aResultThatIsTextIsRoundedOnlyIfALibraryStoredIt(settings: String, shown: String) throws {
        let cell = #"<row><c t="str"><f>B9</f><v>434.99999999999994</v></c></row>"#
        let file = try open(TestWorkbook.rows([["a"]]) + cell, settings: settings)
        #expect(try file.table.cells() == [[shown]])
    }

    @Test func manualCalculationStaysAndTheSaveSaysWhatToPress() throws {
        let file = try open(
            TestWorkbook.rows([["a", "b"], ["2", "=A2*2→4"]]),
            settings: #"<calcPr calcMode="manual"/>"#)
        #expect(file.source.status.warnings.isEmpty)
        try file.set(0, 0, "3")
        #expect(try file.save().warnings.map(\.message).joined().contains("press F9"))
        #expect(
            try TestWorkbook.part("xl/workbook.xml", in: file.bytes)?.contains(
                #"calcMode="manual""#)
                == true)
    }

    @Test func resultsThatWereNotCalculatedBeforeSavingAreDoubted() throws {
        let file = try open(
            TestWorkbook.rows([["a", "b"], ["2", "=A2*2→6"]]),
            settings: #"<calcPr calcMode="manual" calcOnSave="0"/>"#)
        #expect(file.source.status.warnings.map(\.message).joined().contains("out of date"))
    }
}
