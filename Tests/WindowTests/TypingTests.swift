import CGtkBridge
import Foundation
import Records
import RowKit
import TestSupport
import XCTest

@testable import RowKitGtk
@testable import RowanApp

/// Input methods, other keyboards, and very long text.
final class TypingTests: XCTestCase {
    func testTheInputMethodGetsEnterAndEscapeFirst() throws {
        try Desktop.run(on: "a,b\none,two\nsix,ten\n") { desktop, _, screen, _ in
            try desktop.press("F2", "x", "ctrl+shift+u", "2", "0", "a", "c", "Return")
            XCTAssertEqual(screen.editing.cells.editor?.input.text, "x€")
            try desktop.press("ctrl+shift+u", "4", "1", "Escape", "Return")
            XCTAssertEqual(screen.file.field(of: RecordID(row: 0), column: 0)?.text, "x€")
            try desktop.press("ctrl+f", "ctrl+shift+u", "4", "1", "Escape")
            XCTAssertTrue(screen.querying.searchBar.isVisible)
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
                screen.queries.query.search?.pattern,
                TextPattern("o", isRegular: true, matchesCase: true))
        }
    }

    func testALongCellIsEditedInShortParagraphsAndKeepsItsText() throws {
        let long = String(repeating: "0123456789abcdef", count: 12_000) + "\u{2029}end"
        try Desktop.run(on: "a,b\n\(long),two\nsix,ten\n") { desktop, _, screen, _ in
            try desktop.press("F2")
            desktop.wait { screen.editing.cells.editor != nil }
            let buffer = try XCTUnwrap(screen.editing.cells.editor?.input.content.buffer)
            XCTAssertEqual(gtk_text_buffer_get_line_count(buffer), 482)
            XCTAssertTrue(try desktop.copy() == long)
            try desktop.press("ctrl+End", "ctrl+v", "x", "Return")
            XCTAssertTrue(
                screen.file.field(of: RecordID(row: 0), column: 0)?.text == long + long + "x")
        }
    }

    func testAPasteThatIsTooLongLeavesTheCellAsItWas() throws {
        try Desktop.run(on: "a,b\none,two\nsix,ten\n") { desktop, _, screen, _ in
            Clipboard.set(String(repeating: "word ", count: 200_000))
            try desktop.press("F2", "ctrl+v")
            desktop.wait { screen.messages.message != nil }
            XCTAssertEqual(screen.editing.cells.editor?.input.text, "one")
        }
    }

    func testTheSearchBoxRefusesTooMuchAndSurvivesADrag() throws {
        try Desktop.run(on: "a,b\none,two\n") { desktop, controller, screen, _ in
            let bar = screen.querying.searchBar
            controller.zoom.set(300)
            Clipboard.set(String(repeating: "\t", count: 10_000))
            try desktop.press("ctrl+f", "ctrl+v")
            XCTAssertEqual(
                [bar.entry.text, bar.count.text], ["", "At most 4,000 characters fit here"])
            Clipboard.set(String(repeating: "\t", count: Entry.longest))
            try desktop.press("ctrl+v", "ctrl+a")
            try desktop.drag(from: (120, 20), to: (120, 400), in: bar.entry)
            XCTAssertEqual(bar.entry.text.count, Entry.longest)
        }
    }
}
