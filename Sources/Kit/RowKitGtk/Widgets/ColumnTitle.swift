import RowKit

/// Measures and draws the title of one column.
@MainActor
struct ColumnTitle {
    static let font = Font(scale: 0.94, isBold: true)
    static let menuButtonWidth = 26.0
    private static let detailFont = Font(scale: 0.82)
    /// A longer title is put on two lines rather than given a column of its whole width.
    private static let comfortableWidth = 150.0
    private static let maximumLineCount = 3

    private let heading: ColumnHeading
    private let mark: String
    private let typesetter: Typesetter

    init(ofColumn column: Int, in scene: TableScene) {
        heading = scene.headings[column]
        typesetter = scene.typesetter
        mark =
            scene.sortMarks.firstIndex { $0.column == column }.map {
                (scene.sortMarks[$0].isDescending ? " ▼" : " ▲")
                    + (scene.sortMarks.count > 1 ? String($0 + 1) : "")
            } ?? ""
    }

    static func height(lineCount: Int, hasDetail: Bool, typesetter: Typesetter) -> Double {
        Double(lineCount) * typesetter.lineHeight(of: font)
            + (hasDetail ? typesetter.lineHeight(of: detailFont) : 0) + 2 * Spacing.vertical + 2
    }

    var hasMenuButton: Bool { heading.detail != nil }

    /// The width that shows the title on one line.
    var fullWidth: Double { width(forTitleOf: titleWidth) }

    var idealWidth: Double {
        guard hasMenuButton, titleWidth > Self.comfortableWidth else { return fullWidth }
        return width(forTitleOf: min(titleWidth, max(titleWidth * 0.62, Self.comfortableWidth)))
    }

    func lineCount(inWidth width: Double) -> Int {
        let room = width - 2 * Spacing.horizontal
        guard hasMenuButton, titleWidth > room else { return 1 }
        let height = typesetter.height(of: text, font: Self.font, width: max(room, 1))
        return min(
            Int((height / typesetter.lineHeight(of: Self.font)).rounded()), Self.maximumLineCount)
    }

    func draw(in frame: Rect, on canvas: Canvas, theme: Theme) {
        var content = frame.inset(x: Spacing.horizontal)
        let colour = theme.text.opacity(0.85)
        guard let detail = heading.detail else {
            canvas.draw(mark, in: content.takeRight(markWidth), colour: theme.text, font: .caption)
            canvas.draw(
                text, in: content, colour: colour, font: Self.font, alignment: heading.alignment)
            return
        }
        content = content.inset(y: Spacing.vertical)
        var title = content.takeTop(content.height - typesetter.lineHeight(of: Self.detailFont) - 1)
        let lineCount = lineCount(inWidth: frame.width)
        _ = title.takeTop(title.height - Double(lineCount) * typesetter.lineHeight(of: Self.font))
        if lineCount == 1 {
            canvas.draw(text, in: title, colour: colour, font: Self.font)
        } else {
            canvas.clip(to: title) {
                canvas.drawWrapped(text, in: title, colour: colour, font: Self.font)
            }
        }
        canvas.drawChevron(
            at: content.takeRight(12, gap: 4).centre, pointsDown: true,
            colour: theme.secondaryText(for: RowState()))
        canvas.draw(mark, in: content.takeRight(markWidth), colour: theme.text, font: .caption)
        canvas.draw(
            detail, in: content, colour: theme.secondaryText(for: RowState()), font: Self.detailFont
        )
    }

    private var text: String { DisplayText.line(heading.title) }
    private var titleWidth: Double { typesetter.width(of: heading.title, font: Self.font) }
    private var markWidth: Double { typesetter.width(of: mark, font: .caption) }

    private func width(forTitleOf title: Double) -> Double {
        let content = heading.detail.map {
            max(title, typesetter.width(of: $0, font: Self.detailFont) + markWidth + 17)
        }
        return (content ?? title + markWidth) + 2 * Spacing.horizontal
    }
}
