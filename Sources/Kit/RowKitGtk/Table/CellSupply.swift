import RowKit

/// An object that makes the renderers for a table's items.
@MainActor
public protocol CellProvider<Item>: AnyObject {
    associatedtype Item

    /// Makes the renderer of an item.
    func renderer(for item: Item) -> any RowRenderer
}

/// How a table gets a renderer for an item.
@MainActor
public struct CellSupply<Item> {
    let renderer: (Item) -> any RowRenderer

    /// Gets each cell's renderer from a closure.
    public static func making(_ renderer: @escaping (Item) -> any RowRenderer) -> CellSupply {
        CellSupply(renderer: renderer)
    }

    /// By a closure that fills in a copy of `blank`.
    public static func configuring<Renderer: RowRenderer>(
        _ blank: Renderer, _ configure: @escaping (inout Renderer, Item) -> Void
    ) -> CellSupply {
        CellSupply { item in
            var renderer = blank
            configure(&renderer, item)
            return renderer
        }
    }

    /// By a type of renderer that fills itself.
    public static func registered<Renderer: ItemRenderer<Item>>(_ type: Renderer.Type) -> CellSupply
    {
        CellSupply { Renderer(item: $0) }
    }

    /// By an object, which the table keeps alive.
    public static func provided(by provider: any CellProvider<Item>) -> CellSupply {
        CellSupply { provider.renderer(for: $0) }
    }
}

extension CellSupply where Item: RowSummary {
    /// Each item as a picture, a title and a subtitle.
    public static var summaries: CellSupply { CellSupply { SubtitleRenderer(summary: $0) } }
}
