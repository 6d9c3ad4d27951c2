import Records
import RowKit
import RowKitGtk

/// Shows one record in full, with buttons for the one before and the one after.
@MainActor
final class RecordPane: Coordinator {
    static let linkPolicy = AllowedLinks(schemes: ["http", "https", "mailto"])

    /// The record that is so many places from the one on show, in the order of the rows.
    var neighbour: (Int) -> RecordID? = { _ in nil }
    var onChoose: (RecordID) -> Void = { _ in }
    let detail = DetailController()
    private(set) var isWaiting = false

    private let file: OpenDocument
    private let feedback: Feedback
    private var stepButtons: [Int: Button] = [:]
    private var wanted: RecordID?
    private var shown: (record: RecordID, columns: [Column])?

    init(file: OpenDocument, feedback: Feedback) {
        (self.file, self.feedback) = (file, feedback)
        super.init(root: detail)
        configure(detail)
        detail.emptyMessage = "No Record Selected"
        for (distance, title, icon) in [
            (-1, "Previous Record (Alt+Page Up)", "go-up-symbolic"),
            (1, "Next Record (Alt+Page Down)", "go-down-symbolic"),
        ] {
            let button = Button(title, icon: icon) { [weak self] in self?.step(distance) }
            stepButtons[distance] = button
            detail.toolbar.add(button)
        }
    }

    func show(_ record: RecordID?) {
        wanted = record
        for (distance, button) in stepButtons { button.isEnabled = neighbour(distance) != nil }
        readWantedRecord()
    }

    func step(_ distance: Int) {
        neighbour(distance).map(onChoose)
    }

    override func makeDetail(for presenter: any Presenter) -> DetailController {
        let detail =
            (presenter as? LinkedRecord).map { LinkedRecordController($0, file: file) }
            ?? DetailController(presenter)
        configure(detail)
        return detail
    }

    private func configure(_ detail: DetailController) {
        detail.renderers = .forRecords
        detail.onNavigate = { [weak self] in self?.push($0) }
        detail.table.linkPolicy = Self.linkPolicy
        detail.table.images = file.images
        detail.table.setAccessibleName("Record")
        detail.table.actionsDelegate = RowActionsHandler { item in
            guard !(item.cell.value is PlaceholderValue || item.cell.value is SubtitleValue) else {
                return []
            }
            return [
                RowAction("Copy Value") {
                    let text = item.cell.value(as: PieceValue.self)?.whole ?? item.cell.value.text
                    Clipboard.set(ClipboardText.make(from: text))
                }
            ]
        }
    }

    /// One read at a time: when a slow one ends, only the latest wish is followed.
    private func readWantedRecord() {
        guard !isWaiting, !isDestroyed,
            wanted != shown?.record || file.status.columns != shown?.columns
        else { return }
        guard let record = wanted else { return present(nil, of: nil) }
        let finish: @MainActor (Result<Record, any Error>) -> Void = { [weak self] result in
            guard let self, !isDestroyed else { return }
            isWaiting = false
            do {
                present(
                    RecordPresenter(
                        title: "Row \((record.row + 1).grouped)", record: try result.get(),
                        file: file), of: record)
            } catch {
                present(nil, of: record)
                feedback.report(error, as: "The record cannot be read")
            }
            readWantedRecord()
        }
        let result = BriefWait.run(
            milliseconds: 20,
            { [document = file.document] in
                try document.record(at: record.row)
            }, late: finish)
        if let result { finish(result) } else { isWaiting = true }
    }

    private func present(_ presenter: RecordPresenter?, of record: RecordID?) {
        shown = record.map { ($0, file.status.columns) }
        setRoot(detail)
        detail.presenter = presenter
    }
}
