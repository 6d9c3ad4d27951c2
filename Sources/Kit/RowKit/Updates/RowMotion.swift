/// How the rows or tiles in view slide from where they were before a change to where they are after it.
package struct RowMotion {
    /// A row, or a tile in it, that is in view at some time during the motion.
    package struct Sprite: Equatable {
        package let row: Int
        package let tile: Int?
        /// How far from its final place it starts, and ends. It ends elsewhere only if that is out of view.
        package let from: Point
        package let to: Point
        /// Whether it has just come, and so fades in.
        package let isNew: Bool

        package func offset(at progress: Double) -> Point {
            Point(x: from.x + (to.x - from.x) * progress, y: from.y + (to.y - from.y) * progress)
        }
    }

    /// The rows and the viewport at one moment.
    struct Layout {
        let map: RowMap
        let viewport: Viewport
    }

    package private(set) var sprites: [Sprite] = []
    /// Where the rows and tiles that went were in the viewport. They fade out there.
    package private(set) var vacated: [Rect] = []

    /// Nil if nothing in view moves, comes or goes, or if nothing in view stays.
    init?(from old: Layout, to new: Layout, changeset: Changeset, newSection: (Int) -> Int?) {
        let inverse = changeset.inverted
        var placed = Set<Layout.Part>()
        for part in old.visibleParts {
            let frame = old.frame(of: part)
            guard let moved = part.moved(by: changeset, sections: newSection), new.shows(moved)
            else {
                vacated.append(frame)
                continue
            }
            placed.insert(moved)
            sprites.append(new.sprite(for: moved, from: frame))
        }
        guard !sprites.isEmpty else { return nil }
        let shift = sprites[sprites.count - 1].from.y
        for part in new.visibleParts where !placed.contains(part) {
            if case .item = part {
                let origin = part.moved(by: inverse) { _ in nil }.flatMap {
                    old.shows($0) ? $0 : nil
                }
                sprites.append(new.sprite(for: part, from: origin.map(old.frame)))
            } else {
                // A header or footer that comes from below moves with the rows above it.
                sprites.append(
                    new.sprite(
                        for: part, from: shift > 0 ? new.frame(of: part).offset(y: shift) : nil))
            }
        }
        guard !vacated.isEmpty || sprites.contains(where: { $0.isNew || $0.from != $0.to }) else {
            return nil
        }
    }
}

extension RowMotion.Layout {
    fileprivate typealias Part = RowMap.Row

    fileprivate var visibleParts: [Part] {
        viewport.visibleRows.flatMap { row -> [Part] in
            map.position(ofRow: row) == nil ? [map[row]] : map.positions(inRow: row).map(Part.item)
        }
    }

    fileprivate func shows(_ part: Part) -> Bool { row(of: part) != nil }

    fileprivate func frame(of part: Part) -> Rect {
        viewport.frame(ofRow: row(of: part) ?? 0, column: tile(of: part))
    }

    fileprivate func sprite(for part: Part, from start: Rect?) -> RowMotion.Sprite {
        let end = frame(of: part)
        // What is far out of view would cross it too fast to be seen.
        func offset(of frame: Rect) -> Point {
            let height = Double(viewport.height)
            return Point(
                x: frame.x - end.x, y: min(max(frame.y, -height - end.height), 2 * height) - end.y)
        }
        return RowMotion.Sprite(
            row: row(of: part) ?? 0, tile: tile(of: part), from: offset(of: start ?? end),
            to: offset(of: end),
            isNew: start == nil)
    }

    private func row(of part: Part) -> Int? {
        switch part {
        case .item(let position): position < map.itemCount ? map.row(ofPosition: position) : nil
        case .header(let section): map.headerRow(ofSection: section)
        case .footer(let section): map.footerRow(ofSection: section)
        }
    }

    private func tile(of part: Part) -> Int? {
        if case .item(let position) = part { map.tile(ofPosition: position) } else { nil }
    }
}

extension RowMap.Row {
    fileprivate func moved(by changeset: Changeset, sections newSection: (Int) -> Int?) -> Self? {
        switch self {
        case .item(let position): changeset.newPosition(of: position).map(Self.item)
        case .header(let section): newSection(section).map(Self.header)
        case .footer(let section): newSection(section).map(Self.footer)
        }
    }
}
