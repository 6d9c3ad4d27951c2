import Documents
import RowanCompare
import RowanSteps
import RowanSupport
import RowanTables
import Translation

/// Going from change to change, and taking changes into either table.
extension ComparisonModel {
    /// The titles of the tables that can take changes, by their side: 0 for the old, and 1 for the new.
    package var targets: [(side: Int, title: String)] {
        sides.indices.compactMap { index in
            sides[index].flatMap {
                $0.session?.openTable.abilities.allows(.setCells) == true && result != nil
                    ? (index, $0.title) : nil
            }
        }
    }

    /// Puts the cursor on the next changed cell or the next added or removed row, or with -1 the one before.
    package func step(_ direction: Int) {
        guard let session = tab.session, let result else { return }
        let start = session.rows.cursorItem.flatMap(session.shown.position) ?? 0
        let columns = session.layout.shown
        let cursor = session.cursorColumn.flatMap(columns.firstIndex) ?? 0
        stepping = Job(.interactive) { [shown = session.shown] progress -> (RecordID, ColumnID?)? in
            for position in stride(from: start, to: direction > 0 ? shown.count : -1, by: direction)
            where position < shown.count {
                try progress.checkCancellation()
                let record = shown.record(at: position)
                guard case let row = result.rows[record.number], row.kind != .unchanged else {
                    continue
                }
                guard case (let before?, let after?) = try result.comparison.cells(of: row) else {
                    if position == start { continue }
                    return (record, columns.first)
                }
                let changed = Set(result.comparison.changedColumns(from: before, to: after))
                let places = columns.indices.filter { place in
                    columns[place].number > 0
                        && changed.contains(
                            result.comparison.columns.pairs[columns[place].number - 1])
                        && (position != start || (place - cursor) * direction > 0)
                }
                if let place = direction > 0 ? places.first : places.last {
                    return (record, columns[place])
                }
            }
            return nil
        } onEnd: { [weak session] found in
            guard let (record, column) = try? found.get() else {
                session?.remark =
                    direction > 0 ? tr("This is the last change") : tr("This is the first change")
                return
            }
            session?.navigator.go(
                to: EditPlace(
                    records: RangeSet(record), column: column, columns: column.map { [$0] }))
        }
        stepping?.waitBriefly(milliseconds: 30)
    }

    /// Makes the selected rows of one table as the other has them. Where only some changed cells are selected, it is
    /// just those.
    package func takeSelection(intoSide side: Int) {
        guard let session = tab.session, let result else { return }
        let selected = Set(
            (session.mode == .table ? session.selectedColumns ?? [] : []).compactMap(pair))
        let isWhole =
            session.selectedColumns?.contains(ColumnID(place: 0)) != false || session.mode != .table
        take(intoSide: side) {
            [shown = session.shown, positions = session.rows.selection.positions] in
            let rows = shown.numbers(at: positions).ranges.joined().map { result.rows[$0] }.filter {
                $0.kind != .unchanged
            }
            // One cell that has not changed only says which row is meant.
            if rows.count == 1,
                case (let before?, let after?) = try result.comparison.cells(of: rows[0]),
                selected.isDisjoint(with: result.comparison.changedColumns(from: before, to: after))
            {
                return [.row(rows[0])]
            }
            return rows.map { .row($0, columns: isWhole ? nil : selected) }
        }
    }

    /// `changes` are worked out in the background.
    func take(intoSide side: Int, _ changes: @escaping @Sendable () throws -> [Comparison.Change]) {
        guard let comparison = result?.comparison, let target = sides[side],
            let session = target.session
        else { return }
        guard target.ref == compared[side] else { return update() }
        let comparedEdits = session.table.edits
        tab.notices.withdraw(.editing)
        session.openTable.edits.add { history, table, progress in
            guard !table.edits.differs(from: comparedEdits) else {
                throw DataError.refused(tr("The table was edited after it was compared"))
            }
            let command =
                try side == 0
                ? comparison.taking(changes(), into: table, progress: progress)
                : comparison.reversed.taking(
                    changes().map(\.reversed), into: table, progress: progress)
            history.perform(command)
            return EditQueue.Outcome(title: command.isEmpty ? nil : command.title)
        } onEnd: { [weak self, weak session] outcome in
            guard let self, tab.window != nil else { return }
            do {
                guard let title = try outcome.get().title else { return }
                lastTaking = (
                    tr(
                        "%s into “%s”, which is not saved yet", title,
                        target.title.shortened(to: 40)), session
                )
                if !isWaiting { offerToUndoTaking() }
            } catch { tab.notices.report(error, as: .editing, tr("Nothing was changed")) }
        }
    }

    /// Called with each new result.
    func offerToUndoTaking() {
        guard let (message, session) = lastTaking.take() else { return }
        tab.session?.toast.show(message, button: tr("Undo")) { [weak session] in
            session?.editor.undo()
        }
    }
}
