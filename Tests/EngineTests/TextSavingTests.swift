import Foundation
import RowanExecution
import RowanSteps
import TestSupport
import Testing

@testable import Documents
@testable import RowanFiles
@testable import RowanSupport
@testable import RowanTables

struct TextSavingTests {
    @Test(arguments: [
        ("zip,sum\n00420,1.50\n10115,2.00\n", "x", "zip,sum\n00420,1.50\n10115,x\n"),
        ("\u{FEFF}a;b\r\n1;2\n3;4", "x", "\u{FEFF}a;b\r\n1;2\n3;x"),
        ("a,b\n\"1\",\"2\"\n\"3\",\"4\"\n", "x", "a,b\n\"1\",\"2\"\n\"3\",\"x\"\n"),
        ("a,b\n1,2\n3,4\n", "say \"x\",\ny", "a,b\n1,2\n3,\"say \"\"x\"\",\ny\"\n"),
        ("Report\n\na,b,c\n1,2,3\n\n4,5,6\n\n", "x", "Report\n\na,b,c\n1,2,3\n\n4,x,6\n\n"),
        ("sep=|\na|b\n1|2\n3|4\n", "x,y", "sep=|\na|b\n1|2\n3|x,y\n"),
        ("a,b,c\n1,2,3\n4\n7,8,9\n", "x", "a,b,c\n1,2,3\n4,x\n7,8,9\n"),
        ("a, \"b\"\n1, \"2\"\n3, \"4\"\n", "x", "a, \"b\"\n1, \"2\"\n3, \"x\"\n"),
    ])
    func oneCellChangesAndNothingElse(old: String, value: String, new: String) throws {
        let file = try EditedFile(old)
        try file.set(1, 1, value)
        try file.save()
        #expect(file.text == new)
    }

