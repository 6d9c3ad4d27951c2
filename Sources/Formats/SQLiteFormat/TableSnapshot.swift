import RowanFiles
import Synchronization

/// Lets a table be read as it was opened after saves have changed it, so that its rows keep their
/// numbers and any edit can be undone. It holds the pages that were written to, in a temporary file,
/// and the keys that were not there before.
final class TableSnapshot: Sendable {
    struct Row {
        let key: [SQLValue]
        let values: [SQLValue]
    }

    private struct State {
        var file: OpenFile?
        var size = 0
        var pages: [Int: Range<Int>] = [:]
        var newKeys: Set<[SQLValue]> = []
    }

    private let keyLength: Int
    private let columnCount: Int
    private let state = Mutex(State())

    init(keyLength: Int, columnCount: Int) {
        self.keyLength = keyLength
        self.columnCount = columnCount
    }

    var newKeys: Set<[SQLValue]> {
        get { state.withLock { $0.newKeys } }
        set { state.withLock { $0.newKeys = newValue } }
    }

    /// Whether nothing has been saved.
    var isEmpty: Bool { state.withLock { $0.pages.isEmpty && $0.newKeys.isEmpty } }
    var pages: [Int] { state.withLock { Array($0.pages.keys) } }

    func holds(page: Int) -> Bool { state.withLock { $0.pages[page] != nil } }

    func keep(_ rows: [Row], asPage page: Int) throws {
        var data: [UInt8] = []
        for row in rows { for value in row.key + row.values { value.encode(to: &data) } }
        try state.withLock { state in
            let file = try state.file ?? .temporary()
            state.file = file
            // A write that failed may have left a piece behind.
            let start = try file.status().st_size
            try file.append(data)
            state.size = start + data.count
            state.pages[page] = state.pages[page] ?? start..<state.size
        }
    }

    func rows(ofPage page: Int) throws -> [Row]? {
        let (file, range) = state.withLock { ($0.file, $0.pages[page]) }
        guard let file, let range else { return nil }
        var data = try FileSource(file: file, knownSize: range.upperBound).bytes(in: range)[...]
        var rows = [Row]()
        func take(_ count: Int) -> [SQLValue] { (0..<count).map { _ in SQLValue(decoding: &data) } }
        while !data.isEmpty { rows.append(Row(key: take(keyLength), values: take(columnCount))) }
        return rows
    }
}
