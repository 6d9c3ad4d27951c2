/// How a table's rows, headers included, relate to the ones it had before.
package struct RowTransition {
    /// Where an old row is now, unless it went.
    package let newRow: (_ oldRow: Int) -> Int?
    /// Whether a row that stayed looks different.
    package let isChanged: (_ newRow: Int) -> Bool

    package init(
        newRow: @escaping (Int) -> Int?, isChanged: @escaping (Int) -> Bool = { _ in false }
    ) {
        self.newRow = newRow
        self.isChanged = isChanged
    }

    /// Every row is where it was.
    package static var still: RowTransition { RowTransition(newRow: { $0 }) }
    /// Nothing is known of the old rows.
    package static var reload: RowTransition { RowTransition(newRow: { _ in nil }) }
}

extension RowTransition {
    /// Also counts as changed those of `oldRows` whose height is no longer the same.
    package func notingHeights(of oldRows: Range<Int>, from old: Axis, to new: Axis)
        -> RowTransition
    {
        let resized = Set(
            oldRows.compactMap { oldRow in
                newRow(oldRow).flatMap {
                    $0 < new.count && new.span(of: $0).count != old.span(of: oldRow).count
                        ? $0 : nil
                }
            })
        return RowTransition(newRow: newRow) { resized.contains($0) || isChanged($0) }
    }

    init(from old: RowMap, to new: RowMap, changeset: Changeset, newSections: [Int?]) {
        let updated = Set(changeset.updated)
        let unchangedSections = Set(
            newSections.enumerated().compactMap { oldSection, section in
                section.flatMap {
                    new.positions(inSection: $0).count == old.positions(inSection: oldSection).count
                        ? $0 : nil
                }
            })
        self.init { row in
            switch old[row] {
            case .item(let position):
                changeset.newPosition(of: position).flatMap(new.row(ofPosition:))
            case .header(let section):
                newSections.indices.contains(section) ? newSections[section].map(new.firstRow) : nil
            }
        } isChanged: { row in
            switch new[row] {
            case .item(let position): updated.contains(position)
            case .header(let section): !unchangedSections.contains(section)
            }
        }
    }

    init(collapsingFrom old: RowMap, to new: RowMap) {
        self.init { row in
            switch old[row] {
            case .item(let position): new.row(ofPosition: position)
            case .header(let section): new.firstRow(ofSection: section)
            }
        } isChanged: { row in
            guard case .header(let section) = new[row] else { return false }
            return old.collapsed.contains(section) != new.collapsed.contains(section)
        }
    }
}
