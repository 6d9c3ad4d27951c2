import Foundation
import TestSupport
import Testing

@testable import Documents
@testable import RowanEdits
@testable import RowanTables

/// Changes that a comparison of texts under a key would miss or misplace.
struct MergeFidelityTests {
    @Test(arguments: ["", "id", "No."])
    func anEditFollowsItsRecordThroughRenumbering(counter: String) throws {
        let merged = try MergedFiles(
            "\(counter),name,paid\n1,ann,no\n2,bob,no\n3,cy,no\n",
            "\(counter),name,paid\n1,ann,no\n2,bob,yes\n3,cy,no\n4,di,no\n",
            "\(counter),name,paid\n1,bob,no\n2,cy,no\n")
        #expect(try merged.text == "\(counter),name,paid\n1,bob,yes\n2,cy,no\n3,di,no\n")
    }

    @Test func bothSidesDeleteAndRenumber() throws {
        let merged = try MergedFiles(
            "id,name\nR010,ann\nR020,bob\nR030,cy\nR040,di\n",
            "id,name\nR010,bob\nR020,cy\nR030,di\n",
            "id,name\nR010,ann\nR020,cy\nR030,di\n")
        #expect(try merged.text == "id,name\nR010,cy\nR020,di\n")
    }

    @Test func theLinesOfAnOrderAreRenumbered() throws {
        let top = "order,line,item,sent\nA,1,nut,no\n"
        let merged = try MergedFiles(
            top + "A,2,bolt,no\nB,1,nut,no\nB,2,pin,no\nB,3,bolt,no\n",
            top + "A,2,bolt,no\nB,1,nut,no\nB,2,pin,yes\nB,3,bolt,no\n",
            top + "A,2,bolt,no\nB,1,pin,no\nB,2,bolt,no\n")
        #expect(try merged.text == top + "A,2,bolt,no\nB,1,pin,yes\nB,2,bolt,no\n")
    }

    @Test func anIDThatMerelyRisesStaysTheKey() throws {
        let merged = try MergedFiles(
            "id,name,paid\n1,ann,no\n2,bob,no\n3,cy,no\n",
            "id,name,paid\n1,ann,no\n2,Bob,no\n3,cy,no\n",
            "id,name,paid\n2,bob,yes\n3,cy,no\n")
        #expect(try merged.text == "id,name,paid\n2,Bob,yes\n3,cy,no\n")
    }

    @Test func aRecordThatWasRenumberedAndEditedIsStillKnown() throws {
        let top = "id,name,a,b\n1,ann,x,x\n"
        let merged = try MergedFiles(
            top + "2,bob,x,y\n3,cy,y,x\n", top + "2,bob,x,y\n", top + "2,cy,x,z\n")
        #expect(merged.conflicts.count == 1)
    }

    @Test func numbersThatHappenToRiseAreNotRewritten() throws {
        let top = "sku,qty\na,1\nb,2\n"
        #expect(try MergedFiles(top + "c,3\n", top, top + "c,3\nd,4\n").text == top + "d,4\n")
    }

