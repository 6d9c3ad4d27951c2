import RowKit
import RowKitGtk

/// The rows under the photo. One object is both their source and the provider of their renderers.
final class PhotoDetails: TableDataSource, CellProvider {
    enum Row: Int, CaseIterable {
        case title, rating, place, exposure, album, mirror
    }

    let changes = ChangeNotifier()
    private var photo: Photo {
        didSet { changes.contentDidChange() }
    }

    init(of photo: Photo) {
        self.photo = photo
    }

    func itemCount(inSection section: Int) -> Int { Row.allCases.count }
    func item(at indexPath: IndexPath) -> Row { Row.allCases[indexPath.row] }
    func indexPath(of row: Row) -> IndexPath? { IndexPath(row: row.rawValue) }

    func renderer(for row: Row) -> any RowRenderer {
        switch row {
        case .title: PhotoTitleRenderer(title: photo.title)
        case .rating:
            RatingRenderer(title: "Rating", stars: Double(photo.stars)) { self.photo.stars = $0 }
        case .place: KeyValueRenderer(title: "Place", text: photo.place)
        case .exposure: KeyValueRenderer(title: "Exposure", text: photo.exposure)
        case .album: LinkRenderer(title: "Album", url: photo.album)
        case .mirror: LinkRenderer(title: "Elsewhere", url: photo.mirror)
        }
    }
}
