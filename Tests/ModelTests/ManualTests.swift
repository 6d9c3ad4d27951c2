import Foundation
import RowKit
import TestSupport
import Testing

@testable import Documents
@testable import RowanExecution
@testable import RowanModel
@testable import RowanSupport
@testable import RowanTables

struct ManualTests {
    @Test func markdownBecomesBlocks() {
        let page = ManualPage(
            name: "a.md",
            markdown: "# Title\n\nOne\n`<b>`.\n\n- [two](b.md)\n\n| a |\n|---|\n| 1 |\n")
        typealias Span = ManualPage.Span
        #expect(page.title == "Title")
        #expect(
            Array(page.blocks.dropFirst()) == [
                .paragraph([
                    Span(text: "One"), Span(text: " "), Span(text: "<b>", isCode: true),
                    Span(text: "."),
                ]),
                .listItem([Span(text: "two", link: "b.md")]),
                .table([[[Span(text: "a")]], [[Span(text: "1")]]]),
            ])
    }

    @MainActor @Test func aLinkLeadsToItsChapterAndHeading() async throws {
        let manual = Manual()
        manual.load()
        try await wait { !manual.pages.isEmpty }
        manual.open("reference.md#consent")
        #expect(manual.current?.title == "Saving")
        #expect(manual.anchor == "consent")
        manual.open("#read-options")
        #expect(manual.current?.title == "Command line")
        #expect(!manual.has("architecture.md"))
        #expect(!manual.has("#no-such-heading"))
    }
}
