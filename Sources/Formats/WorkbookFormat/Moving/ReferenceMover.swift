import RowanSupport
import Translation

/// Makes a formula's references follow the cells that edits have moved. One to a deleted cell becomes `#REF!`.
struct ReferenceMover: Sendable {
    /// How a formula came to be in its cell, which says what its relative rows mean.
    enum Filling {
        /// They mean the very cells that they name.
        case none
        /// It is filled down from this row. "The row above" then goes on meaning that, so a running balance survives a new order.
        case down(from: Int)
        /// It is copied into a new row, and they all keep their distances.
        case copy
    }

    /// By sheet.
    let moves: [Int: SheetMove]
    private let sheetIndices: [String: Int]

    init(_ changes: [SheetChange], sheetNames: [String]) {
        moves = Dictionary(changes.filter { !$0.move.isUnchanged }.map { ($0.sheet, $0.move) }) {
            first, _ in first
        }
        sheetIndices = Dictionary(zip(sheetNames.map { $0.lowercased() }, 0...)) { first, _ in first
        }
    }

    /// Whether any cell that has this formula may need another text.
    func mayChange(_ formula: Formula, inSheet sheet: Int) -> Bool {
        moves[sheet]?.isInPlace == false
            || formula.references.contains { reference in
                sheets(of: reference, inSheet: sheet).contains {
                    moves[$0].map {
                        !$0.isInPlace || reference.isRange && reference.rows?.isOwnRow != true
                    } == true
                }
            }
    }

    /// A formula that is in no cell, such as a chart's. With `onlyFixed`, as for a name, relative references stay as they are.
    func text(_ text: String, inSheet sheet: Int?, onlyFixed: Bool = false) throws -> String {
        let corner = CellAddress(row: 0, column: 0)
        let formula = FormulaParser.parse(text.utf8, at: corner)
        var moved = try self.formula(
            formula, inSheet: sheet, from: corner, to: corner, isInCell: false)
        for (index, old) in formula.references.enumerated()
        where onlyFixed && !moved.references[index].isLost {
            if old.rows?.isFixed == false { moved.references[index].rows = old.rows }
            if old.columns?.isFixed == false { moved.references[index].columns = old.columns }
        }
        return moved == formula ? text : moved.text(at: corner)
    }

    /// The formula that was in one cell, as it is to be in another.
    func formula(
        _ formula: Formula, inSheet sheet: Int?, from old: CellAddress, to new: CellAddress,
        filling: Filling = .none, isInCell: Bool = true
    ) throws -> Formula {
        var moved = formula
        for (index, reference) in formula.references.enumerated() {
            let targets = sheets(of: reference, inSheet: sheet)
            let move = targets.count == 1 ? moves[targets.lowerBound] : nil
            var columns = reference.columns?.resolved(from: old.column)
            var isBroken = false
            let isInTable = move.map { columns?.overlaps($0.columns.old) != false } == true
            if let lines = columns, let move, lines.lowerBound >= 0 {
                (columns, isBroken) = move.columns.range(lines, stretches: false)
            }
            let rows = reference.rows.map {
                self.rows(
                    of: $0, by: move?.rows, stretches: reference.isRange && isInTable,
                    from: old.row, to: new.row,
                    filling: filling, isOwnSheet: isInCell && targets.first == sheet)
            }
            guard !isBroken, rows?.isBroken != true,
                targets.count < 2 || !isShifted(reference, from: old, inAnyOf: targets)
            else {
                throw DataError.refused(
                    tr(
                        "The formula =%s reads a range of cells that this would take apart",
                        formula.text(at: old).excerpt))
            }
            let isLost =
                reference.columns != nil && columns == nil || rows != nil && rows?.lines == nil
            moved.references[index].rows =
                isLost
                ? nil
                : rows?.lines.flatMap { reference.rows?.spanning($0, from: old.row, to: new.row) }
            moved.references[index].columns =
                isLost
                ? nil
                : columns.flatMap {
                    reference.columns?.spanning($0, from: old.column, to: new.column)
                }
        }
        return moved
    }

    private func rows(
        of span: Formula.Span, by move: AxisMove?, stretches: Bool, from old: Int, to new: Int,
        filling: Filling, isOwnSheet: Bool
    ) -> (lines: Range<Int>?, isBroken: Bool) {
        /// Nil unless it keeps its distance from the formula.
        func position(of bound: Formula.Bound) -> Int? {
            guard !bound.isFixed else { return nil }
            let position = new + bound.value
            switch filling {
            case .copy: return max(position, 0)
            case _ where !isOwnSheet: return nil
            case _ where bound.value == 0: return position
            case .none: return nil
            case .down(let first):
                guard let move, move.old.contains(old) else { return nil }
                // The first record's formula may read the header.
                let top = move.old.lowerBound - (first + bound.value < move.old.lowerBound ? 1 : 0)
                return (top..<move.old.upperBound).contains(old + bound.value)
                    && (top..<move.new.upperBound).contains(position) ? position : nil
            }
        }
        let lines = span.resolved(from: old)
        let isReversed = span.first.resolved(from: old) > span.last.resolved(from: old)
        let ends =
            isReversed
            ? (position(of: span.last), position(of: span.first))
            : (position(of: span.first), position(of: span.last))
        guard ends != (nil, nil) else {
            return lines.lowerBound < 0
                ? (lines, false) : move?.range(lines, stretches: stretches) ?? (lines, false)
        }
        let first = ends.0 ?? move?.firstPosition(ofRangeFrom: lines.lowerBound) ?? lines.lowerBound
        let last =
            ends.1 ?? move?.lastPosition(ofRangeTo: lines.upperBound - 1) ?? lines.upperBound - 1
        return (min(first, last)..<max(first, last) + 1, false)
    }

    /// A reference through several sheets has one address for them all, and so cannot follow the cells of one.
    private func isShifted(
        _ reference: Formula.Reference, from cell: CellAddress, inAnyOf sheets: Range<Int>
    ) -> Bool {
        let range = CellRange(
            rows: reference.rows?.resolved(from: cell.row) ?? 0..<CellAddress.rowLimit,
            columns: reference.columns?.resolved(from: cell.column) ?? 0..<CellAddress.columnLimit)
        return moves.contains {
            sheets.contains($0) && ($1.range(range) != range || $1.breaks(range))
        }
    }

    private func sheets(of reference: Formula.Reference, inSheet own: Int?) -> Range<Int> {
        guard !reference.isInOtherWorkbook else { return 0..<0 }
        guard !reference.sheets.isEmpty else { return own.map { $0..<$0 + 1 } ?? 0..<0 }
        let indices = reference.sheets.compactMap { sheetIndices[$0] }
        return indices.min().flatMap { first in indices.max().map { first..<$0 + 1 } } ?? 0..<0
    }
}

extension Formula.Span {
    /// The span with other lines, for a formula that goes from one line to another. Each end stays fixed or relative.
    fileprivate func spanning(_ lines: Range<Int>, from old: Int, to new: Int) -> Formula.Span {
        func bound(like model: Formula.Bound, at line: Int) -> Formula.Bound {
            Formula.Bound(value: line - (model.isFixed ? 0 : new), isFixed: model.isFixed)
        }
        let isReversed = first.resolved(from: old) > last.resolved(from: old)
        return Formula.Span(
            first: bound(like: first, at: isReversed ? lines.upperBound - 1 : lines.lowerBound),
            last: bound(like: last, at: isReversed ? lines.lowerBound : lines.upperBound - 1))
    }
}