    @Test func aNumberThatPassesToANewRecordTakesNoEditAlong() throws {
        let top = ",name,paid\n0,ann,no\n"
        #expect(
            try MergedFiles(top + "1,bob,no\n", top + "1,bob,yes\n", top + "1,cy,no\n").conflicts
                .count == 1)
    }

    @Test func movesThatDoNotOverlapAreBothKept() throws {
        #expect(
            try MergedFiles(
                "id,v\na,1\nb,2\nc,3\nd,4\n", "id,v\nb,2\na,1\nc,3\nd,4\ne,5\n",
                "id,v\na,1\nb,2\nd,4\nc,3\n"
            ).text
                == "id,v\nb,2\na,1\nd,4\nc,3\ne,5\n")
    }

    @Test func twoOrdersOfTheSameRowsAreAConflict() throws {
        let merged = try MergedFiles(
            "id,v\na,1\nb,2\nc,3\n", "id,v\nc,3\nb,2\na,1\n", "id,v\nb,2\na,1\nc,9\n")
        #expect(merged.conflicts == ["The order of rows 1 to 3"])
        #expect(try merged.text(takingTheirs: false) == "id,v\nc,9\nb,2\na,1\n")
        #expect(try merged.text(takingTheirs: true) == "id,v\nb,2\na,1\nc,9\n")
    }

    @Test func rowsThatRepeatAreKnownByTheirNeighbours() throws {
        func list(_ letters: String) -> String {
            "tree,size\n" + letters.map { "\($0),1\n" }.joined()
        }
        #expect(
            try MergedFiles(list("xyzxyzxyzxyz"), list("yzxyxyzxyz"), list("xyzxyzxzxy"), key: "")
                .text == list("yzxyxzxy"))
    }

    @Test(arguments: [
        (#","v":7"#, #","v":"7""#), (#","v":"true""#, #","v":true"#), (#","v":null"#, #","v":"""#),
        (#","v":"""#, #","v":null"#), (#","v":null"#, ""), ("", #","v":null"#),
        (#","v":1"#, #","v":NaN"#),
        (#","o":{"p":1}"#, ""), (#","o":{"p":1}"#, #","o":{}"#), (#","o":{"p":1}"#, #","o":null"#),
        (#","o":null"#, #","o":{"p":1}"#), (#","o":"x""#, #","o":{"p":1}"#),
        (#","o":{"p":1}"#, #","o":5"#),
        (#","o":null"#, ""), (#","town":"Oslo""#, #","o":{"town":"Oslo"}"#),
    ])
    func aJSONMemberBecomesJustWhatTheyMadeIt(old: String, new: String) throws {
        func lines(_ first: Int, _ members: String) -> String {
            #"{"id":1,"v":\#(first),"o":{"p":0}}\#n{"id":2\#(members)}\#n"#
        }
        #expect(
            try MergedFiles(lines(0, old), lines(5, old), lines(0, new), named: "a.jsonl").text
                == lines(5, new))
    }

    @Test func aConflictShowsHowTheTypesDiffer() throws {
        let texts = ["7", #""7""#, "null"].map { Array(#"[{"id":1,"v":\#($0)}]"#.utf8) }
        let conflicts = try MergedFiles(bytes: texts, named: "a.json").file.merge.conflicts
        #expect(conflicts.map { [$0.base, $0.ours, $0.theirs] } == [["7", #""7""#, "null"]])
    }

    @Test func aMemberOutlivesTheOnlyRecordThatHadIt() throws {
        #expect(
            try MergedFiles(
                #"[{"id":1,"x":1},{"id":2}]"#, #"[{"id":1,"x":1},{"id":2,"x":5}]"#, #"[{"id":2}]"#,
                named: "a.json"
            ).text
                == #"[{"id":2,"x":5}]"#)
    }

    @Test func aDatabaseTellsNullFromEmpty() throws {
        let folders = try (0..<3).map { _ in try TemporaryFolder() }
        let databases = try zip(
            folders, ["(1, NULL), (2, '')", "(1, NULL), (2, ''), (3, 'x')", "(1, ''), (2, NULL)"]
        ).map {
            try TestDatabase(
                in: $0, "CREATE TABLE t(id INTEGER PRIMARY KEY, v TEXT); INSERT INTO t VALUES \($1)"
            )
        }
        let merged = try MergedFiles(paths: databases.map(\.path), in: folders[1])
        let table = try EditedFile(in: folders[1], path: merged.saved(taking: [])).table
        #expect(
            try (0..<3).map { try table.batch(containing: $0).kind(row: $0, column: 1) } == [
                .text, .null, .text,
            ])
    }

    @Test func aNewWordDoesNotChangeHowTheOthersAreRead() throws {
        func latin(_ text: String) -> [UInt8] { text.unicodeScalars.map { UInt8($0.value) } }
        // These bytes are Russian in Windows-1251.
        let added = "3,Ïðèâåò ìèð ýòî ïðîâåðêà êîäèðîâêè òåêñòà,0\n"
        let merged = try MergedFiles(bytes: [
            latin("id,name,n\n1,café,0\n2,thé,0\n"), latin("id,name,n\n1,cafés,0\n2,thé,0\n"),
            latin("id,name,n\n1,café,0\n2,thé,5\n" + added),
        ])
        #expect(merged.conflicts == [])
        #expect(
            try Array(Data(contentsOf: URL(filePath: merged.saved(taking: []))))
                == latin("id,name,n\n1,cafés,0\n2,thé,5\n" + added))
    }

    @Test func aVersionThatWasConvertedKeepsItsEncoding() throws {
        let base = "id,name,n\n1,café crème,0\n2,thé glacé,0\n"
        func latin(_ text: String) -> [UInt8] { text.unicodeScalars.map { UInt8($0.value) } }
        let merged = try MergedFiles(bytes: [
            latin(base), Array(base.utf8), latin(base + "3,pâté,1\n"),
        ])
        #expect(try merged.text == base + "3,pâté,1\n")
    }

    @Test func aConvertedVersionSettlesTheEncodingOfTheOthers() throws {
        func latin(_ text: String) -> [UInt8] { text.unicodeScalars.map { UInt8($0.value) } }
        let base = "id,a\n1,øl\n2,x\n"
        let merged = try MergedFiles(bytes: [
            latin(base), latin("id,a\n1,øl\n2,y\n"), Array((base + "3,blå\n").utf8),
        ])
        #expect(
            try Array(Data(contentsOf: URL(filePath: merged.saved(taking: []))))
                == latin("id,a\n1,øl\n2,y\n3,blå\n"))
        #expect(
            merged.file.warnings.contains { $0.message.contains("converted the file to UTF-8") })
    }

    @Test func theirNewDelimiterIsMentioned() throws {
        let merged = try MergedFiles("id,a\n1,x\n", "id,a\n1,y\n", "id;a\n1;x\n")
        #expect(merged.file.warnings.contains { $0.message.contains("converted the file to “;”") })
    }

    @Test func aCellThatMovesOutsideTheTableIsAConflict() throws {
        let top = "Report 1,5\n\nid,a,b\n1,4,4\n2,5,5\n\n"
        let merged = try MergedFiles(top + "Total,9,\n", top + "Total,9,\n", top + "Total,,9\n")
        #expect(merged.file.merge.conflicts.map(\.theirs) == ["Report 1,5 / ... / Total,,9"])
    }

    @Test func aTableWithNoHeaderHasItsKeyByNumber() throws {
        let text = "1,10\n2,20\n3,30\n"
        #expect(try MergedFiles(text, text, text).file.merge.key == ["#1"])
    }

    @Test(arguments: [
        "id,v\n1,a\n<<<<< Temporary merge branch 1\n2,b\n=====\n2,c\n>>>>> Temporary merge branch 2\n3,d\n",
        "id,v\n1,a\n<<<<<<< ours\n2,b\n=======\n2,c\n>>>>>>> theirs\n3,d\n",
        "id,v\n<<<<<<<<< one\n1,a\n2,b\n||||||||| old\n1,a\n2,z\n=========\n1,a\n2,c\n>>>>>>>>> two\n3,d\n",
    ])
    func whatTheBaseDisputesHasToBeAgreed(base: String) throws {
        #expect(
            try MergedFiles(base, "id,v\n1,a\n2,b\n3,d\n", "id,v\n1,a\n2,c\n3,d\n").conflicts == [
                "id 2"
            ])
        #expect(
            try MergedFiles(base, "id,v\n1,a\n3,d\n", "id,v\n1,a\n2,c\n3,d\n").conflicts == ["id 2"]
        )
        #expect(
            try MergedFiles(base, "id,v\n1,a\n2,b\n3,d\n", "id,v\n1,a\n3,d\n").conflicts == ["id 2"]
        )
        #expect(
            try MergedFiles(base, "id,v\n1,A\n2,c\n3,d\n", "id,v\n1,a\n2,c\n3,D\n").text
                == "id,v\n1,A\n2,c\n3,D\n")
    }

    @Test func aDisputedOrderIsNotSettledSilently() {
        let base = "id,v\n<<<<<<< ours: The order of rows\n=======\n>>>>>>> theirs\na,1\nb,2\n"
        #expect(
            failure { _ = try MergedFiles(base, "id,v\na,1\nb,2\n", "id,v\nb,2\na,1\n") }.contains(
                "The base has a conflict"))
    }

    @Test func aSideWithMarkersIsRefused() {
        let marked = "id,v\n1,a\n<<<<<<< ours\n2,b\n=======\n>>>>>>> theirs\n"
        #expect(
            failure { _ = try MergedFiles("id,v\n1,a\n", "id,v\n1,a\n", marked) }.contains(
                "earlier conflict"))
    }

    @Test func markersInACellAreText() throws {
        let top = "id,v\n1,\"see\n<<<<<<< a\nx\n=======\ny\n>>>>>>> b\n\"\n"
        #expect(try MergedFiles(top, top + "2,b\n", top + "3,c\n").text == top + "2,b\n3,c\n")
    }
}
