import RowKit
import Translation

/// Moving and hiding columns. A column's *number* is always its place in `columns`, wherever the user has put it.
extension TableView {
    /// The columns' order, widths and sorting, and which are hidden. Set it to bring back a state that was saved.
    public var columnState: ColumnState {
        get {
            let names = columnNames
            var current = arrangement
            current.order = arrangement.ordered(names).map { names[$0] }
            for number in shownNumbers { current.widths[names[number]] = nil }
            for (number, width) in chosenColumnWidths { current.widths[names[number]] = width }
            current.sort = sortMarks.filter { names.indices.contains($0.column) }.map {
                ColumnState.Sort(column: names[$0.column], isDescending: $0.isDescending)
            }
            return current
        }
        set {
            if newValue.shown(columnNames) != shownNumbers { endEditing() }
            arrangement = newValue
            columnsDidChange()
            let numbers = Dictionary(uniqueKeysWithValues: zip(columnNames, 0...))
            chosenColumnWidths = Dictionary(
                uniqueKeysWithValues: newValue.widths.compactMap { name, width in
                    numbers[name].map { ($0, width) }
                })
            sortMarks = newValue.sort.compactMap { key in
                numbers[key.column].map { SortMark(column: $0, isDescending: key.isDescending) }
            }
        }
    }

    /// The entries that show and hide each column, and one that resets them. The titles' menus have them if the table
    /// ``allowsArrangingColumns``. Put them in a menu of your own as well, so that the keyboard can reach them.
    public var columnMenu: [[RowAction]] {
        let names = columnNames
        let shown = Set(shownNumbers)
        let canHide = shown.count(where: isArrangeable) > 1
        let choices = arrangement.ordered(names).filter(isArrangeable).map { number in
            let isShown = shown.contains(number)
            let title =
                columns[number].title.isEmpty ? tr("Column %s", number + 1) : columns[number].title
            var entry = RowAction(
                DisplayText.line(title),
                isEnabled: !isShown || canHide
            ) { [weak self] in
                self?.arrange { $0.hidden.formSymmetricDifference([names[number]]) }
            }
            entry.isChecked = isShown
            return entry
        }
        return [
            choices,
            [
                RowAction(tr("Reset Columns")) { [weak self] in
                    self?.arrange { $0 = ColumnState(sort: $0.sort) }
                }
            ],
        ]
    }

    /// The numbers of the columns that are shown, from first to last.
    public var shownColumnNumbers: [Int] { shownNumbers }

    var shownNumbers: [Int] { model.columnNumbers ?? Array(columns.indices) }

    /// Where the column with a number is shown. Nil if it is hidden.
    package func place(ofColumn number: Int) -> Int? {
        model.columnNumbers.map { $0.firstIndex(of: number) } ?? number
    }

    /// Nil if the columns are shown as they are given.
    var arrangedNumbers: [Int]? {
        guard tileSize == nil, hasArrangement else {
            return nil
        }
        let numbers = arrangement.shown(columnNames)
        return numbers.elementsEqual(columns.indices) ? nil : numbers
    }

    var hasArrangement: Bool { !arrangement.order.isEmpty || !arrangement.hidden.isEmpty }

    func reportColumnState() { onColumnStateChange?(columnState) }

    /// A name that is taken gets a number.
    private var columnNames: [String] {
        var taken = Set<String>()
        return columns.enumerated().map { number, column in
            var name = column.id.map { "\($0.base)" } ?? column.title
            while !taken.insert(name).inserted { name += " #\(number + 1)" }
            return name
        }
    }

    /// Those that stand for their rows stay where they are.
    private func isArrangeable(_ number: Int) -> Bool { number >= firstCursorColumn ?? 0 }

    private func arrange(_ change: (inout ColumnState) -> Void) {
        guard !isDestroyed else { return }
        var next = columnState
        change(&next)
        columnState = next
        reportColumnState()
    }
}

extension TableView: ColumnArranging {
    func menu(ofColumn column: Int) -> [[RowAction]] {
        let own = columnDelegate?.actions(forColumn: model.number(ofColumn: column)) ?? []
        return own + (allowsArrangingColumns ? columnMenu : [])
    }

    func canMove(column: Int) -> Bool {
        let number = model.number(ofColumn: column)
        return allowsArrangingColumns
            ? isArrangeable(number) : columnDelegate?.canMoveColumn(number) == true
    }

    func move(column: Int, to destination: Int) {
        let moved = model.number(ofColumn: column)
        let displaced = model.number(ofColumn: destination)
        guard allowsArrangingColumns else {
            return columnDelegate?.moveColumn(moved, to: displaced) ?? ()
        }
        let names = columnNames
        arrange { state in
            guard let from = state.order.firstIndex(of: names[moved]),
                let to = state.order.firstIndex(of: names[displaced])
            else { return }
            state.order.insert(state.order.remove(at: from), at: to)
        }
    }
}
