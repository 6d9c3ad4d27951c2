import RowKit
import RowKitGtk
import RowKitTesting
import TestSupport
import Testing

/// Mixes input with changes of the source and the layout, also in the middle of a press.
@MainActor
struct RandomUseTests {
    private static let keys = [
        "Up", "Down", "Left", "Right", "Home", "End", "Page_Down", "<Shift>Down", "<Shift>Right",
        "<Control>a", "<Control>space", "Delete", "<Alt>Down", "Escape", "Return",
    ]

    @Test(arguments: 1...6)
    func theTableShowsItsSourceAndSelectsOnlyWhatIsThere(seed: Int) {
        var random = SeededRandom(seed: seed)
        let source = ListDataSource(0..<40).editable()
        let driver = [TableDriver.list, TableDriver.sheet, TableDriver.grid][seed % 3](source)
        var next = 40
        for _ in 0..<150 {
            let point = Point(
                x: .random(in: -10...260, using: &random), y: .random(in: -10...210, using: &random)
            )
            switch Int.random(in: 0..<9, using: &random) {
            case 0:
                driver.pressButton(
                    at: point, holding: [[], .shift, .control].randomElement(using: &random) ?? [])
            case 1: driver.movePointer(to: point)
            case 2: driver.releaseButton(at: point)
            case 3, 4: driver.press(Self.keys.randomElement(using: &random) ?? "Down")
            case 5: source.items.removeAll { _ in Int.random(in: 0..<6, using: &random) == 0 }
            case 6:
                source.items.insert(
                    contentsOf: next..<next + 7,
                    at: .random(in: 0...source.items.count, using: &random))
                next += 7
            case 7: driver.resize(width: .random(in: 100...400, using: &random), height: 200)
            default: driver.scroll(by: .random(in: -200...200, using: &random))
            }
            driver.settle()
            #expect(Set(driver.selected).isSubset(of: source.items))
            let shown = driver.table.visibleItems
            #expect(shown.isEmpty ? source.items.isEmpty : source.items.contains(shown))
        }
    }
}
