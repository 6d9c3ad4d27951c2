import RowanPlans
import RowanTables
import Translation

/// The controls that change a pivot. Each change shows at once.
extension PivotModel {
    package var lines: [FormLine] {
        guard let table = source?.session?.table, let view else { return [] }
        let pivot = view.pivot
        let across = FormLine(
            tr("Columns across"),
            FormControl.key(tr("Across"), of: table, chosen: pivot.across, none: tr("None")) {
                [weak self] key in
                self?.change { view in
                    view.pivot.across = key
                    // A count is there from the start, so another total is the one that is meant.
                    if key != nil, pivot.across == nil {
                        view.pivot.totals =
                            pivot.totals.filter { $0 != .count }.nonEmpty ?? [.count]
                    }
                }
            })
        let outline = FormControl.checkBox(
            name: tr("Outline with subtotals"), isOn: view.showsOutline
        ) { [weak self] isOn in
            self?.change { $0.showsOutline = isOn }
        }
        return keyLines(of: pivot, in: table) + [across] + totalLines(of: pivot, in: table)
            + topLines(of: pivot)
            + (pivot.keys.count > 1 ? [FormLine("", [outline])] : [])
    }

    /// Which rows are totalled.
    package var scope: String {
        guard let source, let session = source.session else { return "" }
        let name = source.subject.title ?? session.openTable.name ?? source.file?.title ?? ""
        return conditions.isEmpty
            ? tr("All rows of “%s”", name)
            : tr("The rows of “%s” that are shown: %s", name, conditions.joined(separator: "; "))
    }

    var conditions: [String] {
        source?.session.map { $0.state.query.conditionTexts(in: $0.table) } ?? []
    }

    /// The last line adds a key.
    private func keyLines(of pivot: Pivot, in table: any Table) -> [FormLine] {
        (0...pivot.keys.count).map { index in
            let key = pivot.keys.dropFirst(index).first
            let controls = FormControl.key(
                tr("Key %s", index + 1), of: table, chosen: key,
                none: key == nil ? tr("Add a Key…") : tr("Remove This Key")
            ) { [weak self] new in
                self?.change { $0.pivot.keys = pivot.keys.replacing(at: index, with: new) }
            }
            return FormLine(index == 0 ? tr("Rows by") : "", controls)
        }
    }

    private func totalLines(of pivot: Pivot, in table: any Table) -> [FormLine] {
        let lines = pivot.totals.enumerated().flatMap { index, total in
            let set: @MainActor (Total?) -> Void = { [weak self] new in
                self?.change { $0.pivot.totals = pivot.totals.replacing(at: index, with: new) }
            }
            let function = FormControl.function(chosen: total.function) { function in
                set(
                    function == .count
                        ? Total(.count, show: total.show)
                        : Total(
                            function,
                            of: total.column ?? table.amountColumn ?? table.columnIDs.first,
                            show: total.show))
            }
            let column = FormControl.column(
                tr("Total %s", index + 1), of: table, chosen: total.column,
                none: total.function == .count ? tr("Rows") : nil
            ) { column in
                // Whoever turns a count of rows to a column of numbers wants their sum.
                set(
                    Total(
                        total.column == nil && column.flatMap(table.column)?.addsUp == true
                            ? .sum : total.function, of: column, show: total.show))
            }
            let shows: [(String, Total.Show?)] = [
                (tr("as it is"), nil), (tr("as a share of the total"), .share),
                (tr("as the change from the row above"), .change),
                (tr("as a running total"), .running),
            ]
            let show = FormControl.choice(
                tr("Show %s", index + 1), among: shows, chosen: total.show
            ) { set(Total(total.function, of: total.column, show: $0)) }
            return [
                FormLine(
                    index == 0 ? tr("Totals") : "",
                    [
                        function, column,
                        pivot.totals.count > 1 ? .button(name: "✕") { set(nil) } : nil,
                    ]), FormLine("", [show]),
            ]
        }

        let add = FormControl.column(
            tr("Add a Total"), of: table, chosen: nil, none: tr("Add a Total…")
        ) { [weak self] column in
            guard let column else { return }
            self?.change {
                $0.pivot.totals.append(
                    Total(
                        table.column(column)?.addsUp == true ? .sum : .distinct, of: column))
            }
        }
        return lines + [FormLine("", [add])]
    }

    private func topLines(of pivot: Pivot) -> [FormLine] {
        let counts = Set([1, 3, 5, 10, 20, 50, 100] + [pivot.top].compactMap { $0 }).sorted()
        let options: [(String, Int?)] =
            [(tr("All rows"), nil)]
            + counts.map {
                (
                    pivot.keys.count > 1
                        ? tr("The top %s of each group", $0.grouped) : tr("The top %s", $0.grouped),
                    $0
                )
            }
        let top = FormControl.choice(tr("Top"), among: options, chosen: pivot.top) {
            [weak self] count in self?.change { $0.pivot.top = count }
        }
        return pivot.keys.isEmpty ? [] : [FormLine(tr("Keep"), [top])]
    }
}

extension Array {
    /// Nil removes the element, and the end index adds one.
    fileprivate func replacing(at index: Int, with element: Element?) -> [Element] {
        prefix(index) + (element.map { [$0] } ?? []) + dropFirst(index + 1)
    }
}
