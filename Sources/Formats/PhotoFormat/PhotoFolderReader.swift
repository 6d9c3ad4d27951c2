import RowanEdits
import RowanFiles
import RowanFormatKit
import RowanSupport
import RowanTables
import Synchronization
import Translation

/// Reads a folder as a table with a row for each photo. A photo is opened only when its row is read.
final class PhotoFolderReader: RecordWriter, RecordListing {

    private static let columns: KeyValuePairs<String, ColumnType> = [
        "picture": .image, "name": .text, "date taken": .datetime, "camera": .text,
        "size": .integer, "rating": .rating,
    ]
    private static let photosPerBatch = 4
    private static let ratingColumn = 5

    let summary = FormatSummary(identifier: "photos", title: tr("Folder of photos"))
    /// Each row costs opening a file, and the types are declared.
    let sampleLimit: Int? = 100
    let tracker = LoadTracker()
    let listing: Fingerprint
    private let folder: FileLocation
    private let names: [FileLocation]
    private let namesakes: Namesakes
    private let known = Mutex<[Int: PhotoFacts]>([:])
    private let saver = RatingSaver()

    init(_ folder: FileLocation) throws {
        self.folder = folder
        // Journals number the photos in this order, so it must stay what it was in their first version.
        let collator = Collator(locale: nil)
        let all = try folder.names()
        namesakes = Namesakes(among: all)
        let found = all.compactMap { name -> (name: FileLocation, key: [UInt8])? in
            let text = name.description
            guard !text.hasPrefix("."), PictureFormat.hasEnding(text) else { return nil }
            return (name, text.withBytes(collator.key))
        }

        names = found.sorted { $0.key.lexicographicallyPrecedes($1.key) }.map(\.name)
        // A fingerprint looks at only parts of a long text, so it is taken of a hash of all the names.
        let hash = names.flatMap { $0.description.utf8 + [0] }.fnvHash
        let digest = Array("\(names.count) \(hash)".utf8)
        listing = try Fingerprint(of: MemorySource(bytes: digest), size: digest.count)
    }

    var abilities: EditAbilities {
        let reason = tr("Of a photo, only the rating can be changed")
        let locked = Dictionary(
            uniqueKeysWithValues: (0..<Self.ratingColumn).map { (ColumnID(place: $0), reason) })
        return EditAbilities(lockedColumns: locked)
            .refusing(
                [.addRows, .moveRows, .addColumns, .changeColumns, .nameColumns], because: reason)
    }

    func save(_ job: SaveJob) throws -> SaveReceipt {
        try saver.save(
            job, column: ColumnID(place: Self.ratingColumn),
            photos: names.map(folder.appending(name:)), in: folder)
    }

    func start() throws {
        tracker.post { status in
            status.rowCount = names.count
            status.columns = Self.columns.map { Column(name: $0, declaredType: $1) }
        }
        try tracker.complete()
    }

    func read(_ rows: Range<Int>, columns: ColumnSet) throws -> RecordBatch {
        let first = rows.lowerBound - rows.lowerBound % Self.photosPerBatch
        var builder = RecordBatch.Builder(firstRow: first, cellLimit: columns.cellLimit)
        for row in first..<min(first + Self.photosPerBatch, names.count) {
            let facts =
                known.withLock { $0[row] }
                ?? PhotoFacts(
                    of: folder.appending(name: names[row]), hasRawTwin: namesakes.hasRaw(names[row])
                )
            known.withLock { $0[row] = facts }
            let name = names[row].description
            for text in [name, name, facts.dateTaken, facts.camera, facts.byteCount, facts.rating] {
                try builder.addCell(text)
            }
            builder.endRecord()
        }
        return builder.batch
    }
}
