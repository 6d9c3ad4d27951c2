import Foundation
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
}