    @Test(arguments: [String.Encoding.utf16, .windowsCP1252, .shiftJIS])
    func theEncodingStays(encoding: String.Encoding) throws {
        let (old, new) =
            encoding == .shiftJIS ? ("東京の本店です", "大阪") : ("Crème brûlée à côté", "Müller")
        func bytes(_ last: String) throws -> [UInt8] {
            Array(try #require("id,name\n1,\(old)\n2,\(last)\n".data(using: encoding)))
        }
        let file = try EditedFile(bytes: bytes(old))
        try file.set(1, 1, new)
        try file.save()
        #expect(try file.bytes == bytes(new))
    }

    @Test func aCharacterThatTheEncodingLacksIsRefusedUntilTheFileIsUTF8() throws {
        let old = Array("id,name\n1,caf".utf8) + [0xE9] + Array(" noir\n2,b\n".utf8)
        let file = try EditedFile(bytes: old) { $0.encoding = "WINDOWS-1252" }
        try file.set(1, 1, "Łódź")
        let message = failure { try file.save() }
        #expect(message.contains("Ł"))
        #expect(message.contains("row 2"))
        #expect(file.bytes == old)
        try file.save { $0.convertsToUTF8 = true }
        #expect(file.text == "id,name\n1,café noir\n2,Łódź\n")
    }

    @Test func aStrayByteBesideAnEditIsKept() throws {
        let start = Array("id,name,note\n1,ééé,ééé\n2,a".utf8) + [0xFF]
        let file = try EditedFile(bytes: start + Array(",old\n".utf8)) { $0.encoding = "UTF-8" }
        try file.set(1, 2, "new")
        try file.save()
        #expect(file.bytes == start + Array(",new\n".utf8))
    }

    @Test func rowsTakeTheirSpellingAlongAndTheEndStaysOpen() throws {
        let file = try EditedFile("id,name\r\n1,\"a\"\r\n2,b\r\n3,c")
        try file.perform { try $0.moving(file.records(0..<1), to: 2) }
        try file.perform { try $0.insertingRow(at: 1) }
        try file.perform { try $0.duplicating(file.records(0..<1)) }
        try file.save()
        #expect(file.text == "id,name\r\n2,b\r\n2,b\r\n,\"\"\r\n3,c\r\n1,\"a\"")
    }

    @Test func columnsAreAddedRenamedMovedAndDeleted() throws {
        let file = try EditedFile("id,\"name\",sum\n1,\"a\",1.50\n2,b,2.00\n")
        try file.perform { try $0.moving(column: 2, to: 0) }
        try file.perform { try $0.deleting(column: 0) }
        try file.perform { try $0.renaming(column: 1, to: "who") }
        try file.perform { try $0.addingColumn(named: "x,y", at: 2) }
        try file.set(0, 2, "new")
        try file.save()
        #expect(file.text == "sum,\"who\",\"x,y\"\n1.50,\"a\",new\n2.00,b,\n")
    }

    @Test(arguments: [
        (0, "2.50", #"{ "n" : 2.50, "t":"1", "b": true, "o": {"k": null} }"#),
        (0, "007", #"{ "n" : "007", "t":"1", "b": true, "o": {"k": null} }"#),
        (1, "2", #"{ "n" : 1.0e3, "t":"2", "b": true, "o": {"k": null} }"#),
        (2, "false", #"{ "n" : 1.0e3, "t":"1", "b": false, "o": {"k": null} }"#),
        (3, "a\"\n", #"{ "n" : 1.0e3, "t":"1", "b": true, "o": {"k": "a\"\n"} }"#),
    ])
    func aJSONValueKeepsItsTypeWhereTheTextFits(column: Int, value: String, new: String) throws {
        let old = #"{ "n" : 1.0e3, "t":"1", "b": true, "o": {"k": null} }"#
        for (start, between, end) in [("[\n  ", ",\n  ", "\n]"), ("", "\r\n", "")] {
            let file = try EditedFile(start + old + between + old + end, named: "data")
            try file.set(1, column, value)
            let asks = failure { try file.save() }.contains("would become a string: “\(value)”")
            #expect(asks == (value == "007"))
            if asks {
                #expect(try file.save { $0.consents = [.changesValueType] }.warnings.count == 1)
            }
            #expect(file.text == start + old + between + new + end)
        }
    }

    @Test func whatSurroundsAJSONTableStays() throws {
        let file = try EditedFile(#"{"v": 1, "rows": [{"a": 1}, {"a": 2}, {"a": 3}], "z": []}"#)
        try file.perform { try $0.deleting(file.records(2..<3)) }
        try file.perform { try $0.insertingRow(at: 0) }
        try file.set(0, 0, "9")
        try file.save()
        #expect(file.text == #"{"v": 1, "rows": [{"a": 9}, {"a": 1}, {"a": 2}], "z": []}"#)
    }

    @Test func aBadJSONLineIsKept() throws {
        let file = try EditedFile("{\"a\":1}\n{\"a\":2}\n{oops\n{\"a\":3}\n", named: "a.jsonl")
        try file.perform { try $0.deleting(file.records(1..<2)) }
        try file.save()
        #expect(file.text == "{\"a\":1}\n{oops\n{\"a\":3}\n")
    }

    @Test func gzipStaysGzip() throws {
        let folder = try TemporaryFolder()
        _ = try Program(["gzip", folder.write("id,name\n1,a\n")])
        let file = try EditedFile(in: folder, path: folder.path + "/data.csv.gz")
        try file.set(0, 1, "b")
        try file.save()
        #expect(try Program(["gzip", "-dc", file.path]).output == "id,name\n1,b\n")
    }

    @Test func aRatingGoesToTheSidecarAndKeepsTheRestOfIt() throws {
        let folder = try TemporaryFolder()
        let photo = [UInt8]([0xFF, 0xD8, 0xFF, 0xD9])
        for name in ["a.jpg", "b.jpg"] { try folder.write(photo, to: name) }
        let sidecar = try folder.write(
            xmpPacket(rating: 2).replacing("xmp:Rating", with: "xmp:Label=\"Red\" xmp:Rating"),
            to: "a.xmp")
        let file = try EditedFile(in: folder, path: folder.path)
        try file.set(0, 5, "4")
        try file.set(1, 5, "1")
        try file.save()
        #expect(
            try TableSource.opening(path: folder.path).allRecords().map { $0[5] } == ["4", "1"])
        #expect(try String(contentsOfFile: sidecar, encoding: .utf8).contains("Red"))
        #expect(FileManager.default.contents(atPath: folder.path + "/b.jpg") == Data(photo))
        #expect(failure { try file.set(0, 1, "other.jpg") } != "")
        file.undoAll()
        try file.save()
        #expect(try TableSource.opening(path: folder.path).allRecords().map { $0[5] } == ["2", ""])
    }

    @Test func ratingsThatAFailedSaveCannotTakeBackAreNamed() throws {
        let folder = try TemporaryFolder()
        for name in ["a.jpg", "b.jpg"] { try folder.write([0xFF, 0xD8, 0xFF, 0xD9], to: name) }
        let file = try EditedFile(in: folder, path: folder.path)
        try file.set(0, 5, "4")
        try file.set(1, 5, "1")
        let sidecar = folder.path + "/a.jpg.xmp"
        let obstruct: @Sendable (FileReplacement.Phase) throws -> Void = { step in
            guard step == .create, FileManager.default.fileExists(atPath: sidecar) else { return }
            try FileManager.default.removeItem(atPath: sidecar)
            try FileManager.default.createDirectory(
                atPath: sidecar, withIntermediateDirectories: false)
            throw DataError.system(code: ENOSPC)
        }
        let message =
            "The save ended halfway: No space left on device. 1 rating was written and could not be taken back, in a.jpg.xmp: Is a directory"
        #expect(throws: DataError.unknownOutcome(message)) {
            try file.save { $0.willPerform = obstruct }
        }
    }

    @Test func aNewFirstRowDoesNotHideTheHeaderAndApostrophesStayText() throws {
        let file = try EditedFile("site,,depth,\nX,Y,1,Y\n1,2,3,4\n5,6,7,8\n")
        try file.perform { try $0.insertingRow(at: 0) }
        try file.set(1, 0, "'q'")
        #expect(try file.save().warnings.isEmpty)
        #expect(try TableSource.opening(path: file.path).allRecords() == file.table.cells())
    }

    @Test func aSaveThatChangesWhatIsDetectedSaysSo() throws {
        let file = try EditedFile("1,2\n3,4\n5,6\n")
        try file.set(0, 0, "one")
        #expect(try file.save().warnings.first?.message.hasSuffix("--no-header") == true)
    }

    @Test(arguments: [[0x65E5], [0xD83D, 0xDE00], [0xD83D], [0xFFFD]] as [[UInt16]])
    func aChangeToEveryRowOfUTF16KeepsTheOtherBytes(odd: [UInt16]) throws {
        func bytes(_ word: String) -> [UInt8] {
            let rows = (0..<9000).flatMap {
                Array("\($0),\(word),x".utf16) + ($0 == 5000 ? odd : []) + Array("y\r\n".utf16)
            }
            return (Array("\u{FEFF}id,word,other\r\n".utf16) + rows).withUnsafeBytes(Array.init)
        }
        let file = try EditedFile(bytes: bytes("é"))
        try file.apply(ChangeCase(in: [1], to: .upper))
        try file.save()
        #expect(file.bytes == bytes("É"))
    }

    @Test func noRowIsPutAfterHalfACharacter() throws {
        let file = try EditedFile(
            bytes: Array(try #require("a,b\nx,1\ny,2".data(using: .utf16))) + [0x41])
        try file.perform { try $0.insertingRow(at: 2) }
        #expect(failure { try file.save() }.contains("half a character"))
    }
}
