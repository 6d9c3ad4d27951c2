import Glibc
import TestSupport
import Testing

@testable import Records

struct DelimitedTests {
    @Test func tabsAreFoundWhateverTheExtension() throws {
        let document = try Document.opening("\u{FEFF}part\tnote\nbolt\tzinc, small\nnut\tbrass\n")
        #expect(document.format.delimiter == "\t")
        #expect(document.names == ["part", "note"])
        #expect(try document.allRecords() == [["bolt", "zinc, small"], ["nut", "brass"]])
    }

    @Test func anEmptyFileHasNoRows() throws {
        let status = try Document.opening("").waitUntilCounted()
        #expect(status.rowCount == 0 && status.columns.isEmpty)
    }

    @Test func aHeaderAloneHasColumnsAndNoRows() throws {
        let document = try Document.opening("a,b")
        #expect(document.names == ["a", "b"])
        #expect(try document.allRecords() == [])
    }

    @Test func aLongRowWidensTheTableAndIsReported() throws {
        let document = try Document.opening("id,a\n1,x\n2,x,extra\n3,x\n4,x\n")
        #expect(document.names == ["id", "a", ""])
        #expect(document.status.warnings.map(\.row) == [1])
    }

    @Test func anUnclosedQuoteIsReported() throws {
        let document = try Document.opening("id,t\n1,\"a, b\"\n2,\"cut")
        #expect(try document.allRecords() == [["1", "a, b"], ["2", "cut"]])
        #expect(
            document.status.warnings == [
                Warning(message: "A quote in row 2 is never closed", row: 1)
            ])
    }

    @Test(arguments: ["", "a,b\n"]) func tooManyColumnsAreRefused(header: String) {
        #expect(throws: RecordsError.tooManyColumns) {
            try Document.opening(header + String(repeating: ",", count: Limits.columns))
                .waitUntilCounted()
        }
    }

    @Test func aMissingFileNamesTheCause() {
        #expect(throws: RecordsError.system(code: ENOENT)) {
            try Document(opening: FileLocation("/no/such.csv"))
        }
    }

    @Test(arguments: [
        ("a/b.csv", "b.csv", "a"), ("b.csv", "b.csv", "."), ("/b", "b", "/"), ("/a/b/", "b", "/a"),
    ])
    func locationsSplitIntoNameAndFolder(path: String, name: String, folder: String) {
        #expect(FileLocation(path).name == name)
        #expect(FileLocation(path).folder == FileLocation(folder))
    }
}
