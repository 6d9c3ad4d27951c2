import RowKit
import Translation

extension CellSupply {
    /// For a `PagedDataSource`. A row that is loading gets a placeholder, and one that has failed says why and
    /// tries again when it is clicked.
    public static func paged<Element>(_ renderer: @escaping (Element) -> any RowRenderer)
        -> CellSupply where Item == Paged<Element>
    {
        CellSupply { row in
            switch row.content {
            case .loaded(let element): renderer(element)
            case .loading: PlaceholderRenderer(number: row.position)
            case .failed(let message, let retry): FailureRenderer(message: message, retry: retry)
            }
        }
    }
}

/// A grey bar that stands for a row's content.
private struct PlaceholderRenderer: RowRenderer {
    let number: Int

    var accessibleText: String { tr("Loading…") }

    func height(in context: LayoutContext) -> Double {
        2 * context.typesetter.lineHeight() + 2 * Spacing.vertical
    }

    func draw(in context: DrawingContext) {
        var bar = context.contentFrame.centred(height: 10)
        // Bars of different lengths show that the rows are scrolling.
        bar.width *= [0.7, 0.45, 0.6][number % 3]
        context.canvas.fill(bar, with: context.textColour.opacity(0.1), cornerRadius: 5)
    }
}

/// A row of a page that could not be fetched. It spans all the columns, and a click on it tries again.
struct FailureRenderer: RowRenderer {
    let message: String
    let retry: @MainActor () -> Void
    /// Whether another row in view says it already.
    var isQuiet = false

    var accessibleText: String {
        isQuiet ? tr("Not loaded") : DisplayText.line(message) + ", " + tr("Try Again")
    }
    var keyboardAction: CellAction? { .perform(retry) }

    func height(in context: LayoutContext) -> Double {
        2 * context.typesetter.lineHeight() + 2 * Spacing.vertical
    }
    func idealWidth(in context: LayoutContext) -> Double { 0 }

    func action(at point: Point, in frame: Rect, typesetter: Typesetter) -> CellAction? {
        keyboardAction
    }

    func draw(in context: DrawingContext) {
        guard !isQuiet else { return }
        CellPart.hStack {
            CellPart.text(message, isSecondary: true).expanding()
            CellPart.button(tr("Try Again"), action: retry)
        }.draw(in: context)
    }
}
