import RowKit
import RowKitGtk

struct Scene: RowSummary {
    let title: String
    let subtitle: String?
    let make: @MainActor () -> Widget

    @MainActor static let all: [Scene] = [
        Scene(title: "Cast", subtitle: "A source and a renderer of its own") {
            Coordinator(root: CastController())
        },
        Scene(title: "Products", subtitle: "Swapping data sources") {
            Coordinator(root: ProductsController())
        },
        Scene(title: "Shop", subtitle: "Presenters and one detail controller") {
            ShopCoordinator()
        },
        Scene(title: "Photo", subtitle: "An embedded table, and links") {
            Coordinator(root: PhotoScreen())
        },
        Scene(title: "Timestamps", subtitle: "Master, detail and editing") {
            TimestampsCoordinator()
        },
        Scene(title: "Mail", subtitle: "Outline, paging, search and drags") { MailClient() },
        Scene(title: "Stock", subtitle: "Cells, editors and observation") { StockSheet() },
        Scene(title: "Millions", subtitle: "A lazy outline and a grid") {
            Coordinator(root: MillionsController())
        },
        Scene(title: "Garden", subtitle: "Parts, actions, controls and columns") {
            Coordinator(root: GardenScreen())
        },
    ]
}

/// The list of scenes, beside the one that is chosen.
final class Gallery: SplitView {
    private let list = TableView(source: ListDataSource(Scene.all) { $0.title }, rows: .summaries)
    private let stage = Box(.vertical)
    private var scene: Widget?

    init() {
        super.init(start: list, end: stage, sidebar: .start, sidebarWidth: 250)
        list.selectionDelegate = SelectionHandler(
            allows: { !$0.isEmpty }, onChange: { [weak self] in self?.show($0.first) })
    }

    func select(sceneNumber: Int) {
        list.select([Scene.all[min(max(sceneNumber, 1), Scene.all.count) - 1]])
    }

    private func show(_ chosen: Scene?) {
        scene?.destroy()
        scene = chosen?.make()
        if let scene { stage.add(scene, expands: true) }
    }
}
