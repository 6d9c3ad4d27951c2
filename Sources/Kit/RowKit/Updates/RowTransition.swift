/// How a table's rows, headers included, relate to the ones it had before.
package struct RowTransition {
    /// Where an old row is now, unless it went.
    package let newRow: (_ oldRow: Int) -> Int?
    /// Whether a row that stayed looks different.
    package let isChanged: (_ newRow: Int) -> Bool
    /// Whether every row is known to be where it was, so that a motion that is under way can go on.
    package var keepsRows: Bool = false
    /// How what is in view gets to its new place, if the change is one to animate.
    package var motion: RowMotion?

    package init(
        newRow: @escaping (Int) -> Int?, isChanged: @escaping (Int) -> Bool = { _ in false }
    ) {
        self.newRow = newRow
        self.isChanged = isChanged
    }

    /// Every row is where it was.
    package static var still: RowTransition {
        var transition = RowTransition(newRow: { $0 })
        transition.keepsRows = true
        return transition
    }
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

    /// `sections` has each old section's new one, and `retitled` those of the new whose title is another.
    init(
        from old: RowMap, to new: RowMap, changeset: Changeset, sections: [Int?], retitled: Set<Int>
    ) {
        let unchangedSections = Set(
            sections.enumerated().compactMap { oldSection, section in
                section.flatMap {
                    new.positions(inSection: $0).count == old.positions(inSection: oldSection).count
                        ? $0 : nil
                }
            }
        ).subtracting(retitled)
        // A row of tiles that stays may hold other items after its first.
        let shiftsTiles = new.isGrid && changeset.movesItems
        func newSection(of section: Int) -> Int? { sections.dropFirst(section).first ?? nil }
        self.init { row in
            switch old[row] {
            case .item(let position):
                changeset.newPosition(of: position).flatMap(new.row(startingAt:))
            case .header(let section): newSection(of: section).flatMap(new.headerRow)
            case .footer(let section): newSection(of: section).flatMap(new.footerRow)
            }
        } isChanged: { row in
            switch new[row] {
            case .item:
                shiftsTiles
                    || new.positions(inRow: row).contains(where: changeset.updatedRanges.contains)
            case .header(let section): !unchangedSections.contains(section)
            case .footer: !changeset.isEmpty
            }
        }
        keepsRows = !changeset.movesItems && old.rowBounds == new.rowBounds
    }

    init(collapsingFrom old: RowMap, to new: RowMap) {
        self.init { row in
            switch old[row] {
            case .item(let position): new.row(ofPosition: position)
            case .header(let section): new.headerRow(ofSection: section)
            case .footer(let section): new.footerRow(ofSection: section)
            }
        } isChanged: { row in
            guard case .header(let section) = new[row] else { return false }
            return old.collapsed.contains(section) != new.collapsed.contains(section)
        }
    }
}
