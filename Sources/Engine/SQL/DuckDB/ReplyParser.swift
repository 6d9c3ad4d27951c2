import RowanTables
import Translation

/// Cuts DuckDB's reply into batches. The reply is CSV in which all but nulls are quoted, followed by a mark.
package struct ReplyParser {
    private enum State {
        case cellStart, quoted, afterQuote, inMark, finished
    }

    static let endMark = "end"
    private static let bytesPerBatch = 96 << 10

    private let places: [Int]
    private let blobs: Set<Int>
    private var builder: RecordBatch.Builder
    private var state = State.cellStart
    private var cellIndex = 0
    private var size = 0
    private var mark: [UInt8] = []

    /// The reply's columns go to these rising `places`, or side by side. `blobs` are the indices of those in
    /// hexadecimal.
    package init(firstRow: Int = 0, places: [Int] = [], blobs: Set<Int> = []) {
        self.places = places
        self.blobs = blobs
        builder = RecordBatch.Builder(
            firstRow: firstRow, firstColumn: places.first ?? 0, cellLimit: .max)
    }

    var isFinished: Bool { state == .finished }

    mutating func take(_ bytes: UnsafeBufferPointer<UInt8>, receive: (RecordBatch) throws -> Void)
        throws
    {
        var index = 0
        while index < bytes.count {
            if state == .quoted {
                let start = index
                while index < bytes.count, bytes[index] != .doubleQuote { index &+= 1 }
                builder.append(.init(rebasing: bytes[start..<index]))
                size &+= index &- start
                if index < bytes.count { state = .afterQuote }
            } else if state == .inMark {
                try takeMark(bytes[index])
            } else if bytes[index] == .doubleQuote {
                if state == .afterQuote { builder.append(.init(rebasing: bytes[index...index])) }
                state = .quoted
            } else if bytes[index] == .comma {
                try endCell()
            } else if bytes[index] == .lineFeed {
                try endCell()
                builder.endRecord()
                cellIndex = 0
                if size > Self.bytesPerBatch { try flush(to: receive) }
            } else {
                guard state == .cellStart, cellIndex == 0 else { throw Self.strayOutput }
                state = .inMark
                try takeMark(bytes[index])
                if size > 0 { try flush(to: receive) }
            }
            index &+= 1
        }
    }

    private static var strayOutput: SQLError {
        SQLError(tr("DuckDB wrote something other than rows"))
    }

    private mutating func takeMark(_ byte: UInt8) throws {
        mark.append(byte)
        guard (Self.endMark + "\n").utf8.starts(with: mark) else { throw Self.strayOutput }
        if byte == .lineFeed { state = .finished }
    }

    private mutating func endCell() throws {
        let isBlob = !blobs.isEmpty && blobs.contains(cellIndex)
        try builder.endCell(kind: state == .cellStart ? .null : isBlob ? .blob : .text)
        cellIndex &+= 1
        size &+= 8
        state = .cellStart
        guard cellIndex < places.count else { return }
        for _ in places[cellIndex - 1] + 1..<places[cellIndex] { try builder.endCell() }
    }

    private mutating func flush(to receive: (RecordBatch) throws -> Void) throws {
        try receive(builder.batch)
        builder = RecordBatch.Builder(
            firstRow: builder.batch.rows.upperBound, firstColumn: places.first ?? 0, cellLimit: .max
        )
        size = 0
    }
}
