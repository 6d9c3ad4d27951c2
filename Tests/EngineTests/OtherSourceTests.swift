import Foundation
import RowanExecution
import TestSupport
import Testing

@testable import Documents
@testable import RowanFormatKit
@testable import RowanSupport
@testable import RowanTables

struct OtherSourceTests {
    private let folder: TemporaryFolder

    init() throws { folder = try TemporaryFolder() }

    private func gzipped(_ text: String) throws -> [UInt8] {
        _ = try Program(["gzip", "-f", folder.write(text, to: "plain")])
        return Array(try Data(contentsOf: URL(filePath: folder.path + "/plain.gz")))
    }

    @Test func gzipIsReadAsItIsNeededAndAcrossMembers() throws {
        let source = try TableSource.opening(
            bytes: gzipped(numberedTable(rows: 150_000)) + gzipped("0,last\n"))
        #expect(try source.record(at: 0).fields == [Field("1"), Field("name 1")])
        #expect(
            try source.waitUntilCounted().rowCount == 150_001
                && source.record(at: 150_000).fields[1].text == "last")
        #expect(
            try TableSource.opening(bytes: gzipped("{\"k\":1}\n{\"k\":2}\n")).summary.identifier
                == "jsonl")
    }

    @Test func gzipMembersOfAnySizeFollowEachOther() throws {
        let lines = (0..<40).map { String(repeating: "\($0 * 7919),x\n", count: $0 * $0 * $0 % 50) }
        let source = try TableSource.opening(bytes: (["a,b\n"] + lines).flatMap(gzipped))
        #expect(try source.waitUntilCounted().rowCount == lines.joined().utf8.count { $0 == 10 })
    }

    @Test func gzipWithAWrongChecksumSaysSo() throws {
        var bytes = try gzipped(numberedTable(rows: 500))
        bytes[bytes.count - 6] ^= 1
        #expect(throws: DataError.damaged("The gzip data is damaged")) {
            try TableSource.opening(bytes: bytes)
        }
    }

    @Test func gzipThatIsCutShortSaysSo() {
        #expect(throws: DataError.damaged("The gzip data is cut short")) {
            try TableSource.opening(bytes: gzipped(numberedTable(rows: 500)).dropLast(40))
                .waitUntilCounted()
        }
    }

    @Test func aPipeCanBeReadAgainAnotherWay() throws {
        let pipe = Pipe()
        try pipe.fileHandleForWriting.write(contentsOf: Data("a;b\n1;2\n".utf8))
        try pipe.fileHandleForWriting.close()
        let source = try TableSource.opening(
            path: "/dev/fd/\(pipe.fileHandleForReading.fileDescriptor)")
        var options = ReadOptions()
        options.hasHeader = false
        #expect(try source.reopened(with: options).allRecords() == [["a", "b"], ["1", "2"]])
    }

    @Test func aFolderListsItsPhotosWithWhatTheySay() throws {
        let end: [UInt8] = [0xFF, 0xD8, 0xFF, 0xDA, 0, 2, 0xFF, 0xD9]
        let packet = Array("http://ns.adobe.com/xap/1.0/\0\(xmpPacket(rating: 2))".utf8)
        let rated =
            [
                0xFF, 0xD8, 0xFF, 0xE1, UInt8((packet.count + 2) >> 8),
                UInt8((packet.count + 2) & 0xFF),
            ] + packet + end.dropFirst(2)
        let photo = addingExif(
            to: rated,
            texts: [(0x10F, "Lumen"), (0x110, "Field 5"), (0x9003, "2025:06:01 18:30:00")])
        for name in ["p10.JPG", "p9.jpg"] { try folder.write(photo, to: name) }
        try folder.write(xmpPacket(rating: 5), to: "p9.xmp")
        for name in ["broken.jpg", "notes.txt", ".hidden.jpg"] {
            try folder.write("text", to: name)
        }
        let facts = ["2025-06-01 18:30:00", "Lumen Field 5", String(photo.count)]
        #expect(
            try TableSource.opening(path: folder.path).allRecords() == [
                ["broken.jpg", "broken.jpg", "", "", "4", ""],
                ["p9.jpg", "p9.jpg"] + facts + ["5"], ["p10.JPG", "p10.JPG"] + facts + ["2"],
            ])
    }

    @Test func aFolderWithNoPhotosAndADeviceAreRefused() {
        #expect(
            failure { _ = try TableSource.opening(path: folder.path) }.contains(
                "no tables or photos"))
        #expect(throws: DataError.unsupported(kind: "a device")) {
            try TableSource.opening(path: "/dev/null")
        }
    }

    @Test func junkAfterGzipIsReportedAndDroppedOnlyByConsent() throws {
        let file = try EditedFile(
            bytes: gzipped("a,b\n1,2\n") + Array("junk".utf8), named: "data.csv.gz")
        #expect(try file.table.cells() == [["1", "2"]] && file.source.status.warnings.count == 1)
        try file.set(0, 0, "3")
        #expect(failure { try file.save() }.contains("gzip"))
        try file.save { $0.consents = [.dropsTrailingBytes] }
        #expect(try TableSource.opening(path: file.path).allRecords() == [["3", "2"]])
    }

    @Test func ratingAPhotoLeavesTheSidecarOfItsRawTwin() throws {
        for name in ["IMG_1.JPG", "IMG_1.CR2"] { try folder.write("picture", to: name) }
        let sidecar = try folder.write(xmpPacket(rating: 2), to: "IMG_1.xmp")
        let file = try EditedFile(in: folder, path: folder.path)
        try file.set(0, 5, "4")
        try file.save()
        #expect(try String(contentsOfFile: sidecar, encoding: .utf8) == xmpPacket(rating: 2))
        #expect(try TableSource.opening(path: folder.path).allRecords().map { $0[5] } == ["4"])
    }

    @Test func exifIsReadInEveryContainerAndAChangeIsNoDateTaken() throws {
        func tiff(_ tag: Int) -> [UInt8] {
            Array(
                addingExif(to: [0xFF, 0xD8], texts: [(tag, "2025:06:01 18:30:00")]).dropFirst(12))
        }
        let block = tiff(0x9003)
        let count = UInt8(tiff(0x9003).count)
        let files: [(String, [[UInt8]])] = [
            ("a.tif", [block]),
            (
                "b.png",
                [
                    [0x89], Array("PNG\r\n\u{1A}\n".utf8), [0, 0, 0, count], Array("eXIf".utf8),
                    block, [0, 0, 0, 0],
                ]
            ),
            (
                "c.webp",
                [
                    Array("RIFF".utf8), [count + 12, 0, 0, 0], Array("WEBPEXIF".utf8),
                    [count, 0, 0, 0], block,
                ]
            ),
            ("d.tif", [tiff(0x132)]),
        ]
        for (name, parts) in files { try folder.write(Array(parts.joined()), to: name) }
        #expect(
            try TableSource.opening(path: folder.path).allRecords().map { $0[2] } == Array(
                repeating: "2025-06-01 18:30:00", count: 3) + [""])
    }
}
