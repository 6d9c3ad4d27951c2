import Records

/// Puts rows on the clipboard, reading them in the background.
@MainActor
final class RowCopier {
    private let document: Document
    private let statusBar: StatusBar
    private let messages: MessageBar
    private var job: Job?

    init(document: Document, statusBar: StatusBar, messages: MessageBar) {
        self.document = document
        self.statusBar = statusBar
        self.messages = messages
    }

    func copy(rows: RangeSet<Int>) {
        guard !rows.isEmpty else { return }
        let count = rows.ranges.reduce(0) { $0 + $1.count }
        job = Job { [document] progress in
            try ClipboardText.make(
                rows: rows.ranges.joined(), count: count, of: document, progress: progress)
        } onProgress: { [weak self] fraction in
            self?.statusBar.showProgress("Copying", fraction: fraction) { self?.end() }
        } onEnd: { [weak self] result in
            self?.end()
            switch result {
            case .success(let text):
                Clipboard.set(text)
                self?.statusBar.position.text = "Copied \(count.counting("row"))"
            case .failure(let error):
                self?.messages.show("Nothing was copied. \(error).", as: .error)
            }
        }
    }

    private func end() {
        job = nil
        statusBar.hideProgress()
    }
}
