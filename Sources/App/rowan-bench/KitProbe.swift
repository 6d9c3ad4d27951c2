import RowKit
import RowKitGtk

/// Times the kit by itself in a real window, and prints the medians. The things compared take turns.
@MainActor
enum KitProbe: String {
    /// Seconds for a change and its frame, with 100,000 self-sizing rows, with 100, and with 100,000 that are all set again.
    case rowChange = "row-change"
    /// Seconds from making such a table to its first frame, for the same two.
    case firstRows = "first-rows"
    /// Seconds for a jump among ten million items in a table, an outline and a grid.
    case layouts
    /// Seconds for a jump among 100,000 rows that are composed of parts, and among the same rows drawn by hand.
    case parts

    private struct Note: Identifiable, Equatable {
        let id: Int
        var text: String

        init(id: Int, wordCount: Int) {
            self.id = id
            text = "Note \(id)" + String(repeating: " and a word", count: wordCount)
        }
    }

    private static let rounds = 41
    private static let itemCount = 10_000_000

    static func figures() throws -> [Figure] {
        func figure(_ name: String, _ ours: Double, _ peer: Double, note: String = "") -> Figure {
            Figure(
                name: name, value: ours / peer, unit: "x", bound: .atMost(1.5),
                detail: "\(ours.asMilliseconds) and \(peer.asMilliseconds)" + note)
        }
        let change = try Child.numbers(from: [Child.benchmark, rowChange.rawValue])
        let first = try Child.numbers(from: [Child.benchmark, firstRows.rawValue])
        let jumps = try Child.numbers(from: [Child.benchmark, layouts.rawValue])
        let rows = try Child.numbers(from: [Child.benchmark, parts.rawValue])
        return [
            Figure(
                name: "A jump among 100,000 rows of parts, against rows drawn by hand",
                value: rows[0] / rows[1], unit: "x", bound: .atMost(1.3),
                detail: "\(rows[0].asMilliseconds) and \(rows[1].asMilliseconds)"),
            figure(
                "Changing one of 100,000 self-sizing rows, against 100", change[0], change[1],
                note: "; by setting `items`, \(change[2].asMilliseconds)"),

            figure("First page of 100,000 self-sizing rows, against 100", first[0], first[1]),
            figure("A jump in an outline of ten million, against a table", jumps[1], jumps[0]),
            figure("A jump in a grid of ten million, against a table", jumps[2], jumps[0]),
        ]
    }

    func run() throws {
        let application = try Application()
        let stage = Box(.vertical)
        let window = Window(
            application: application, title: "Kit", width: 1200, height: 800, content: stage)
        var isPainted = false
        window.afterPaint { isPainted = true }
        window.present()
        Frames.run { isPainted }
        let notes = [100_000, 100].map { (0..<$0).map { Note(id: $0, wordCount: $0 % 5 * 12) } }
        let contestants: [(Int) -> Double] =
            switch self {
            case .rowChange:
                notes.map { Self.changing($0, on: stage) { $0.update($1) } }
                    + [Self.changing(notes[0], on: stage) { $0.items[$1.id] = $1 }]
            case .firstRows: notes.map { Self.showing($0, on: stage) }
            case .parts:
                [CellSupply.registered(ComposedRow.self), .registered(HandDrawnRow.self)].map {
                    Self.jumping(
                        in: TableView(source: LazyDataSource(count: 100_000), rows: $0),
                        among: 100_000, on: stage)
                }
            case .layouts: Self.layoutsOfTenMillion().map { Self.jumping(in: $0, on: stage) }
            }
        let times = (1...Self.rounds).map { round in contestants.map { $0(round) } }
        print(
            contestants.indices.map { index in times.map { $0[index] }.median.description }.joined(
                separator: " "))
    }

    private static func table(of source: ListDataSource<Note>) -> TableView<Note> {
        TableView(source: source, rows: .making { ParagraphRenderer(text: $0.text) })
    }

    private static func showing(_ notes: [Note], on stage: Box) -> (Int) -> Double {
        { _ in
            var shown: TableView<Note>?
            defer { shown?.destroy() }
            return Frames.time(in: stage) {
                shown = table(of: ListDataSource(notes))
                shown.map { stage.add($0, expands: true) }
            }
        }
    }

    /// The row is in view in the middle of the list, and gets another height each time.
    private static func changing(
        _ notes: [Note], on stage: Box, by change: @escaping (ListDataSource<Note>, Note) -> Void
    ) -> (Int) -> Double {
        let source = ListDataSource(notes)
        let table = table(of: source)
        table.scroll(to: notes[notes.count / 2], at: .middle)
        return timing(table, on: stage) {
            change(source, Note(id: notes.count / 2, wordCount: $0 % 2 * 60))
        }
    }

    private static func jumping(
        in table: TableView<Int>, among itemCount: Int = itemCount, on stage: Box
    ) -> (Int) -> Double {
        timing(table, on: stage) { table.scroll(to: itemCount / (rounds + 1) * $0, at: .top) }
    }

    private static func timing(_ table: Widget, on stage: Box, _ change: @escaping (Int) -> Void)
        -> (Int) -> Double
    {
        table.isVisible = false
        stage.add(table, expands: true)
        return { round in
            defer { table.isVisible = false }
            _ = Frames.time(in: stage) { table.isVisible = true }
            return Frames.time(in: stage) { change(round) }
        }
    }

    /// The outline has a thousand expanded items, each over 9,999 others. Its items are their own positions.
    private static func layoutsOfTenMillion() -> [TableView<Int>] {
        let columns = (1...5).map { column in
            TableColumn<Int>("Column \(column)", width: .flexible) {
                TextRenderer("\($0 * column)")
            }
        }
        let outline = OutlineDataSource<Int>(
            childCount: { $0.map { $0.isMultiple(of: 10_000) ? 9999 : 0 } ?? itemCount / 10_000 },
            child: { index, parent in parent.map { $0 + 1 + index } ?? index * 10_000 },
            place: {
                $0.isMultiple(of: 10_000) ? (nil, $0 / 10_000) : ($0 - $0 % 10_000, $0 % 10_000 - 1)
            })
        for parent in stride(from: 0, to: itemCount, by: 10_000) { outline.expand(parent) }
        return [
            TableView(source: LazyDataSource(count: itemCount), columns: columns),
            TableView(source: outline, columns: columns),
            TableView(
                source: LazyDataSource(count: itemCount),
                tiles: .making { TileRenderer(title: "\($0)") }, size: Size(width: 110, height: 90)),
        ]
    }
}
