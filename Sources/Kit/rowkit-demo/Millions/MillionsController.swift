import RowKit
import RowKitGtk

/// Ten million numbers that are never stored, as an outline or as a grid.
final class MillionsController: TableController<Int> {
    private static let million = 1_000_000

    init() {
        super.init(
            title: "Millions", table: TableView(source: Self.outline(), rows: .making(Self.row)))
        table.selectionMode = .multiple
        toolbar.add(Button("Outline or Grid") { [weak self] in self?.switchLayout() })
    }

    private func switchLayout() {
        let isGrid = table.tileSize == nil
        table.show(
            isGrid ? Self.sections() : Self.outline(),
            columns: [TableColumn(rows: .making(isGrid ? Self.tile : Self.row))])
        table.tileSize = isGrid ? Size(width: 90, height: 80) : nil
    }

    /// The numbers from -10 to -1 stand for the millions.
    private static func outline() -> any TableDataSource<Int> {
        OutlineDataSource<Int>(
            childCount: { $0.map { $0 < 0 ? million : 0 } ?? 10 },
            child: { index, parent in parent.map { ($0 + 10) * million + index } ?? index - 10 },
            place: { $0 < 0 ? (nil, $0 + 10) : ($0 / million - 10, $0 % million) })
    }

    private static func sections() -> any TableDataSource<Int> {
        LazySectionedDataSource(
            itemCounts: Array(repeating: million, count: 10), title: { "Million \($0 + 1)" },
            item: { $0.section * million + $0.row },
            indexPath: { $0 < 0 ? nil : IndexPath(row: $0 % million, section: $0 / million) })
    }

    private static func row(for number: Int) -> any RowRenderer {
        TextRenderer(number < 0 ? "Million \(number + 11)" : String(number))
    }

    private static func tile(for number: Int) -> any RowRenderer {
        TileRenderer(
            title: String(number),
            tint: Colour(UInt32(truncatingIfNeeded: number &* 0x2F_1B07) | 0x404040))
    }
}
