import Foundation
import TestSupport
import Testing

@testable import Documents
@testable import FileSupport
@testable import TableCore
@testable import TableEditing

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
        let entry = try JSONDecoder().decode(
            JournalEntry.self, from: Data(json.replacing("STAMP", with: stamp).utf8))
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

    @Test(arguments: [("\"version\":2", "\"version\":3"), ("}", "")])
    func aLaterOrDamagedJournalIsPassedOverAndKept(old: String, new: String) throws {
        try write()
        let path = folder.appending(name: try folder.names()[0]).description
        try String(contentsOfFile: path, encoding: .utf8).replacing(old, with: new).write(
            toFile: path, atomically: true, encoding: .utf8)
        #expect(try abandoned == nil && folder.names().count == 1)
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
        let (source, command) = try JSONDecoder().decode(JournalEntry.self, from: Data(json.utf8))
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
