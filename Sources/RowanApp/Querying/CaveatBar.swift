import Records
import Translation

/// Says which cells the filters, the order or a summary could not take into account, and offers the type
/// that would.
@MainActor
final class CaveatBar {
    let bar = MessageBar()
    /// Called with the options to read the file with, when the user takes the offer.
    var onRetype: (ReadOptions) -> Void = { _ in }
    private let browser: RecordBrowser
    /// What the last caveats were about. Once closed, the bar stays so until that changes.
    private var told: (query: Query, columns: [Int])?

    init(browser: RecordBrowser) {
        self.browser = browser
    }

    func update() {
        guard !browser.queries.isBusy else { return }
        let caveats = browser.shown.caveats
        var query = Query()
        (query.filters, query.sort) = (browser.shown.query.filters, browser.shown.query.sort)
        let isNew = told?.query != query || told?.columns != caveats.map(\.column)
        told = (query, caveats.map(\.column))
        guard let first = caveats.first else {
            bar.isVisible = false
            return
        }
        guard isNew || bar.isVisible else { return }
        bar.show(
            caveats.map { $0.message + "." }.joined(separator: " "), as: .note,
            steps: offer(for: first).map { [$0] } ?? [])
    }

    /// Nil for a column that the file does not have yet.
    func offer(for caveat: Caveat) -> MessageBar.Step? {
        guard caveat.column < browser.file.status.columns.count,
            let choice = TypeChoice(place: caveat.column, text: caveat.suggestedType.rawValue)
        else { return nil }
        let title =
            switch caveat.suggestedType {
            case .text: tr("Compare as Text")
            case .date, .datetime: tr("Read as Dates")
            case .time: tr("Read as Times")
            default: tr("Read as Numbers")
            }
        return MessageBar.Step(title, closes: false) { [weak self] in
            guard let self else { return }
            var options = browser.file.document.options
            options.types.append(choice)
            onRetype(options)
        }
    }
}
