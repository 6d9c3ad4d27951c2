import RowanSupport
import Translation

/// The pictures, charts, controls and notes that are anchored to cells.
extension PartMover {
    /// One that lies wholly in deleted rows or columns is refused, since it would come to cover another record.
    mutating func moveAnchor(_ anchor: XMLPart.Element, by move: SheetMove) throws {
        let inner = part.elements(in: anchor)
        let keepsSize = ["oneCell", "absolute"].contains(anchor["editAs"])
        for (name, axis) in [("row", move.rows), ("col", move.columns)] {
            let holders = ["from", "to"].compactMap { end in
                inner.first { $0.name == name && $0.parent == end && $0.depth == anchor.depth + 2 }
            }
            let lines = holders.compactMap { Int32($0.text.trimmed).map(Int.init) }
            guard let first = lines.first, let last = lines.last, first >= 0,
                lines.count == holders.count
            else { continue }
            guard !axis.positions(of: first..<max(last, first + 1)).isEmpty else {
                let title = inner.first { $0.name == "cNvPr" }?["name"] ?? ""
                throw DataError.refused(
                    tr(
                        "The drawing “%s” lies in what would be deleted. Move or remove it in a spreadsheet first",
                        title.excerpt))
            }
            for (holder, line) in zip(
                holders, axis.edges(from: first, to: last, keepingSize: keepsSize))
            {
                setText(of: holder, to: String(line))
            }
        }
    }

    /// Excel still draws a note's box and a form's control by a shape in VML. A note's has the row and the column of its cell.
    mutating func moveLegacyShape(_ shape: XMLPart.Element, by move: SheetMove) {
        let inner = part.elements(in: shape)
        let anchor = inner.first { $0.name == "Anchor" }
        var numbers =
            anchor?.text.split(separator: ",").compactMap {
                Int32(String($0).trimmed).map(Int.init)
            } ?? []
        let old = numbers
        for (name, axis, index) in [("Column", move.columns, 0), ("Row", move.rows, 2)] {
            var distance: Int?
            if let holder = inner.first(where: { $0.name == name }),
                let line = Int32(holder.text.trimmed).map(Int.init)
            {
                guard let new = axis.position(of: line) else { return remove(shape) }
                setText(of: holder, to: String(new))
                distance = new - line
            }
            guard numbers.count == 8 else { continue }
            let edges =
                distance.map { distance in
                    [numbers[index], numbers[index + 4]].map { max($0 + distance, 0) }
                }
                ?? axis.edges(from: numbers[index], to: numbers[index + 4], keepingSize: true)
            numbers[index] = edges[0]
            numbers[index + 4] = edges[1]
        }
        if let anchor, numbers != old {
            setText(of: anchor, to: numbers.map(String.init).joined(separator: ", "))
        }
    }
}

extension AxisMove {
    /// The lines in which a drawing now starts and ends. One beside rows that are put in another order stays where it is.
    fileprivate func edges(from first: Int, to last: Int, keepingSize: Bool) -> [Int] {
        guard isRising || last - first < 2 || !old.contains(first) else { return [first, last] }
        let start = nearestPosition(to: first)
        return [
            start,
            keepingSize || !isRising ? start + last - first : max(nearestPosition(to: last), start),
        ]
    }
}
