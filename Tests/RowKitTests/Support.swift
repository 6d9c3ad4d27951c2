@testable import RowKit

extension TableModel {
    /// A table with room for ten rows of 20 pixels.
    static func showing(_ source: any TableDataSource<Item>, mode: SelectionMode = .multiple)
        -> TableModel
    {
        let model = TableModel()
        model.measure = RowMeasure(isUniform: true, item: { _, _ in 20 }, header: { _ in 20 })
        model.setSource(source)
        model.state.selectionMode = mode
        model.state.viewport.width = 300
        model.state.viewport.height = 200
        return model
    }

    /// Gap `n` is the line above row `n`.
    func move(row: Int, toGap gap: Int) {
        guard let position = state.rowMap.position(ofRow: row) else { return }
        move(position, toGap: state.rowMap.indexPath(ofGapAbove: gap, tile: nil))
    }

    var selected: [Item] { Array(selection) }
    var topItem: Item? { state.viewport.row(atY: 0).flatMap(state.rowMap.position).map(item) }
}

struct Fruit: Identifiable, Equatable {
    let id: String
    var kind: String
    var isRipe = true

    static let all = [
        Fruit(id: "pear", kind: "pome"), Fruit(id: "lime", kind: "citrus"),
        Fruit(id: "plum", kind: "stone"),
        Fruit(id: "apple", kind: "pome"), Fruit(id: "lemon", kind: "citrus", isRipe: false),
    ]
}

extension SectionedDataSource<Fruit> {
    /// The rows are: citrus, lime, lemon, pome, pear, apple, stone, plum.
    static var byKind: SectionedDataSource { SectionedDataSource(Fruit.all) { $0.kind } }
}
