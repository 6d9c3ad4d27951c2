import Glibc
import RowanEdits
import RowanFiles
import RowanFormatKit
import RowanSupport
import RowanTables
import Synchronization
import Translation

/// Reads several files as one table. It opens them in order, and each one's rows come once it is counted.
final class CombinedReader: RecordWriter, RecordListing, FileCombining {
    /// How long `start` goes on opening files. Most folders are done by then, and so have all their columns from the first page on.
    private static let patience = Duration.milliseconds(30)

    let tracker = LoadTracker()
    let knowsTypes = true
    let listing: Fingerprint
    private let memberFiles: [MemberFile]
    private let title: String
    private let options: ReadOptions
    /// How the whole table was spelled last time, which need not be how each file was.
    private let usualSpellings: [TypeChoice]
    private let formats: [Format]

    private let companions: Companions
    private let current: Locked<CombinedTable>
    private let coverage = Mutex<ColumnCoverage?>(nil)
    private let saver = CombinedSaver()

    init(_ files: [MemberFile], title: String, options: ReadOptions, formats: [Format]) throws {
        memberFiles = files
        self.title = title
        self.formats = formats
        var options = options
        // The user's types are for the whole table, and a file may lack their columns.
        usualSpellings = options.usualSpellings
        options.usualSpellings = options.types.filter {
            $0.hasDecimalComma != nil || $0.dateOrder != nil
        }
        options.types = []
        options.opensFirstLongArray = false
        self.options = options
        companions = Companions(files.filter { $0.bytes == nil }.map(\.location))
        current = Locked(try CombinedTable([], aliases: []))
        listing = try Fingerprint(ofFiles: files.map { ($0.path, $0.stamp) })
        Self.allowOpening(fileCount: files.count)
    }

    var summary: FormatSummary {
        var summary = FormatSummary(identifier: "files", title: title)
        let members = current.value.members
        summary.table = options.table
        summary.headerRows = members.isEmpty || members.contains(where: \.hasHeader) ? 1 : 0
        return summary
    }

    var files: [(path: String, rowCount: Int)] {
        current.value.members.map { ($0.file.path, $0.table.rowCount) }
    }
    var partialColumns: [(name: String, fileCount: Int)] { coverage.withLock { $0?.partial ?? [] } }
    var likelyRenames: [ColumnAlias] { coverage.withLock { $0?.renames ?? [] } }
    var declaresTypes: Bool { current.value.hasNulls }

    /// The files that have been opened so far.
    var table: CombinedTable { current.value }

    func start() throws {
        let deadline = ContinuousClock.now + Self.patience
        var members: [Member] = []
        // A large file would hold up the first page, and is left to the background.
        while members.count < memberFiles.count, members.isEmpty || ContinuousClock.now < deadline,
            case let next = memberFiles[members.count],
            next.bytes?.knownSize ?? next.location.status?.st_size ?? 0 < 32 << 20
        {
            members.append(try open(next, like: members.last))
        }
        try post(members)
        guard members.count < memberFiles.count else { return }
        tracker.loadInBackground { [members] in try self.load(after: members) }
    }

    func read(_ rows: Range<Int>, columns: ColumnSet) throws -> RecordBatch {
        try current.value.read(rows, columns: columns)
    }

    var abilities: EditAbilities {
        // A later file may add a column, or show that one is spelled in another way.
        guard tracker.status.phase == .complete else {
            return .readOnly(because: tr("Not all the files have been read"))
        }
        return saver.abilities(of: current.value)
    }

    func save(_ job: SaveJob) throws -> SaveReceipt { try saver.save(job, of: current.value) }

    private func open(_ file: MemberFile, like model: Member?) throws -> Member {
        try Member(
            file, options: options, formats: formats, companions: companions,
            like: model?.columns.isEmpty == true ? nil : model)
    }

    /// Each round opens half as many files as are open already, so that working out the columns anew costs little in all.
    private func load(after first: [Member]) throws {
        var members = first
        while members.count < memberFiles.count {
            let round = memberFiles.indices.dropFirst(members.count).prefix(members.count / 2 + 1)
            let model = members.last
            members += try WorkPool.share(round, among: min(round.count, 4 * WorkPool.coreCount)) {
                indices in
                var opened: [Member] = []
                for index in indices {
                    guard self.tracker.shouldKeepLoading() else { throw DataError.cancelled }
                    opened.append(
                        try self.open(self.memberFiles[index], like: opened.last ?? model))
                }
                return opened
            }.joined()
            try post(members)
        }
    }

    private func post(_ members: [Member]) throws {
        let table = try CombinedTable(
            members, aliases: options.aliases, usualSpellings: usualSpellings)
        let isComplete = members.count == memberFiles.count
        var findings: [Finding] = []
        if isComplete {
            try ColumnCoverage.requireNoStrangers(
                in: table.combined, among: members,
                tableEndings: Set(formats.flatMap(\.fileExtensions)))
            let found = ColumnCoverage(of: table.combined, in: members)
            coverage.withLock { $0 = found }
            findings = found.findings + Self.findings(of: table)
        }
        current.withLock { $0 = table }
        tracker.post { status in
            status.columns = members.isEmpty ? [] : table.combined.columns
            status.rowCount = table.rowCount
            status.readWarnings = findings
            status.phase = .loading(fraction: Double(members.count) / Double(memberFiles.count))
        }
        if isComplete { try tracker.complete() }
    }

    private static func findings(of table: CombinedTable) -> [Finding] {
        let members = table.members
        var notes = members.flatMap { member in
            member.findings.map { (finding: $0, name: member.file.path) }
        }
        // Each file has its own example of the same doubt.
        var firstDoubts: [String: Finding] = [:]
        for doubt in table.combined.doubts {
            let first =
                firstDoubts[doubt.message.filter(\.isLetter)] ?? Finding(doubt.kind, doubt.message)
            firstDoubts[doubt.message.filter(\.isLetter)] = first
            notes.append((first, members[doubt.row ?? 0].file.path))
        }
        if members.contains(where: \.hasHeader) {
            notes += members.filter { !$0.hasHeader && !$0.columns.isEmpty }.map {
                (
                    Finding(.doubt, tr("It has no header, so its columns go by their places")),
                    $0.file.path
                )
            }
        }
        let gathered = Finding.gathered(notes)
        let limit = 20
        return gathered.prefix(limit)
            + (gathered.count > limit
                ? [
                    Finding(
                        .doubt,
                        tr(
                            "There are %s more notes about single files",
                            (gathered.count - limit).grouped))
                ] : [])
    }

    /// Each file stays open, so that its edits can be saved whatever becomes of its path. The usual limit is about a thousand.
    private static func allowOpening(fileCount: Int) {
        var limit = rlimit()
        let resource = __rlimit_resource_t(RLIMIT_NOFILE.rawValue)
        guard fileCount > 100, getrlimit(resource, &limit) == 0 else { return }
        limit.rlim_cur = max(limit.rlim_cur, min(limit.rlim_max, 1 << 18))
        setrlimit(resource, &limit)
    }
}

extension Fingerprint {
    /// It is the same for the same versions of the same files.
    init(ofFiles files: [(path: String, stamp: FileStamp?)]) throws {
        let digest = Array(
            String(
                files.flatMap { "\($0.path)\0\($0.stamp?.text.prefix { $0 != "|" } ?? "")\0".utf8 }
                    .fnvHash
            ).utf8)
        try self.init(of: MemorySource(bytes: digest), size: digest.count)
    }
}
