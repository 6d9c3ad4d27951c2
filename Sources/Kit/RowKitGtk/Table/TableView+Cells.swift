import RowKit

extension TableView: CellSource {
    var selectsByTyping: Bool { typeSelect != nil }

    func position(startingWith prefix: String, from start: Int) -> Int? {
        typeSelect?.find(prefix, start, model)
    }

    func renderer(position: Int, column: Int) -> any RowRenderer {
        renderer(for: model.item(at: position), at: position, column: column)
    }

    func headerRenderer(section: Int) -> any RowRenderer {
        sectionHeader(
            SectionHeader(
                section: section, title: model.source.title(ofSection: section) ?? "",
                itemCount: state.rowMap.positions(inSection: section).count,
                isCollapsed: state.rowMap.collapsed.contains(section)))
    }

    func footerRenderer(section: Int) -> any RowRenderer {
        sectionFooter(
            SectionFooter(
                section: section, text: model.source.footer(ofSection: section) ?? "",
                itemCount: state.rowMap.positions(inSection: section).count))
    }

    /// Gives the model a way to measure rows with the present columns, widths and font.
    func measureRows() {
        let scene = assembly.scene
        let viewport = state.viewport
        // Past the first few, columns are taken to be no taller.
        let cellContexts =
            (0..<(tileSize == nil ? min(shownColumns.count, measuredColumnCount) : 0)).map {
                LayoutContext(
                    typesetter: scene.typesetter,
                    width: Double(viewport.columns.span(of: $0).count) - controlsWidth(inColumn: $0)
                )
            }
        let rowContext = LayoutContext(typesetter: scene.typesetter, width: Double(viewport.width))

        weak let table = self
        let watcher = scene.watcher
        func tracked(_ height: (TableView) -> Double) -> Int {
            guard let table else { return 1 }
            let asked = watcher.track { height(table) }
            // No view could show a row without end, so that gets one line.
            return Int(
                (asked.isFinite
                    ? asked.asLength
                    : table.assembly.scene.typesetter.lineHeight() + 2 * Spacing.vertical).rounded(
                        .up))
        }
        var measure = RowMeasure<Item>(isUniform: false) { item, position in
            tracked { table in
                cellContexts.enumerated().reduce(1) {
                    max(
                        $0,
                        table.renderer(for: item, at: position, column: $1.offset).height(
                            in: $1.element))
                }
            }
        } header: { section in
            tracked { $0.headerRenderer(section: section).height(in: rowContext) }
        } footer: { section in
            tracked { $0.footerRenderer(section: section).height(in: rowContext) }
        }
        switch tileSize.map({
            RowHeight<Item>.fixed(Int($0.height.asLength + 2 * TableState.tileMargin))
        })
            ?? rowHeight
        {
        case .automatic: measure.estimate = estimatedRowHeight
        case .uniform: measure.isUniform = true
        case .fixed(let height):
            measure.isUniform = true
            measure.estimate = height
        case .byItem(let height):
            measure.estimate = estimatedRowHeight
            measure.item = { item, _ in tracked { _ in Double(height(item)) } }
        }
        measure.estimate = measure.estimate.map { Int(max(Double($0).asLength, 1)) }
        model.measure = measure
    }

    private func renderer(for item: Item, at position: Int, column: Int) -> any RowRenderer {
        guard column < shownColumns.count else { return TextRenderer("") }
        let content = shownColumns[column].renderer(item)
        guard let outline = state.outline, column == state.cursorColumns.lowerBound, tileSize == nil
        else { return content }
        let level = outline.level(at: position)
        return outlineCell(
            OutlineCell(content: content, level: level) { [weak state] in
                state?.setExpanded(!level.isExpanded, at: position)
            })
    }
}
