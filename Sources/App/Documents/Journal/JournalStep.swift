import FoundationEssentials
import RowanTables

/// What one write adds to a journal: how an entry differs from the one before. The manual has its layout.
struct JournalStep {
    /// Replaces some runs of a list with others.
    private struct Splice {
        var replaced = 0..<0
        var runs: [Range<Int>] = []

        init(replaced: Range<Int>, runs: [Range<Int>]) {
            self.replaced = replaced
            self.runs = runs
        }

        init(from old: [Range<Int>], to new: [Range<Int>]) {
            guard old != new else { return }
            let start = zip(old, new).prefix(while: ==).count
            let end = zip(old[start...].reversed(), new[start...].reversed()).prefix(while: ==)
                .count
            replaced = start..<old.count - end
            runs = Array(new[start..<new.count - end])
        }

        func apply(to list: inout [Range<Int>]) -> Bool {
            guard replaced.upperBound <= list.count else { return false }
            list.replaceSubrange(replaced, with: runs)
            return true
        }
    }

    /// Empty if it has not changed.
    private let header: Data
    private let rows: Splice
    private let fileRows: Splice
    private var patches: [Int: ValueRuns] = [:]

    init(from old: JournalEntry?, to new: JournalEntry) throws {
        header = old?.header == new.header ? Data() : try JSONEncoder().encode(new.header)
        rows = Splice(from: old?.rows ?? [], to: new.rows)
        fileRows = Splice(from: old?.fileRows ?? [], to: new.fileRows)
        for key in Set(new.cells.keys).union(old?.cells.map(\.key) ?? []) {
            let patch = (new.cells[key] ?? ValueRuns()).changes(
                since: old?.cells[key] ?? ValueRuns())
            if !patch.isEmpty { patches[key] = patch }
        }
    }

    /// Nil if it is damaged.
    init?(_ bytes: ArraySlice<UInt8>) {
        var cursor = Cursor(rest: bytes)
        guard let header = cursor.list(of: UInt8.self), let rows = Self.splice(&cursor),
            let fileRows = Self.splice(&cursor)
        else { return nil }
        self.header = Data(header)
        self.rows = rows
        self.fileRows = fileRows
        var pages: [Int: [Int: ValuePage]] = [:]
        while !cursor.rest.isEmpty {
            guard let key = cursor.number(), let index = cursor.number(), index < 1 << 48,
                let entries = cursor.list(of: UInt64.self), let text = cursor.list(of: UInt8.self),
                let page = ValuePage(entries: entries, text: text), !entries.isEmpty
            else { return nil }
            pages[key, default: [:]][index] = page
        }
        patches = pages.mapValues(ValueRuns.init(pages:))
    }

    /// Makes the entry nil if the step does not fit it.
    func apply(to entry: inout JournalEntry?) {
        if !header.isEmpty {
            guard let new = try? JSONDecoder().decode(JournalEntry.Header.self, from: header) else {
                entry = nil
                return
            }
            entry = entry ?? JournalEntry(new)
            entry?.header = new
        }
        guard var changed = entry.take(), rows.apply(to: &changed.rows),
            fileRows.apply(to: &changed.fileRows)
        else { return }
        for (key, patch) in patches {
            changed.cells[key, default: ValueRuns()].assign(patch)
            if changed.cells[key]?.isEmpty == true { changed.cells[key] = nil }
        }
        entry = changed
    }

    /// Both processors that Rowan runs on put the lowest byte first, as the format does.
    func encode(to output: (UnsafeRawBufferPointer) throws -> Void) throws {
        func put(_ numbers: Int...) throws { try numbers.withUnsafeBytes(output) }
        func put<Element>(list: [Element]) throws {
            try put(list.count)
            try list.withUnsafeBytes(output)
        }
        try put(list: Array(header))
        for splice in [rows, fileRows] {
            try put(splice.replaced.lowerBound, splice.replaced.count)
            try put(list: splice.runs.flatMap { [$0.lowerBound, $0.count] })
        }
        for (key, patch) in patches {
            for (index, page) in patch.pages {
                try put(key, index)
                try put(list: page.entries)
                try put(list: page.text)
            }
        }
    }

    private static func splice(_ cursor: inout Cursor) -> Splice? {
        guard let start = cursor.number(), let count = cursor.number(),
            let numbers = cursor.list(of: Int.self), numbers.count.isMultiple(of: 2)
        else { return nil }
        var runs: [Range<Int>] = []
        for index in stride(from: 0, to: numbers.count, by: 2) {
            let first = numbers[index]
            let length = numbers[index + 1]
            guard Cursor.numbers.contains(first), (1...RecordID.storedLimit).contains(length) else {
                return nil
            }
            runs.append(first..<first + length)
        }
        return Splice(replaced: start..<start + count, runs: runs)
    }
}

private struct Cursor {
    static let numbers = 0..<1 << 60

    var rest: ArraySlice<UInt8>

    mutating func number() -> Int? {
        take(1, of: Int.self)?.first.flatMap { Self.numbers.contains($0) ? $0 : nil }
    }

    mutating func list<Element: FixedWidthInteger>(of type: Element.Type) -> [Element]? {
        number().flatMap { take($0, of: type) }
    }

    private mutating func take<Element: FixedWidthInteger>(_ count: Int, of type: Element.Type)
        -> [Element]?
    {
        let size = count * MemoryLayout<Element>.size
        guard size <= rest.count else { return nil }
        var elements = [Element](repeating: 0, count: count)
        elements.withUnsafeMutableBytes { target in
            rest.prefix(size).withUnsafeBytes { target.copyMemory(from: $0) }
        }
        rest = rest.dropFirst(size)
        return elements
    }
}
