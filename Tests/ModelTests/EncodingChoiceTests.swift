import Foundation
import RowanTables
import TestSupport
import Testing

@testable import Documents
@testable import RowanModel

@MainActor
struct EncodingChoiceTests {
    @Test func oneClickShowsTheWordInOtherEncodingsAndTheChoiceIsRead() async throws {
        let desk = try Desk()
        let bytes = try #require("dish,n\ncrème brûlée,1\n".data(using: .windowsCP1252))
        let window = try await desk.open(desk.folder.write(bytes, to: "data.csv"))
        #expect(window.notice(.reading)?.text.contains("“brûlée”") == true)
        try await window.take("Other Encodings…", in: .reading)
        let question = try #require(window.fakeHost.listQuestion)
        let words = question.asked.items.map(\.text)
        #expect(words.first == "brûlée")
        question.answer(try #require(words.firstIndex(of: "brűlée")))
        try await wait { window.current.openTable.source.summary.encoding == "WINDOWS-1250" }
        try await window.settle()
        #expect(try window.lines == ["crčme brűlée 1"])
        #expect(window.notice(.reading) == nil)
    }

    /// "dish,price", and "crème brûlée,5 €" in ISO-8859-15.
    private static let menu: [UInt8] =
        "dish,price\ncrème brûlée,5 ¤\n".unicodeScalars.map { UInt8($0.value) }

    @Test func theOtherTablesEncodingCanBeChosen() async throws {
        let desk = try Desk()
        let (tab, _) = try await desk.open(text: "dish,price\nsoup,3 €\n")
        let model = tab.current.cleaning.proposeAppending()
        try model.lines.click("Choose a File…")
        try tab.fakeHost.chooseFile(desk.folder.write(Self.menu, to: "menu.csv"))
        try await wait { model.canApply }
        try model.lines.choose("brûlée, € (Western, ISO-8859-15)", in: "Encoding")
        try await wait { model.canApply }
        try await tab.perform { _ in model.apply() }
        #expect(try tab.lines == ["soup 3 €", "crème brûlée 5 €"])
    }

    @Test func theOtherTableKeepsItsChosenTypesInAnotherEncoding() async throws {
        let desk = try Desk()
        let path = try desk.folder.write(
            "dish,day\ncrème brûlée ¤,03/04/2024\n".unicodeScalars.map { UInt8($0.value) },
            to: "us.csv")
        let other = try await desk.open(path) {
            $0.types = [TypeChoice(column: "day", text: "date:mdy")].compactMap { $0 }
        }
        other.closer.close()
        let (tab, _) = try await desk.open(text: "dish,day\nsoup,2024-01-31\n")
        let model = tab.current.cleaning.proposeAppending()
        try model.lines.click("Choose a File…")
        try tab.fakeHost.chooseFile(path)
        try await wait { model.canApply }
        try model.lines.choose("brûlée, € (Western, ISO-8859-15)", in: "Encoding")
        try await wait { model.canApply }
        try await tab.perform { _ in model.apply() }
        #expect(try tab.lines.last == "crème brûlée € 2024-03-04")
    }

    @Test(arguments: ["little", "big"]) func unmarkedUTF16IsOffered(order: String) async throws {
        let desk = try Desk()
        let bytes = try #require(
            "name,n\nZoë,1\n".data(using: order == "big" ? .utf16BigEndian : .utf16LittleEndian))
        let tab = try await desk.open(desk.folder.write(bytes, to: "data.csv"))
        try await tab.take("Read as UTF-16, \(order)-endian", in: .opening)
        #expect(try tab.lines == ["Zoë 1"])
    }
}
