import Foundation
import RowanSteps
import TestSupport
import Testing

@testable import Documents
@testable import RowanEdits
@testable import RowanFiles
@testable import RowanSupport
@testable import RowanTables

struct JournalTests {
    private let file: EditedFile
    private let folder: FileLocation

    init() throws {
        file = try EditedFile("id,name\n1,a\n2,b\n3,c\n")
        folder = FileLocation(file.folder.path + "/state/journal")
        try file.set(0, 1, "new")
    }

    private var abandoned: JournalEntry? {
        Journal.abandoned(for: file.version.location, in: folder).first?.entry
    }

    @discardableResult
    private func write() throws -> Journal {
        let journal = Journal(for: file.version.location, in: folder)
        try journal.write(
            JournalEntry(file.table, of: file.source, since: file.history.saved, file: file.version)
        )
        return journal
    }

    /// Lays a stored entry over the file as it is now.
    private func restored(_ json: String) throws -> EditedTable {
        let stamp = try #require(file.version.stamp).text
        let entry = try #require(
            Journal.entry(in: Array(json.replacing("STAMP", with: stamp).utf8)))
        let (source, command) = try entry.restore(over: file.source)
        var history = EditHistory()
        history.perform(command)
        return source.table(with: history.current)
    }

    @Test func aJournalIsPrivateAndNotOfferedWhileItsWindowLives() throws {
        let journal = try write()
        let stored = folder.appending(name: try folder.names()[0])
        #expect([folder, stored].map { $0.status.map { $0.st_mode & 0o777 } } == [0o700, 0o600])
        #expect(abandoned == nil)
        journal.remove()
        #expect(try folder.names().isEmpty)
    }

    @Test func editsAreNeverAppliedToAChangedFile() throws {
        try write()
        let entry = try #require(abandoned)
        #expect(entry.fits(file.source))
        try file.folder.write("id,name\n1,a\n2,B\n3,c\n")
        #expect(throws: DataError.changedOnDisk) {
            try entry.restore(over: .opening(path: file.path))
        }
    }

    private var stored: URL {
        get throws { URL(filePath: folder.appending(name: try folder.names()[0]).description) }
    }

    private func cells(in entry: JournalEntry?) throws -> [[String]] {
        let (source, command) = try #require(entry).restore(over: file.source)
        var history = EditHistory()
        history.perform(command)
        return try source.table(with: history.current).cells()
    }

    /// Returns the journal's bytes after each of two edits.
    private func writeTwice() throws -> (first: Data, second: Data) {
        let journal = try write()
        let first = try Data(contentsOf: stored)
        try file.set(2, 1, "later")
        try journal.write(
            JournalEntry(file.table, of: file.source, since: file.history.saved, file: file.version)
        )
        return (first, try Data(contentsOf: stored))
    }

    @Test func anEditOnlyAddsItsOwnBytes() throws {
        let (first, second) = try writeTwice()
        #expect(second.starts(with: first))
        #expect(second.count - first.count < 150)
        #expect(try cells(in: abandoned) == [["1", "new"], ["2", "b"], ["3", "later"]])
    }

    @Test func aStepThatACrashCutShortIsLeftOut() throws {
        let (first, second) = try writeTwice()
        for length in first.count..<second.count {
            for padding in [0, second.count - length] {
                let bytes = Array(second.prefix(length)) + repeatElement(0, count: padding)
                guard bytes != Array(second) else { continue }
                #expect(
                    try cells(in: Journal.entry(in: bytes)) == [
                        ["1", "new"], ["2", "b"], ["3", "c"],
                    ])
            }
        }
    }

    @Test(arguments: [14, 40]) func aLaterOrDamagedJournalIsPassedOverAndKept(byte: Int) throws {
        var bytes = try writeTwice().second
        bytes[byte] += 1
        try bytes.write(to: stored)
        #expect(try abandoned == nil && folder.names().count == 1)
    }

    /// What version 3 stores for an edit, and then for a move and another edit. It must stay as it is.
    @Test func versionThreeOpensWhole() throws {
        let header = """
            {"version":3,"path":"/data%2ecsv","stamp":"\(try #require(file.version.stamp).text)","storedColumnCount":2,
             "reading":{"delimiter":44,"quote":34,"encoding":"UTF-8","hasHeader":true,"skippedLines":0},
             "columns":[{"index":0,"storedName":"id","key":0},{"index":1,"storedName":"name","key":1}]}
            """
        func words(_ numbers: Int...) -> [UInt8] { numbers.withUnsafeBytes(Array.init) }
        let steps: [[[UInt8]]] = [
            [
                words(header.utf8.count), Array(header.utf8), words(0, 0, 2, 0, 1 << 36),
                words(0, 0, 0),
                words(1, 0, 1, 0x0C00_1000, 3), Array("new".utf8),
            ],
            [
                words(0), words(0, 1, 6, 2, 1, 0, 2, 3, 1 << 36 - 3), words(0, 0, 0),
                words(1, 0, 2, 0x0300_1001, 0x0400_2002, 1), Array("z".utf8),
            ],
        ]
        var bytes = Array("Rowan journal 3\n".utf8)
        for step in steps {
            _ = try LogRecord.write(
                to: { bytes += $0 }, { try Array(step.joined()).withUnsafeBytes($0) })
        }
        #expect(
            try cells(in: Journal.entry(in: bytes)) == [["3", "z"], ["1", "new"], ["2", "b"]])
    }

    /// What version 1 stores. It must stay as it is, and open in every later release.
    private static let versionOne = """
        {"version":1,"path":"/data%2ecsv","stamp":"STAMP","storedColumnCount":2,
         "reading":{"delimiter":44,"quote":34,"encoding":"UTF-8","hasHeader":true,"skippedLines":0},
         "rows":[[2,3],[206158430208,206158430209],[0,1],[274877906944,274877906945],[3,68719476736]],
         "columns":[
          {"index":1,"storedName":"name","newName":"who","values":[{"records":[0,1],"text":"new","kind":0}]},
          {"index":0,"storedName":"id","values":[]},
          {"storedName":"","newName":"more","values":[{"records":[206158430208,206158430209],"text":"x","kind":0}]}]}
        """

    @Test func versionOneOpensWhole() throws {
        let table = try restored(Self.versionOne)
        #expect(table.columns.map(\.name) == ["who", "id", "more"])
        #expect(
            try table.cells() == [
                ["c", "3", ""], ["", "", "x"], ["new", "1", ""], ["a", "1", ""],
            ])
    }

    @Test(arguments: [
        ("[2,3]", "[2,9]"), ("[2,3]", "[0,1]"), ("\"records\":[0,1]", "\"records\":[1,2]"),
        ("\"index\":1", "\"index\":0"),
    ])
    func aJournalThatMakesNoSenseIsRefused(old: String, new: String) {
        #expect(
            failure { _ = try restored(Self.versionOne.replacing(old, with: new)) }.contains(
                "does not fit"))
    }

    @Test func versionTwoOpensWhole() throws {
        let json = Self.versionOne.replacing(#""version":1"#, with: #""version":2"#).replacing(
            #""hasHeader":true"#,
            with:
                #""hasHeader":true,"headerRows":1,"footerLines":1,"details":{"isOneColumn":false,"hasBackslashEscapes":false,"skipsLeadingSpaces":false,"skipsBlankLines":true}"#
        ).replacing("[[2,3],", with: "[[1,2],").replacing(
            "[3,68719476736]", with: "[2,68719476736]")
        #expect(
            try restored(json).cells() == [
                ["b", "2", ""], ["", "", "x"], ["new", "1", ""], ["a", "1", ""],
            ])
    }

    /// Each file is read otherwise now than when version 1 numbered its records.
    @Test(arguments: [
        ("depth,temp\nm,°C\n1,4.5\n2,4.25\n", "depth,temp\nm,°C\nx,4.5\n2,4.25\n"),
        ("depth,temp\n  \n1,4.5\n2,4.25\n", "depth,temp\n  \nx,4.5\n2,4.25\n"),
        (
            "depth,temp\n1,4.5\n\nSource: the office\nAll rights kept\n",
            "depth,temp\n1,4.5\n\nx\nAll rights kept\n"
        ),
    ])
    func versionOneKeepsTheRecordsThatItWasMadeOn(old: String, new: String) throws {
        let file = try EditedFile(old)
        let json = """
            {"version":1,"path":"/data%2ecsv","stamp":"\(try #require(file.version.stamp).text)","storedColumnCount":2,
             "reading":{"delimiter":44,"quote":34,"encoding":"UTF-8","hasHeader":true,"skippedLines":0},"rows":[[0,68719476736]],
             "columns":[{"index":0,"storedName":"depth","values":[{"records":[1,2],"text":"x","kind":0}]},
              {"index":1,"storedName":"temp","values":[]}]}
            """
        let (source, command) = try #require(Journal.entry(in: Array(json.utf8)))
            .restore(over: file.source)
        var history = EditHistory()
        history.perform(command)
        _ = try source.save(
            history.current, SaveRequest(to: file.version.location, isInPlace: true, expecting: nil)
        )
        #expect(file.text == new)
    }

    @Test func aJournalOutlivesAnAppendAndANewInode() throws {
        try write()
        let entry = try #require(abandoned)
        // A copy with the same times is what a FAT drive shows after it has been mounted again.
        _ = try Program(["sh", "-c", #"cp -p "$0" "$0.new" && mv "$0.new" "$0""#, file.path])
        #expect(try entry.fits(.opening(path: file.path)))
        try append("4,d\n", to: file.path)
        #expect(try entry.restore(over: .opening(path: file.path)).source.status.rowCount == 4)
    }
}
