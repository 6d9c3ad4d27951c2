@testable import RowKit

extension TableModel {
    /// A table with room for ten rows of 20 pixels.
    static func showing(_ source: any TableDataSource<Item>, mode: SelectionMode = .multiple)
        -> TableModel
    {
        let model = TableModel()
        model.measure = RowMeasure(isUniform: true, item: { _ in 20 }, header: { _ in 20 })
        model.setSource(source)
        model.state.selectionMode = mode
        model.state.viewport.width = 300
        model.state.viewport.height = 200
        return model
    }

    var selected: [Item] { Array(selection) }
    var topItem: Item? { state.viewport.row(atY: 0).flatMap(state.rowMap.position).map(item) }
}
