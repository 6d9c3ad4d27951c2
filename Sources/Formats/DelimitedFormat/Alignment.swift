import RowanTables

/// Where the columns are in text that is lined up with spaces, as reports and terminals print it.
struct Alignment: Equatable, Sendable {
    /// Cuts each line wherever it has two spaces or more.
    static let loose = Alignment(gutters: [])

    /// The runs of spaces between the columns, counted in characters.
    let gutters: [Range<Int>]

    /// Each column's part of a line, with the spaces around its text. A line that is not lined up, such as a title, may
    /// have fewer.
    func slots(in line: UnsafeBufferPointer<UInt8>, isUTF8: Bool = true) -> [Range<Int>] {
        let starts =
            isUTF8 && line.contains { $0 >= 0x80 }
            ? line.indices.filter { !UTF8.isContinuation(line[$0]) } : nil
        func offset(_ place: Int) -> Int {
            starts.map { place < $0.count ? $0[place] : line.count } ?? min(place, line.count)
        }
        let spaces = gutters.map { offset($0.lowerBound)..<offset($0.upperBound) }
        func slots(between spaces: [Range<Int>]) -> [Range<Int>] {
            zip([0] + spaces.map(\.upperBound), spaces.map(\.lowerBound) + [line.count]).map {
                $0..<$1
            }
        }
        if !gutters.isEmpty, spaces.allSatisfy({ line[$0].allSatisfy { $0 == .space } }) {
            return slots(between: spaces)
        }

        // A long value has grown into a gutter, or has pushed the rest of its line along.
        let wide = Self.runs(in: line.map { $0 == .space }).filter {
            $0.count > 1 && $0.lowerBound > 0 && $0.upperBound < line.count
        }
        let narrowed = spaces.compactMap { gutter in
            gutter.isEmpty ? gutter : gutter.last { line[$0] == .space }.map { $0..<$0 + 1 }
        }
        return slots(
            between: gutters.isEmpty || wide.count == gutters.count || wide.isEmpty
                || narrowed.count < gutters.count
                ? wide : narrowed)
    }

    /// A batch of whole lines as one of cells.
    func cut(_ lines: RecordBatch, cellLimit: Int) throws -> RecordBatch {
        var builder = RecordBatch.Builder(firstRow: lines.firstRow, cellLimit: cellLimit)
        for row in lines.rows {
            try lines.withBytes(row: row, column: 0) { line in
                for slot in slots(in: line) {
                    builder.append(UnsafeBufferPointer(rebasing: line[slot]).trimmed)
                    try builder.endCell()
                }
            }
            builder.endRecord()
        }
        return builder.batch
    }

    static func runs(in flags: [Bool]) -> [Range<Int>] {
        var runs: [Range<Int>] = []
        for place in flags.indices where flags[place] { runs.extend(with: place..<place + 1) }
        return runs
    }
}
