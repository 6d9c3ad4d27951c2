import Foundation
import TestSupport
import Testing

@testable import Documents
@testable import RowanEdits
@testable import RowanExecution
@testable import RowanFormatKit
@testable import RowanPlans
@testable import RowanSteps
@testable import RowanSupport
@testable import RowanTables

struct CellReaderTests {
    private func plain(_ text: String, as type: ColumnType) -> String? {
        text.withBytes(CellReader(Column(name: "", type: type)).plainSpelling)
    }

    private func pivot(_ text: String, _ pivot: Pivot = Pivot(keys: [GroupColumn(0)])) throws
        -> PivotTable
    {
        try EditedFile(text).table.pivot(pivot)
    }

    @Test(arguments: [
        ("1\n2\n3\n4\n12E3", "10"), ("1.5\n2\n3\n4\n12e3", "10.5"), ("1\n2\n3\n4\n1e3", "1010"),
        ("1\n2\n3\n1.5E3\n12E3", "13506"),
    ])
    func digitsAroundAnEAreACodeExceptAmongScientificNumbers(cells: String, sum: String) throws {
        let totals = try pivot("v\n\(cells)\n", Pivot(totals: [Total(.sum, of: 0)]))
        #expect(try EditedTable(totals).cells() == [[sum]])
    }

    @Test(
        arguments: [
            ("10%", "0.10"), ("12.5 %", "0.125"), ("(5%)", "-0.05"), ("%20", "0.20"),
            ("1,200%", "12.00"), (" $-   ", "0"),
            ("- €", "0"), ("£ -", "0"), ("USD -", "0"), ("1e3", "1000"), ("-0.050", "-0.050"),
            ("0", "0"), ("100", "100"),
            ("-", nil), ("R-", nil), ("$", nil), ("12-R", nil), ("12-€", "-12"),
            ("12.50-EUR", "-12.50"),
        ] as [(String, String?)])
    func aNumberHasOnePlainSpelling(text: String, spelling: String?) {
        #expect(plain(text, as: .decimal) == spelling)
    }

    @Test(arguments: ["pack", "B", "й"]) func aHyphenBeforeAWordIsNoMinus(word: String) throws {
        #expect(
            try EditedFile("id,size\n1,6-\(word)\n2,12-\(word)\n3,24-\(word)\n").table.columns[1]
                .type == .text)
    }

    @Test func aDashAmountIsNoUnitUnderTheHeader() throws {
        #expect(
            try EditedFile("item,cost\nrent, $-   \npay, $20.00 \ntea, $4.00 \n").table.rowCount
                == 3)
    }

    @Test func noOverNumbersIsAName() throws {
        #expect(try EditedFile("no,amt\n5,0.125\n1001,2\n").source.names == ["no", "amt"])
        #expect(try EditedFile("no,1\nyes,2\nno,3\n").table.rowCount == 3)
    }

    @Test func aTimeKeepsItsNanoseconds() throws {
        #expect(
            plain("2024-01-01T00:00:00.123456789+01:00", as: .datetime)
                == "2024-01-01 00:00:00.123456789+01:00")
        #expect(plain("10:00:00.1234567", as: .time) == "10:00:00.123456700")
        #expect(plain("10:00:00.1234567891", as: .time) == nil)
        let table = try EditedFile(
            "k,t\na,2024-01-01 00:00:00.000000002\nb,2024-01-01 00:00:00.000000001\n"
        ).table
        var query = Query()
        query.sort = [SortColumn(1)]
        #expect(try table.result(of: query).record(at: 0).number == 1)
    }

    @Test func aYearOfTwoDigitsIsAtMostTwentyYearsAhead() {
        let last =
            Calendar(identifier: .gregorian).dateComponents(in: .gmt, from: Date()).year! + 20
        func read(_ year: Int) -> String? { plain("13/01/" + String(year).suffix(2), as: .date) }
        #expect(read(last) == "\(last)-01-13")
        #expect(read(last + 1) == "\(last - 99)-01-13")
    }

    @Test(arguments: [
        ("O'NEIL", "O'Neil"), ("d’arcy", "D’Arcy"), ("C.R. SMITH", "C.R. Smith"),
        ("j.r.r. tolkien", "J.R.R. Tolkien"),
        ("MCDONALD", "McDonald"), ("MacLeod and iPhone", "MacLeod And iPhone"),
        ("TOM'S DINER", "Tom's Diner"),
        ("I'LL GO", "I'll Go"), ("HENRY III", "Henry III"), ("MACHINE", "Machine"),
        ("ÉMILE O'HARE", "Émile O'Hare"),
    ])
    func titleCaseKeepsTheCapitalsOfNames(text: String, titled: String) throws {
        let file = try EditedFile("name,n\n\(text),1\n")
        try file.apply(ChangeCase(in: [0], to: .title))
        #expect(try file.column(0) == [titled])
    }

    @Test func spellingsOfOneNumberAreOneGroup() throws {
        let table = try pivot("price,k\n1.5,a\n2,b\n1.50,c\n")
        #expect(try EditedTable(table).cells() == [["1.5", "2"], ["2", "1"]])
        #expect(
            table.findings.map(\.message) == [
                "In “price”, 1 value is written in several ways, which are taken as one: “1.5” and “1.50”"
            ])
    }

    @Test func currenciesAndMonthsStayApart() throws {
        #expect(try pivot("price,k\n$5,a\n€5,b\n$5.00,c\n").rowCount == 2)
        #expect(try pivot("day,k\n2024-03,a\n2024-03-01,b\n1 Mar 2024,c\n").rowCount == 2)
    }

    @Test func aCodeIsNeverTheSameKeyAsItsNumber() throws {
        let file = try EditedFile("id,v\n7,a\n8,b\n9,c\n")
        try file.set(1, 0, "007")
        #expect(
            try file.table.pivot(Pivot(keys: [GroupColumn(0)]))
                .rowCount == 3)
        try file.apply(
            LookUp(
                in: EditedFile("id,w\n7,x\n9,y\n").table.ref, on: [KeyPair(0, equals: "id")],
                taking: ["w"]))
        #expect(try file.column(2) == ["x", "", "y"])
    }

    @Test func aLookUpPrefersTheExactSpelling() throws {
        let other = try EditedFile("code,title\n1.1,Intro\n1.2,Scope\n1.10,Annex\n").table
        let file = try EditedFile("code,q\n1.10,1\n1.1,2\n1.20,3\n1.100,4\n")
        let found = try file.apply(
            LookUp(
                in: other.ref, on: [KeyPair(0, equals: "#1")], taking: ["#2"], skipsAmbiguous: true)
        )
        #expect(try file.column(2) == ["Annex", "Intro", "Scope", ""])
        #expect(found.findings.map(\.kind) == [.ambiguous])
    }
}
