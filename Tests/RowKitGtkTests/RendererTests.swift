import FoundationEssentials
import RowKit
import RowKitTesting
import XCTest

@testable import RowKitGtk

private struct Planet: RowSummary {
    let title: String
    var subtitle: String? { "planet" }
}

private struct Chord: RowSummary, CellValue {
    let text: String
    var title: String { text }
}

private struct PlanetRenderer: ItemRenderer {
    let item: Planet
    var accessibleText: String { "registered \(item.title)" }
    func draw(in context: DrawingContext) {}
}

private final class PlanetProvider: CellProvider {
    func renderer(for item: Planet) -> any RowRenderer { TextRenderer("provided \(item.title)") }
}

final class RendererTests: XCTestCase {
    private let frame = Rect(x: 0, y: 0, width: 300, height: 40)

    func testEachWayOfSupplyingCells() {
        MainActor.assumeIsolated {
            let supplies: [CellSupply<Planet>] = [
                .configuring(TextRenderer("")) { $0.text = "configured \($1.title)" },
                .registered(PlanetRenderer.self),
                .provided(by: PlanetProvider()), .summaries,
            ]
            XCTAssertEqual(
                supplies.map { $0.renderer(Planet(title: "Mars")).accessibleText },
                ["configured Mars", "registered Mars", "provided Mars", "Mars, planet"])
            XCTAssertEqual(
                CellSupply<Chord>.summaries.renderer(Chord(text: "Am")).accessibleText, "Am")
        }
    }

    func testEachKindHasItsOwnRendererLookAndHeight() {
        MainActor.assumeIsolated {
            let cells = [
                Cell.text("t", "v"), .subtitle("t", "v"), .keyValue("t", "v"), .toggle("t", true),
                .date("t", CalendarDate(year: 2024, month: 2, day: 29)), .image("t", .svg("")),
                .rating("t", 3),
                .link("t", URL(string: "https://example.org")), .colour("t", Colour(0xFF0000)),
            ].compactMap { $0 }
            let renderers = cells.map(CellRenderers().renderer)
            XCTAssertEqual(Set(renderers.map { "\(type(of: $0))" }).count, 9)
            XCTAssertEqual(Set(renderers.map { Picture(of: $0, height: 60) }).count, 9)
            let heights = renderers.map {
                $0.height(in: LayoutContext(typesetter: Picture.typesetter, width: 300))
            }
            XCTAssertTrue(heights[2] < heights[4] && heights[4] < heights[5], "\(heights)")
        }
    }

    func testAUserCanAddAKind() {
        MainActor.assumeIsolated {
            let cell = Cell(title: "Chord", value: Chord(text: "Am"))
            var renderers = CellRenderers()
            XCTAssertEqual(renderers.renderer(for: cell).accessibleText, "Chord: Am")
            renderers.register(Chord.self) { TextRenderer("\($1.text) is a \($0)") }
            XCTAssertEqual(renderers.renderer(for: cell).accessibleText, "Am is a Chord")
        }
    }

    func testWrappedTextGrowsAsTheRowNarrows() {
        MainActor.assumeIsolated {
            let renderer = KeyValueRenderer(
                title: "Note", text: String(repeating: "word ", count: 40))
            let heights = [2000.0, 300].map {
                renderer.height(in: LayoutContext(typesetter: Picture.typesetter, width: $0))
            }
            XCTAssertGreaterThan(heights[1], heights[0] * 3)
        }
    }

    func testAClickActsOnlyOnTheLinksTextOrAStar() throws {
        let url = try XCTUnwrap(URL(string: "https://a.example"))
        let frame = frame
        MainActor.assumeIsolated {
            let link = LinkRenderer(title: "Site", url: url, text: "short")
            let start = link.valueFrame(in: frame).x
            let hits = [20, start + 5, 280].map {
                link.clicked(at: Point(x: $0, y: 20), in: frame, typesetter: Picture.typesetter)
                    != nil
            }
            XCTAssertEqual(hits, [false, true, false])

            var chosen: Int?
            let rating = RatingRenderer(title: "Rating", stars: 1) { chosen = $0 }
            if case .perform(let act)? = rating.clicked(
                at: Point(x: start + 50, y: 20), in: frame, typesetter: Picture.typesetter)
            {
                act()
            }
            XCTAssertEqual(chosen, 3)
        }
    }

    func testPicturesAreDecodedSmallAndBadOnesAreRefused() throws {
        func svg(_ width: Int, _ height: Int) -> [UInt8] {
            Array(
                "<svg xmlns='http://www.w3.org/2000/svg' width='\(width)' height='\(height)'/>".utf8
            )
        }
        let image = try DecodedImage(bytes: svg(4000, 1000), fitting: 128)
        XCTAssertEqual([image.width, image.height], [128, 32])
        XCTAssertThrowsError(try DecodedImage(bytes: svg(20_000, 20_000), fitting: 128)) {
            XCTAssertEqual($0 as? DecodedImage.Failure, .tooLarge)
        }
        XCTAssertThrowsError(try DecodedImage(bytes: Array("not a picture".utf8), fitting: 128)) {
            XCTAssertEqual($0 as? DecodedImage.Failure, .unreadable)
        }
        XCTAssertNil(ImageSource.file("/dev/zero").load())
    }
}
