import CGtkBridge
import RowKit
import RowKitTesting
import XCTest

@testable import RowKitGtk

final class DrawingTests: XCTestCase {
    func testEveryScriptLooksAsItDoesInALayout() {
        MainActor.assumeIsolated {
            for text in [
                "AVATAR To 10.5", "office affair", "Łucja Björn", "مرحبا بالعالم", "हिन्दी क्षत्रिय",
                "配達は午前中", "e\u{301} 👩‍🌾", "<b>&amp;",
            ] {
                let typeface = Picture.typesetter.typeface(.body)
                let drawn = Picture { $0.draw(text, in: $1, colour: .black) }
                let laidOut = Picture { canvas, frame in
                    _ = typeface.layOut(text, width: 1000, wraps: false)
                    cairo_set_source_rgb(canvas.cairo, 0, 0, 0)
                    cairo_move_to(
                        canvas.cairo, 0,
                        frame.centred(height: typeface.lineHeight).y + typeface.baseline)
                    pango_cairo_show_layout_line(
                        canvas.cairo, pango_layout_get_line_readonly(typeface.layout, 0))
                }
                XCTAssertFalse(drawn.inkedColumns.isEmpty, text)
                XCTAssertTrue(drawn == laidOut, text)
            }
        }
    }

    func testLongTextStaysInsideItsFrame() {
        MainActor.assumeIsolated {
            for unit in ["word ", "слово ", "كلمة "] {
                let ink = Picture {
                    $0.draw(
                        String(repeating: unit, count: 100_000), in: $1.inset(x: 60), colour: .black
                    )
                }.inkedColumns
                XCTAssertGreaterThan(ink.count, 50, unit)
                XCTAssertEqual(ink.filter { !(59...181).contains($0) }, [], unit)
            }
        }
    }

    func testEmptyTextHasNoWidth() {
        MainActor.assumeIsolated { XCTAssertEqual(Picture.typesetter.width(of: ""), 0) }
    }

    func testControlCharactersAreShown() {
        XCTAssertEqual(DisplayText.line("a\r\nb\nc\0d\te"), "a↵b↵c␀d e")
        XCTAssertEqual(DisplayText.paragraphs("a\nb\0"), "a\nb␀")
    }

    func testARendererShowsItsStateInTheThemesColours() {
        MainActor.assumeIsolated {
            let states = [RowState(), RowState(isSelected: true), RowState(isHighlighted: true)]
            XCTAssertEqual(
                states.map { Picture(of: TextRenderer("x"), state: $0)[200, 10] },
                [0xFFFFFF, 0x3584E4, 0xF0F0F0].map(Colour.init))
        }
    }
}
