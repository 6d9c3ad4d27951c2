import GtkToolkit
import RowKit
import RowKitGtk
import RowanModel

/// The headings, paragraphs and tables of one page of the manual.
@MainActor
final class ManualPageView: Box {
    /// The heading that the last link led to.
    private(set) var target: Widget?
    private let manual: Manual

    init(_ page: ManualPage, manual: Manual) {
        self.manual = manual
        super.init(.vertical, spacing: 10)
        addStyleClass("view")
        applyStyle("box { padding: 18px 28px 28px; }")
        for block in page.blocks {
            let part = widget(for: block)
            if block.anchor != nil, block.anchor == manual.anchor { target = part }
            add(part)
        }
    }

    private func widget(for block: ManualPage.Block) -> Widget {
        switch block {
        case .heading(let level, let spans):
            let heading = label(spans)
            heading.applyStyle(
                "label { font-weight: bold; font-size: \(level == 1 ? 170 : level == 2 ? 130 : 105)%; margin-top: 10px; }"
            )
            return heading
        case .paragraph(let spans):
            return label(spans)
        case .listItem(let spans, let number):
            let bullet = Label(number.map { "\($0)." } ?? "•")
            bullet.align(vertically: .start)
            let item = Box(.horizontal, spacing: 8, [bullet])
            item.add(label(spans), expands: true)
            return item
        case .picture(let path, let description):
            return PictureView(
                .file(manual.file(ofPicture: path)), height: 400, description: description,
                isCropped: false)
        case .code(let text):
            let code = RichLabel([
                RichLabel.Span(text, isBold: false, isItalic: false, isCode: true, link: nil)
            ]) { _ in }
            code.applyStyle(
                "label { background: alpha(currentColor, 0.07); padding: 8px 10px; border-radius: 4px; }"
            )
            return code
        case .table(let rows):
            let grid = Grid(rowSpacing: 0, columnSpacing: 0)
            for (row, cells) in rows.enumerated() {
                for (column, spans) in cells.enumerated() {
                    let cell = label(spans)
                    cell.applyStyle(
                        "label { padding: 5px 14px 5px 0; border-bottom: 1px solid alpha(currentColor, 0.15); font-weight: \(row == 0 ? "bold" : "normal"); }"
                    )
                    grid.add(cell, row: row, columns: column...column)
                }
            }
            return grid
        }
    }

    /// Only a link into the manual is shown as one.
    private func label(_ spans: [ManualPage.Span]) -> RichLabel {
        RichLabel(
            spans.map {
                RichLabel.Span(
                    $0.text, isBold: $0.isBold, isItalic: $0.isItalic, isCode: $0.isCode,
                    link: $0.link.flatMap { manual.has($0) ? $0 : nil })
            }, onLink: manual.open)
    }
}
