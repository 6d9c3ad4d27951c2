import CGtkBridge
import Foundation
import RowKit
import TestSupport
import XCTest

@testable import RowKitGtk
@testable import RowanApp
@testable import RowanModel
@testable import RowanPlans
@testable import RowanTables

/// Input methods, other keyboards, and very long text.
final class TypingTests: XCTestCase {
    func testTheInputMethodGetsEnterAndEscapeFirst() throws {
        try Desktop.run(on: "a,b\none,two\nsix,ten\n") { desktop, _, screen, _ in
            try desktop.press("F2", "x", "ctrl+shift+u", "2", "0", "a", "c", "Return")
            XCTAssertEqual(screen.drafts.editor?.input.text, "x€")
            try desktop.press("ctrl+shift+u", "4", "1", "Escape", "Return")
            XCTAssertEqual(
                screen.session.openTable.field(of: RecordID(row: 0), column: 0)?.text, "x€")
            try desktop.press("ctrl+f", "ctrl+shift+u", "4", "1", "Escape")
            XCTAssertTrue(screen.searchBar.isVisible)
        }
    }

    func testAltKeysWorkOnARussianKeyboard() throws {
        try Desktop.run(on: "a,b\none,two\n") { desktop, _, screen, _ in
            try desktop.press("ctrl+f", "o")
            defer { _ = try? Program(["setxkbmap", "us"]) }
            XCTAssertEqual(try Program(["setxkbmap", "ru"]).status, 0)
            desktop.settle()
            // These are the codes of the keys that have C and R on a US keyboard.
            try desktop.press("alt+54", "alt+27")
            XCTAssertEqual(
                screen.session.state.query.search?.pattern,
                TextPattern("o", isRegex: true, matchesCase: true))
        }
    }

    func testALongCellIsEditedInShortParagraphsAndKeepsItsText() throws {
        let long = String(repeating: "0123456789abcdef", count: 12_000) + "\u{2029}end"
        try Desktop.run(on: "a,b\n\(long),two\nsix,ten\n") { desktop, _, screen, _ in
            try desktop.press("F2")
            desktop.wait { screen.drafts.editor != nil }
            let buffer = try XCTUnwrap(screen.drafts.editor?.input.content.buffer)
            XCTAssertEqual(gtk_text_buffer_get_line_count(buffer), 482)
            XCTAssertTrue(try desktop.copy() == long)
            try desktop.press("ctrl+End", "ctrl+v", "x", "Return")
            XCTAssertTrue(
                screen.session.openTable.field(of: RecordID(row: 0), column: 0)?.text == long + long
                    + "x")
        }
    }

    func testAPasteThatIsTooLongLeavesTheCellAsItWas() throws {
        try Desktop.run(on: "a,b\none,two\nsix,ten\n") { desktop, _, screen, _ in
            Clipboard.set(String(repeating: "word ", count: 200_000))
            try desktop.press("F2", "ctrl+v")
            desktop.wait { screen.session.notices[.editing] != nil }
            XCTAssertEqual(screen.drafts.editor?.input.text, "one")
        }
    }

    func testTheSearchBoxRefusesTooMuchAndSurvivesADrag() throws {
        try Desktop.run(on: "a,b\none,two\n") { desktop, controller, screen, _ in
            let bar = screen.searchBar
            controller.tab.zoom = TextZoom(percent: 300)
            Clipboard.set(String(repeating: "\t", count: 10_000))
            try desktop.press("ctrl+f", "ctrl+v")
            XCTAssertEqual(
                [bar.entry.text, bar.count.text], ["", "At most 4,000 characters fit here"])
            Clipboard.set(String(repeating: "\t", count: TextField.longest))
            try desktop.press("ctrl+v", "ctrl+a")
            try desktop.drag(from: (120, 20), to: (120, 400), in: bar.entry)
            XCTAssertEqual(bar.entry.text.count, TextField.longest)
        }
    }
}
