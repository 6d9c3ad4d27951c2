import Records
import RowKit
import RowKitGtk

/// Where a foreign key leads, before the record there has been read.
struct LinkedRecord: Presenter {
    let key: ForeignKey
    let origin: Record

    var title: String { key.table }
    var cells: [Cell] { [] }
}

/// Reads the record that a foreign key points to, and shows it.
@MainActor
final class LinkedRecordController: DetailController {
    private let link: LinkedRecord
    private let file: OpenDocument

    init(_ link: LinkedRecord, file: OpenDocument) {
        (self.link, self.file) = (link, file)
        super.init(link)
    }

    override func load() async throws {
        let reading = Task.detached {
            [document = file.document, key = link.key, origin = link.origin] in
            try document.follow(key, from: origin)
        }
        presenter = RecordPresenter(title: link.title, record: try await reading.value, file: file)
    }
}
