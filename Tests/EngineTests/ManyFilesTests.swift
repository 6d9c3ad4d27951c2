import Foundation
import RowanEdits
import RowanExecution
import RowanFormatKit
import RowanSQL
import RowanSteps
import RowanSupport
import RowanTables
import TestSupport
import Testing

@testable import Documents
@testable import RowanFiles

struct ManyFilesTests {
    private let folder: TemporaryFolder

    init() throws { folder = try TemporaryFolder() }

    private func open(
        _ files: [String: String], with adjust: (inout ReadOptions) -> Void = { _ in }
    ) throws -> EditedFile {
        for (name, text) in files { try folder.write(text, to: "m/" + name) }
        return try EditedFile(in: folder, path: folder.path + "/m", with: adjust)
    }

    private func lines(_ source: TableSource) throws -> [String] {
        try source.table().map { (cells: [String]) in cells.joined(separator: "|") }
    }

    private func text(_ name: String) -> String { contents(of: "\(folder.path)/m/\(name)") }

    private func python(_ script: String) throws {
        let run = try Program(["python3", "-c", "import os; os.chdir('\(folder.path)')\n" + script])
        try #require(run.status == 0, "\(run.errors)")
    }

    /// The second file starts like the first, so it is first tried with that one's layout.
    @Test(arguments: [
        "k,n\nb,2\nc,3\n\nPrinted on Monday\n", "k,n\nb,2\nc,3\nTotal,5\n", "k,n\nb,2\nk,n\nc,3\n",
        "k,n\n\nb,2\n\nc,3\n",
        "k,n\nb,2\nc,3\n\nx,y,z\n1,2,3\n4,5,6\n", "k,n\n\"b\",2\nc,3", "k,n\nb,2,x\nc,3,y\nd,4,z\n",
        "k,n\n\"b \\\"x\\\"\",2\nc,3\n",
    ])
    func aFileWithTheSameHeaderGivesWhatItDoesAlone(second: String) throws {
        let file = try open(["1.csv": "k,n\na,1\nz,9\n", "2.csv": second])
        let alone = try EditedFile(in: folder, path: folder.path + "/m/2.csv")
        let names = ["k", "n"]
        func cells(of file: EditedFile) throws -> [[String]] {
            let places = names.compactMap { name in
                file.table.columns.firstIndex { $0.name == name }
            }
            return try file.source.recordCells().map { (cells: [String]) in
                places.map { cells[$0] }
            }
        }
        #expect(try Array(cells(of: file).dropFirst(2)) == cells(of: alone))
    }

    private func values(at place: Int, of file: EditedFile) throws -> [String] {
        let reader = CellReader(file.table.columns[place])
        return try file.source.recordCells().map { cells in
            cells[place].withBytes(reader.plainSpelling) ?? cells[place]
        }
    }

    @Test func aDecimalCommaIsNotLentToJSON() throws {
        let file = try open([
            "a.csv": "id;amount\n1;5,5\n", "b.json": #"[{"id":2,"amount":1.234}]"#,
        ])
        #expect(try values(at: 1, of: file) == ["5.5", "1.234"])
    }

    @Test func aFileWithAnotherDelimiterKeepsItsOwnDecimalMark() throws {
        let file = try open([
            "1.csv": "id,amount\n1,1.50\n", "2.csv": "id;amount\n3;1,234\n4;2,500\n",
        ])
        #expect(try values(at: 1, of: file) == ["1.50", "1.234", "2.500"])
    }

