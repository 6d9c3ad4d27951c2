import RowKitGtk
import Translation

/// A heading with a choice of column.
@MainActor
enum ColumnChoice {
    static func make(
        _ heading: String, browser: RecordBrowser, chosen: Int, onChoose: @escaping (Int) -> Void
    ) -> Widget {
        let (label, choice, columns) = (
            Label(heading), DropDown(name: tr("Column")), browser.listedColumns(around: chosen)
        )
        label.applyStyle("label { font-weight: bold; }")
        choice.show(columns.map(\.title), chosen: columns.firstIndex { $0.number == chosen }) {
            onChoose(columns[$0].number)
        }
        let row = Box(.horizontal, spacing: 12, [label])
        row.add(choice, expands: true)
        return row
    }
}
