import Glibc
import RowanExecution
import TestSupport
import Testing

@testable import Documents
@testable import RowanFiles
@testable import RowanSupport
@testable import RowanTables

struct DelimitedTests {
    @Test func tabsAreFoundWhateverTheExtension() throws {
        let source = try TableSource.opening("\u{FEFF}part\tnote\nbolt\tzinc, small\nnut\tbrass\n")
        #expect(source.summary.delimiter == "\t")
        #expect(source.names == ["part", "note"])
        #expect(try source.allRecords() == [["bolt", "zinc, small"], ["nut", "brass"]])
    }

    @Test func anEmptyFileHasNoRows() throws {
        let status = try TableSource.opening("").waitUntilCounted()
        #expect(status.rowCount == 0)
        #expect(status.columns.isEmpty)
    }

    @Test func aHeaderAloneHasColumnsAndNoRows() throws {
        let source = try TableSource.opening("a,b")
        #expect(source.names == ["a", "b"])
        #expect(try source.allRecords() == [])
    }

    @Test func aLongRowWidensTheTableAndIsReported() throws {
        let source = try TableSource.opening("id,a\n1,x\n2,x,extra\n3,x\n4,x\n")
        #expect(source.names == ["id", "a", ""])
        #expect(source.status.warnings.map(\.row) == [1])
    }

    @Test func anUnclosedQuoteIsReported() throws {
        let source = try TableSource.opening("id,t\n1,\"a, b\"\n2,\"cut")
        #expect(try source.allRecords() == [["1", "a, b"], ["2", "cut"]])
        #expect(
            source.status.warnings == [
                Finding(.doubt, "A quote in row 2 is never closed", row: 1)
            ])
    }

    @Test(arguments: ["", "a,b\n"]) func tooManyColumnsAreRefused(header: String) {
        #expect(throws: DataError.tooManyColumns) {
            try TableSource.opening(header + String(repeating: ",", count: Limits.columns))
                .waitUntilCounted()
        }
    }

    @Test func aMissingFileNamesTheCause() {
        #expect(throws: DataError.system(code: ENOENT)) {
            try TableSource(opening: FileLocation("/no/such.csv"))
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
