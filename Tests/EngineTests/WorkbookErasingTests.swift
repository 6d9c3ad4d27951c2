import Foundation
import RowanExecution
import TestSupport
import Testing

@testable import Documents
@testable import RowanEdits
@testable import RowanSupport
@testable import RowanTables
@testable import WorkbookFormat

/// What an edit replaces must not stay behind in another part of the workbook.
struct WorkbookErasingTests {
    private let people = TestWorkbook.rows([
        ["name", "pay", "twice"], ["Ann", "71", "=B2*2→142"], ["Bob", "52", "=B3*2→104"],
        ["Cy", "33", "=B4*2→66"],
    ])

    private func open(_ workbook: TestWorkbook) throws -> EditedFile {
        try EditedFile(bytes: workbook.bytes(), named: "book.xlsx") { $0.hasHeader = true }
    }

    private func part(_ name: String, of file: EditedFile) throws -> String {
        try #require(try TestWorkbook.part(name, in: file.bytes))
    }

    /// A sheet of one column, whose cells are the shared texts of these numbers.
    private func column(_ indices: [Int]) -> String {
        indices.map { #"<row><c t="s"><v>\#($0)</v></c></row>"# }.joined()
    }

    private func linked(_ links: String, addresses: [String], texts: [String]) -> TestWorkbook {
        var workbook = TestWorkbook(
            sheets: [TestWorkbook.rows([["mail"]] + texts.map { [$0] })],
            after: "<hyperlinks>\(links)</hyperlinks><pageMargins/>")
        workbook.parts["xl/_rels/s1.xml.rels"] = TestWorkbook.relationships(
            addresses.map { ("hyperlink", $0) })
        return workbook
    }

    @Test(arguments: ["", "other"]) func aSharedTextLeavesWithItsLastCell(new: String) throws {
        let rich = "<r><t>Se</t></r><r><t>cret</t></r><rPh><t>sound</t></rPh>"
        let workbook = TestWorkbook(
            sheets: [column([0, 1, 2])], strings: ["<t>name</t>", rich, "<t>elm</t>", "<t>old</t>"])
        let file = try open(workbook)
        try file.set(0, 0, new)
        try file.save()
        #expect(
            try part("xl/sharedStrings.xml", of: file)
                == "<sst><si><t>name</t></si><si><t/></si><si><t>elm</t></si><si><t/></si></sst>")
        #expect(try TableSource.opening(path: file.path).table().last == ["elm"])
    }

