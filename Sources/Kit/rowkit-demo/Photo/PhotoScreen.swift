import FoundationEssentials
import RowKit
import RowKitGtk

/// A picture, with a table controller embedded under it as a child.
final class PhotoScreen: Screen, TableControllerDelegate, LinkPolicy {
    private let trusted = AllowedLinks(schemes: ["https"], hosts: ["example.org"])
    private let note = Label("Links to example.org may open, and no others.")

    init() {
        super.init(title: "Photo")
        let photo = Photo()
        let details = PhotoDetails(of: photo)
        let child = TableController(
            title: "Details", table: TableView(source: details, rows: .provided(by: details)))
        child.delegate = self
        child.table.selectionMode = .none
        child.table.linkPolicy = self
        child.table.openLink = { [weak self] in self?.note.text = "Allowed: \($0)" }
        note.setMargins(x: 8, y: 8)
        add(PictureView(photo.image, height: 260, description: photo.title))
        add(child, expands: true)
        add(note)
    }

    func tableController(
        _ controller: TableController<PhotoDetails.Row>, didActivate row: PhotoDetails.Row
    ) {
        note.text = "The child controller reports that the \(row) was activated."
    }

    func isAllowed(_ url: URL) -> Bool { trusted.isAllowed(url) }

    func didRefuse(_ url: URL) { note.text = "Refused: \(url)" }
}
