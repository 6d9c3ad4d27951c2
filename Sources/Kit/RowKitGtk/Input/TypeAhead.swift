import CGtkBridge
import RowKit

/// How typing finds an item to select.
@MainActor
public struct TypeSelect<Item> {
    /// So many items are looked at for one key, at most.
    private static var searchLimit: Int { 100_000 }

    let find: (_ prefix: String, _ start: Int, TableModel<Item>) -> Int?

    /// Selects the next item whose text starts with what is typed, whatever its case and accents. It looks at
    /// up to 100,000 items from the cursor on.
    public static func text(_ text: @escaping (Item) -> String) -> TypeSelect {
        TypeSelect { prefix, start, model in
            let count = model.state.rowMap.itemCount
            let wanted = folded(prefix)
            return (0..<min(count, searchLimit)).lazy.map { (start + $0) % count }.first {
                folded(text(model.item(at: $0)).unicodeScalars.prefix(4 * wanted.count)).starts(
                    with: wanted)
            }
        }
    }

    /// Selects the item that a closure finds, for a source that has an index of its own.
    public static func finding(_ find: @escaping (_ typed: String) -> Item?) -> TypeSelect {
        TypeSelect { prefix, _, model in find(prefix).flatMap(model.position) }
    }

    private static func folded(_ text: String) -> [Unicode.Scalar] {
        folded(text.unicodeScalars[...])
    }

    private static func folded(_ scalars: Substring.UnicodeScalarView) -> [Unicode.Scalar] {
        guard let decomposed = g_utf8_normalize(String(scalars).lowercased(), -1, G_NORMALIZE_NFD)
        else { return [] }
        defer { g_free(decomposed) }
        return String(cString: decomposed).unicodeScalars.filter {
            $0.properties.generalCategory != .nonspacingMark
        }
    }
}

/// Collects the letters that are typed in quick succession, and selects the item that they lead to.
@MainActor
final class TypeAhead {
    private static let pause = Duration.seconds(1)

    private let scene: TableScene
    private var typed = ""
    private var typedAt = ContinuousClock.now

    init(scene: TableScene) { self.scene = scene }

    func reset() { typed = "" }

    /// Returns whether the key was used.
    func handle(_ press: KeyPress) -> Bool {
        guard let cells = scene.cells, cells.selectsByTyping else { return false }
        let isModifier =
            (GDK_KEY_Shift_L...GDK_KEY_Hyper_R).contains(press.key)
            || press.key == GDK_KEY_ISO_Level3_Shift
        if typedAt.duration(to: .now) > Self.pause
            || press.character == nil && !isModifier && !press.typesText
        {
            reset()
        }
        // By themselves, these two are commands.
        guard let character = press.character,
            !typed.isEmpty || character != " " && character != "*"
        else { return false }
        typed.append(character)
        typedAt = .now
        let cursor = scene.state.cursorPosition
        let next = cursor.map { $0 + 1 } ?? 0
        var found = cells.position(startingWith: typed, from: typed.count == 1 ? next : cursor ?? 0)
        // One letter over and over goes through the items that start with it.
        if found == nil, typed.count > 1, Set(typed).count == 1 {
            found = cells.position(startingWith: String(character), from: next)
        }
        guard let item = found.flatMap({ scene.editing?.track($0) }) else { return true }
        item.position.map { scene.state.reveal(position: $0, column: scene.state.cursorColumn) }
        item.position.map { scene.state.moveCursor(toPosition: $0) }
        return true
    }
}