    @Test func aSharedTextThatAnotherCellOrSheetUsesKeepsItsBytes() throws {
        let workbook = TestWorkbook(
            sheets: [column([0, 1, 1, 2]), column([2])],
            strings: ["<t>name</t>", "<t>ash</t>", "<t>elm</t>", "<t>unused</t>"])
        let file = try open(workbook)
        try file.set(0, 0, "x")
        try file.set(2, 0, "y")
        try file.save()
        #expect(
            try part("xl/sharedStrings.xml", of: file) == workbook.parts["xl/sharedStrings.xml"])
    }

    @Test func aStaleResultInAnotherSheetDoesNotKeepASharedText() throws {
        let copy = #"<row><c t="s"><f>S1!A2</f><v>1</v></c></row>"#
        let file = try open(
            TestWorkbook(sheets: [column([0, 1]), copy], strings: ["<t>name</t>", "<t>ash</t>"]))
        try file.set(0, 0, "x")
        try file.save()
        #expect(try !part("xl/sharedStrings.xml", of: file).contains("ash"))
    }

    @Test func theLastLinkTakesItsListAndItsAddressAlong() throws {
        var workbook = linked(
            #"<hyperlink ref="A2" r:id="r1" display="old@a.org"/>"#,
            addresses: ["mailto:old@a.org"], texts: ["old@a.org"])
        workbook.parts["_rels/.rels"] = TestWorkbook.relationships([
            ("officeDocument", "xl/workbook.xml"), ("extended-properties", "docProps/app.xml"),
        ])
        workbook.parts["docProps/app.xml"] = "<Properties><HLinks>old@a.org</HLinks></Properties>"
        let file = try open(workbook)
        try file.set(0, 0, "new@a.org")
        #expect(
            try file.save().warnings.map(\.message) == [
                "1 link is removed with its old text, in cell A2"
            ])
        #expect(try part("xl/s1.xml", of: file).hasSuffix("</sheetData><pageMargins/></worksheet>"))
        #expect(try part("xl/_rels/s1.xml.rels", of: file) == "<Relationships></Relationships>")
        #expect(try part("docProps/app.xml", of: file) == "<Properties></Properties>")
    }

    @Test func aLinkOverSeveralCellsStaysOnTheOthers() throws {
        let workbook = linked(
            #"<hyperlink ref="A2:B4" r:id="r1" display="b"/>"#, addresses: ["http://a.org"],
            texts: ["a", "b", "c"])
        let file = try open(workbook)
        try file.set(1, 0, "")
        try file.save()
        let links = ["A2", "A4", "B2:B4"].map { #"<hyperlink ref="\#($0)" r:id="r1"/>"# }.joined()
        #expect(try part("xl/s1.xml", of: file).contains("<hyperlinks>\(links)</hyperlinks>"))
        #expect(try part("xl/_rels/s1.xml.rels", of: file).contains("http://a.org"))
    }

    @Test(arguments: [
        (" Our site", "Our site", true), ("OUR SITE", "Our Site", true),
        ("a.org/X ", "a.org/X", true), ("a.org/X", "a.org/x", false),
        ("Our site", "Their site", false),
    ])
    func aLinkOutlastsOnlyTheTidyingOfItsText(old: String, new: String, stays: Bool) throws {
        let file = try open(
            linked(#"<hyperlink ref="A2" r:id="r1"/>"#, addresses: ["http://a.org/X"], texts: [old])
        )
        try file.set(0, 0, new)
        try file.save()
        #expect(try part("xl/_rels/s1.xml.rels", of: file).contains("a.org/X") == stays)
    }

    @Test func filtersAndLabelsLetGoOfATextThatIsGone() throws {
        func filter(_ list: String) -> String {
            #"<autoFilter ref="A1:C4"><filterColumn colId="0">\#(list)</filterColumn></autoFilter>"#
        }
        func table(_ list: String, label: String) -> String {
            #"<table displayName="T" ref="A1:C4" totalsRowCount="1">\#(filter(list))"#
                + #"<tableColumn name="name" totalsRowLabel="\#(label)"/></table>"#
        }
        var workbook = TestWorkbook(
            sheets: [people],
            after: filter(#"<filters><filter val="ann"/><filter val="Bob"/></filters>"#))
        workbook.addTable(table(#"<filters><filter val="Ann"/></filters>"#, label: "Cy"))
        let file = try open(workbook)
        try file.set(0, 0, "Di")
        try file.set(2, 0, "All")
        try file.save()
        #expect(
            try part("xl/s1.xml", of: file).contains(
                filter(#"<filters><filter val="Bob"/></filters>"#)))
        #expect(
            try part("xl/table.xml", of: file)
                == table(#"<filters blank="1"></filters>"#, label: "All"))
    }

    @Test func aFiltersConditionLetsGoOfATextThatIsGone() throws {
        func filter(_ text: String) -> String {
            #"<autoFilter ref="A1:C4"><filterColumn colId="0"><customFilters>"#
                + #"<customFilter val="\#(text)"/><customFilter val="Bob"/>"#
                + "</customFilters></filterColumn></autoFilter>"
        }
        let file = try open(TestWorkbook(sheets: [people], after: filter("*ann*")))
        try file.set(0, 0, "Di")
        try file.save()
        #expect(try part("xl/s1.xml", of: file).contains(filter(" ")))
    }

    @Test func chartsAndTextBoxesLoseOnlyTheirCopiesOfChangedCells() throws {
        func series(_ formula: String, _ cached: String?) -> String {
            let cache = cached.map { "<c:strCache><c:pt><c:v>\($0)</c:v></c:pt></c:strCache>" }
            return "<c:strRef><c:f>\(formula)</c:f>\(cache ?? "")</c:strRef>"
        }
        func box(_ link: String, _ text: String) -> String {
            #"<sp textlink="\#(link)"><a:fld><a:t>\#(text)</a:t></a:fld></sp>"#
        }
        let names =
            #"<definedNames><definedName name="Pay">S1!$B$2:$B$4</definedName></definedNames>"#
        var workbook = TestWorkbook(sheets: [people, ""], ending: names)
        let untouched = series("S1!$A$2:$A$4", "Ann")
        workbook.parts["xl/_rels/s2.xml.rels"] = TestWorkbook.relationships([("drawing", "d.xml")])
        workbook.parts["xl/_rels/d.xml.rels"] = TestWorkbook.relationships([("chart", "c.xml")])
        workbook.parts["xl/d.xml"] = "<d>\(box("S1!$B$2", "71"))\(box("$B$2", "9"))</d>"
        workbook.parts["xl/c.xml"] =
            "<c>\(series("[0]!Pay", "71"))\(untouched)\(series("S1!$C$2", "142"))</c>"
        let file = try open(workbook)
        try file.set(0, 1, "5")
        try file.save()
        #expect(
            try part("xl/c.xml", of: file)
                == "<c>\(series("[0]!Pay", nil))\(untouched)\(series("S1!$C$2", nil))</c>")
        #expect(try part("xl/d.xml", of: file) == "<d>\(box("S1!$B$2", ""))\(box("$B$2", "9"))</d>")
    }

    @Test(arguments: [("A1:B4", true), ("B1:C4", false)])
    func aPivotCacheLetsGoOfChangedCells(source: String, isChanged: Bool) throws {
        var workbook = TestWorkbook(sheets: [people])
        workbook.parts["xl/_rels/workbook.xml.rels"] = TestWorkbook.relationships([
            ("worksheet", "s1.xml"), ("pivotCacheDefinition", "p.xml"),
        ])
        workbook.parts["xl/_rels/p.xml.rels"] = TestWorkbook.relationships([
            ("pivotCacheRecords", "r.xml")
        ])
        workbook.parts["xl/p.xml"] =
            #"<p><worksheetSource ref="\#(source)" sheet="S1"/><cacheFields><cacheField>"#
            + #"<s v="Ann"/><s v="Bob"/></cacheField></cacheFields></p>"#
        workbook.parts["xl/r.xml"] = #"<records count="1"><r><s v="Ann"/></r></records>"#
        let file = try open(workbook)
        try file.set(0, 0, "Di")
        try file.save()
        let definition = try part("xl/p.xml", of: file)
        #expect(definition.contains("Ann") == !isChanged)
        #expect(definition.contains(#"refreshOnLoad="1""#) == isChanged)
        #expect(definition.contains(#""/><s v="Bob"/>"#))
        #expect(
            try part("xl/r.xml", of: file)
                == (isChanged ? #"<records count="0"/>"# : workbook.parts["xl/r.xml"]))
    }

    @Test func aPivotFieldFollowsItsHeader() throws {
        var workbook = TestWorkbook(sheets: [people])
        workbook.parts["xl/_rels/workbook.xml.rels"] = TestWorkbook.relationships([
            ("worksheet", "s1.xml"), ("pivotCacheDefinition", "p.xml"),
        ])
        workbook.parts["xl/p.xml"] =
            #"<p><worksheetSource ref="B1:B4" sheet="S1"/><cacheField name="pay"/></p>"#
        let file = try open(workbook)
        file.history.perform(EditCommand(title: "", edits: [.name(column: 1, "wage")]))
        try file.save()
        #expect(try part("xl/p.xml", of: file).contains(#"<cacheField name="wage"/>"#))
    }

    @Test func aTextBoxOnAChartFollowsItsCell() throws {
        var workbook = TestWorkbook(sheets: [people, ""])
        workbook.parts["xl/_rels/s2.xml.rels"] = TestWorkbook.relationships([("drawing", "d.xml")])
        workbook.parts["xl/_rels/d.xml.rels"] = TestWorkbook.relationships([("chart", "c.xml")])
        workbook.parts["xl/_rels/c.xml.rels"] = TestWorkbook.relationships([
            ("chartUserShapes", "u.xml")
        ])
        workbook.parts["xl/d.xml"] = "<d/>"
        workbook.parts["xl/c.xml"] = "<c/>"
        workbook.parts["xl/u.xml"] = #"<u><sp textlink="S1!$A$4"/></u>"#
        let file = try open(workbook)
        try file.perform { try $0.deleting(file.records(0..<1)) }
        try file.save()
        #expect(try part("xl/u.xml", of: file) == #"<u><sp textlink="S1!$A$3"/></u>"#)
    }
}
