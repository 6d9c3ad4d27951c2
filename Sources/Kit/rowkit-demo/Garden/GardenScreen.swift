import RowKit
import RowKitGtk

/// Cells made of parts, over an observed model, with actions and the kit's controls.
final class GardenScreen: TableController<Bed> {
    private let garden = Garden()

    init() {
        let source = ObservedDataSource { [garden] in garden.beds }
        source.filter = { [garden] in garden.showsWatered || !$0.isWatered }
        super.init(title: "Garden", table: TableView(source: source, columns: Self.columns))
        table.selectionMode = .multiple
        table.allowsArrangingColumns = true
        table.actionsDelegate = RowActionsHandler(forSelection: { [garden] beds in
            let clear = RowAction("Clear", key: "Delete") {
                garden.beds.removeAll { bed in beds.contains { $0 === bed } }
            }
            return [clear.shownOnHover(icon: "user-trash-symbolic")]
        })
        toolbar.add(Switch("Watered", isOn: true) { [garden] in garden.showsWatered = $0 })
        toolbar.add(
            SegmentedControl(["Left to Right", "Right to Left"]) { [table] in
                table.isRightToLeft = $0 == 1
            })
        toolbar.add(Button("Columns", menu: { [table] in table.columnMenu }))
        toolbar.add(Button("Add…") { [weak self] in self?.askForBed() })
    }

    private static var columns: [TableColumn<Bed>] {
        [
            TableColumn("Bed", width: .flexible) { bed in
                CellPart.hStack(spacing: 12) {
                    CellPart.checkBox("Watered", isOn: bed.isWatered) { bed.isWatered = $0 }
                    CellPart.vStack {
                        CellPart.text(bed.name, font: .bold)
                        CellPart.tags(bed.tags)
                    }
                }
            }.sortable(by: \.name),
            TableColumn("Growth") { CellPart.progress($0.growth) }.sortable(by: \.growth),
            TableColumn("Taste") { bed in CellPart.stars(Double(bed.stars)) { bed.stars = $0 } }
                .sortable(by: \.stars),
            TableColumn("Harvests", width: .fixed(140)) {
                CellPart.barChart($0.harvests, colour: Colour(0x2EC27E))
            },
        ]
    }

    private func askForBed() {
        let name = TextField()
        let isWatered = CheckBox("Watered")
        let dialog = Dialog(
            "New Bed", fields: ["Name": name, "": isWatered], button: "Add", over: self
        ) { [garden, table] in
            let bed = Bed(name.text)
            bed.isWatered = isWatered.isOn
            garden.beds.append(bed)
            table.select([bed])
        }
        dialog.canConfirm = false
        name.onChange = { [weak dialog] in dialog?.canConfirm = !$0.isEmpty }
    }
}