    @Test func anAmbiguousFileDoesNotFollowFilesThatDisagree() throws {
        let file = try open([
            "1.csv": "id,day\n1,25/03/2024\n", "2.csv": "id,day\n2,02/25/2024\n",
            "3.csv": "id,day\n3,02/03/2024\n",
        ])
        #expect(try values(at: 1, of: file) == ["2024-03-25", "2024-02-25", "2024-03-02"])
        #expect(
            file.source.status.warnings.contains {
                $0.kind == .doubt && $0.message.hasPrefix("3.csv")
            })
    }

    @Test func aFileWithTheSameHeaderMayHaveAnotherEncoding() throws {
        try python(
            "os.mkdir('m'); open('m/2.csv', 'w', encoding='cp1252').write('k,n\\nCaf\\u00e9 cr\\u00e8me,2\\nM\\u00fcller,3\\n')"
        )
        let file = try open(["1.csv": "k,n\né,1\nz,9\n"])
        #expect(
            try file.source.recordCells().map { $0[0] } == [
                "é", "z", "Café crème", "Müller",
            ])
    }

    @Test func eachFileIsReadByItsOwnDialectAndSpelling() throws {
        let file = try open([
            "10.csv": "day,amount\n03/25/2024,3.50\n",
            "2.csv": "Report\n\n Amount ;Day\n1.200,50;14.02.2024\n0,25;15.02.2024\n",
            "1.jsonl": #"{"day":"2024-01-05","amount":1.5}"# + "\n", "_SUCCESS": "",
            ".hidden.csv": "x\n1\n", "logo.png": "",
        ])
        let reader = file.table.columns.map(CellReader.init)
        let values = try file.table.cells().map { row in
            (0..<2).map { place in row[place].withBytes(reader[place].plainSpelling) ?? "?" } + [
                row[2]
            ]
        }
        #expect(
            values == [
                ["2024-01-05", "1.5", "1.jsonl"], ["2024-02-14", "1200.50", "2.csv"],
                ["2024-02-15", "0.25", "2.csv"], ["2024-03-25", "3.50", "10.csv"],
            ])
    }

    @Test func aFileThatLeavesItsDatesOpenFollowsTheOthers() throws {
        let file = try open(["a.csv": "day,n\n01/02/2024,1\n", "b.csv": "day,n\n02/13/2024,2\n"])
        #expect(file.table.columns[0].typeText == "date:mdy")
        #expect(try file.table.cells().map { $0[0] } == ["01/02/2024", "02/13/2024"])
        #expect(file.source.status.warnings.map(\.kind) == [.note])
    }

    @Test func aFileLikeTheLastStillKeepsItsOwnOrderOfDayAndMonth() throws {
        let file = try open([
            "a.csv": "day,n\n13/01/2024,1\n", "b.csv": "day,n\n02/01/2024,2\n02/13/2024,3\n",
        ])
        #expect(try file.table.cells().map { $0[0] } == ["13/01/2024", "2024-02-01", "2024-02-13"])
    }

    @Test func codesInOneFileKeepTheWholeColumnText() throws {
        let file = try open([
            "a.csv": "zip,n\n90210,1\n10001,2\n20002,2\n", "b.csv": "zip,n\n02134,3\n01002,4\n",
        ])
        #expect(file.table.columns[0].type == .text)
    }

    @Test func totalsAreLeftOutAndToldOfAnEditThatMakesThemUntrue() throws {
        let file = try open(["a.csv": "k,n\nx,1\ny,2\nz,4\nTotal,7\n", "b.csv": "k,n\nw,8\n"])
        #expect(try file.table.cells().map { $0[0] } == ["x", "y", "z", "w"])
        try file.set(1, 1, "3")
        #expect(
            try file.save().warnings.map(\.message) == [
                "a.csv: 1 typed total is no longer true: it is 7, and its records add up to 8"
            ])
        #expect(text("a.csv") == "k,n\nx,1\ny,3\nz,4\nTotal,7\n")
    }

    @Test func foldersNamedKeyAndValueGiveColumns() throws {
        let file = try open([
            "year=2024/shop=a%20b/p.csv": "n,file\n1,x\n",
            "year=2023/shop=__HIVE_DEFAULT_PARTITION__/p.csv": "n,file\n2,y\n",
        ])
        #expect(file.table.columns.map(\.name) == ["n", "file", "year", "shop", "file (2)"])
        #expect(
            try file.table.cells().map { $0[..<4] } == [
                ["2", "y", "2023", ""], ["1", "x", "2024", "a b"],
            ])
    }

    @Test func aRenamedColumnIsProposedAndJoined() throws {
        let files = ["a.csv": "k,amount,note\nx,1,n\n", "b.csv": "k,revenue\ny,2\n"]
        let renames = try open(files).source.reader.capability((any FileCombining).self)?
            .likelyRenames
        #expect(renames == [ColumnAlias("amount", other: "revenue")])
        #expect(
            try lines(open(files) { $0.aliases = renames ?? [] }.source) == [
                "k|amount|note|file", "x|1|n|a.csv", "y|2||b.csv",
            ])
    }

    @Test(arguments: [("scan.pdf", "%PDF-1.4"), ("notes.txt", "Read me\nfirst\n")])
    func aFileThatIsNoTableStopsItByName(name: String, text: String) throws {
        let files = ["a.csv": "k,n\nx,1\n", name: text]
        #expect(
            failure { _ = try open(files) }.hasPrefix(
                "“\(name)” cannot be read with the other files"))
        #expect(try open(files) { $0.files.leftOut = [name] }.table.rowCount == 1)
    }

    @Test func editsGoBackInEachFilesOwnSpelling() throws {
        let file = try open([
            "a.csv": "k,v,day\nx,1.5,2024-01-01\n",
            "b.csv": "v;k;day\r\n2,5;\"y\";14.02.2024\r\n3,5;z;15.02.2024\r\n",
            "c.csv": "k,v,day\nq,9.5,2024-03-01\n",
        ])
        let untouched = FileStamp(of: FileLocation(folder.path + "/m/c.csv"))
        try file.set(1, 1, "7.25")
        try file.set(1, 2, "2024-02-20")
        try file.perform { try $0.deleting(file.records(2..<3)) }
        try file.perform { try $0.insertingRow(at: 1) }
        try file.set(1, 0, "new")
        try file.save()
        #expect(text("a.csv") == "k,v,day\nx,1.5,2024-01-01\nnew,,\n")
        #expect(text("b.csv") == "v;k;day\r\n7,25;\"y\";20.02.2024\r\n")
        #expect(FileStamp(of: FileLocation(folder.path + "/m/c.csv")) == untouched)
        #expect(try file.table.cells()[1][3] == "a.csv")
        file.undoAll()
        try file.save()
        #expect(text("b.csv") == "v;k;day\r\n2,5;\"y\";14.02.2024\r\n3,5;z;15.02.2024\r\n")
    }

    @Test func aNewColumnGoesIntoEveryFile() throws {
        let file = try open(["a.csv": "k,n\nx,1\n", "b.jsonl": #"{"k":"y","n":2}"# + "\n"])
        try file.apply(Categorize("kind", by: [.init(gives: "Food")]))
        try file.save()
        #expect(text("a.csv") == "k,n,kind\nx,1,Food\n")
        #expect(text("b.jsonl") == #"{"k":"y","n":2,"kind":"Food"}"# + "\n")
    }

    @Test func aSaveThatStopsHalfWayLeavesTheRestPending() throws {
        let file = try open(["a.csv": "k,n\nx,1\nw,0\n", "b.csv": "k,n\ny,2\n"])
        try file.set(0, 1, "10")
        try file.set(2, 1, "20")
        try file.perform { try $0.deleting(file.records(1..<2)) }
        let request = SaveRequest(to: file.source.location, isInPlace: true, expecting: nil)
        // A file with another hard link is replaced only with consent.
        try FileManager.default.linkItem(
            atPath: folder.path + "/m/b.csv", toPath: folder.path + "/link")
        let shortfall = try #require(file.source.save(file.history.current, request).shortfall)
        #expect(shortfall.reason.hasPrefix("Saved “a.csv”, but not “b.csv”"))
        #expect([text("a.csv"), text("b.csv")] == ["k,n\nx,10\n", "k,n\ny,2\n"])
        file.history.didSave(shortfall.saved, corrections: [:])
        #expect(PendingChanges(of: file.table, since: file.history.saved).map(\.number) == [2])
        try file.save { $0.consents = Set(SideEffect.allCases) }
        #expect([text("a.csv"), text("b.csv")] == ["k,n\nx,10\n", "k,n\ny,20\n"])
    }

    @Test func aFileThatAnotherProgramChangedIsNotOverwritten() throws {
        let file = try open(["a.csv": "k,n\nx,1\n", "b.csv": "k,n\ny,2\n"])
        try file.apply(Categorize("n", by: [.init(gives: "5")]))
        try folder.write("k,n\ny,2\nz,3\n", to: "m/b.csv")
        #expect(failure { try file.save() }.hasSuffix("(b.csv)"))
        #expect(text("a.csv") == "k,n\nx,1\n")
    }

    @Test func manyFilesKeepTheirOrderAndLateColumns() throws {
        var files = Dictionary(
            uniqueKeysWithValues: (1...300).map { ("\($0).csv", "id,n\n\($0),1\n") })
        files["299.csv"] = "id,n,late\n299,1,x\n"
        let file = try open(files)
        #expect(file.table.columns.map(\.name) == ["id", "n", "late", "file"])
        #expect(
            try file.table.cells().map { $0[0] + " " + $0[3] }
                == (1...300).map { "\($0) \($0).csv" })
    }

    @Test(arguments: ["zip", "tar.gz", "tar.xz"])
    func anArchiveIsOneTableAndNothingIsUnpackedByItsPaths(ending: String) throws {
        try python(
            """
            import io, tarfile, zipfile
            files = {'out/é2.csv': b'k,n\\ny,2\\n', 'out/../../evil.csv': b'k,n\\nz,3\\n', 'out/a1.csv': b'k,n\\nx,1\\n', '__MACOSX/a1.csv': b'\\0'}
            if '\(ending)' == 'zip':
                with zipfile.ZipFile('a.zip', 'w', zipfile.ZIP_DEFLATED) as archive:
                    for name, data in files.items(): archive.writestr(name, data)
            else:
                with tarfile.open('a.\(ending)', 'w:\(ending.dropFirst(4))') as archive:
                    for name, data in files.items():
                        info = tarfile.TarInfo(name)
                        info.size = len(data)
                        archive.addfile(info, io.BytesIO(data))
            """)
        let source = try TableSource.opening(path: "\(folder.path)/a.\(ending)")
        #expect(
            try lines(source) == ["k|n|file", "z|3|../../evil.csv", "x|1|a1.csv", "y|2|é2.csv"])
        #expect(try FileManager.default.contentsOfDirectory(atPath: folder.path) == ["a.\(ending)"])
    }

    @Test func anArchiveOfOneTableIsThatTableAndADamagedOneIsRefused() throws {
        try python(
            """
            import zipfile
            with zipfile.ZipFile('a.zip', 'w') as archive: archive.writestr('a.csv', 'k;n\\n007;1\\n')
            open('b.zip', 'wb').write(open('a.zip', 'rb').read().replace(b'007', b'008'))
            """)
        #expect(try lines(TableSource.opening(path: folder.path + "/a.zip")) == ["k|n", "007|1"])
        #expect(
            failure { _ = try TableSource.opening(path: folder.path + "/b.zip").allRecords() }
                .contains("damaged"))
    }

    @Test func anArchiveThatExpandsTooFarIsRefusedAtOnce() throws {
        try python(
            """
            import struct, zipfile
            with zipfile.ZipFile('a.zip', 'w', zipfile.ZIP_DEFLATED) as archive: archive.writestr('a.csv', 'x' * 77777)
            data = open('a.zip', 'rb').read()
            open('a.zip', 'wb').write(data.replace(struct.pack('<I', 77777), struct.pack('<I', 3 << 30)))
            """)
        #expect(
            failure { _ = try TableSource.opening(path: folder.path + "/a.zip") }.hasPrefix(
                "The data expands to over 1 GB"))
    }

    @Test(arguments: Compression.allCases) func compressedTextIsReadAndSavedAsItWas(
        compression: Compression
    ) throws {
        var bytes: [UInt8] = []
        let compressor = try compression.compressor { bytes += $0 }
        try Array("k,v\n007,1\n".utf8).withUnsafeBytes(compressor.add)
        try compressor.finish()
        let file = try EditedFile(bytes: bytes, named: "a.csv." + compression.rawValue)
        try file.set(0, 1, "2")
        try file.save()
        #expect(try Compression(of: MemorySource(bytes: file.bytes)) == compression)
        #expect(try lines(TableSource.opening(path: file.path)) == ["k|v", "007|2"])
        #expect(
            failure {
                _ = try TableSource.opening(bytes: bytes.dropLast(12), named: "a.csv").allRecords()
            }.contains("cut short"))
    }

    @Test func aDuckDBDatabaseIsReadAndItsViewsReachNoOtherFile() throws {
        let path = folder.path + "/a.duckdb"
        let secret = try folder.write("k\nsecret\n", to: "secret.csv")
        let script =
            "CREATE TABLE t AS SELECT 1.50 AS n, NULL::DATE AS d; CREATE SCHEMA s; CREATE TABLE s.u AS SELECT 'x' AS k; CREATE VIEW v AS FROM read_csv('\(secret)')"
        try #require(
            Program([DuckDB.Installation.standard.program.description, path, script]).status == 0)
        let before = FileStamp(of: FileLocation(path))
        let source = try TableSource.opening(path: path)
        #expect(try lines(source) == ["n|d", "1.50|"])
        #expect(try source.tableNames() == ["t", "s.u", "v"])
        #expect(try lines(source.opening(table: "s.u")) == ["k", "x"])
        #expect(
            failure { _ = try source.opening(table: "v").allRecords() }.contains(
                "Cannot access file"))
        #expect(FileStamp(of: FileLocation(path)) == before)
    }

    @Test func sparksPartsAreOneTable() throws {
        let script =
            "COPY (SELECT i AS v, i % 3 AS p FROM range(9) t(i)) TO '\(folder.path)/m' (FORMAT parquet, PARTITION_BY p)"
        try #require(
            Program([DuckDB.Installation.standard.program.description, ":memory:", script]).status
                == 0)
        let file = try open(["_SUCCESS": ""])
        #expect(
            try file.table.cells().map { $0[0] + $0[1] } == [
                "00", "30", "60", "11", "41", "71", "22", "52", "82",
            ])
    }
}
