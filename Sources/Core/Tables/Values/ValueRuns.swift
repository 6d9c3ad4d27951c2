/// One value for some records that are numbered consecutively. Nil stands for what the file holds.
package struct ValueRun: Equatable, Sendable {
    package let numbers: Range<Int>
    package let field: Field?

    package init(_ numbers: Range<Int>, _ field: Field?) {
        self.numbers = numbers
        self.field = field
    }

    package init(_ record: RecordID, _ field: Field?) {
        self.init(record.number..<record.number + 1, field)
    }
}

/// The edited cells of one column, or a patch to them. Only a patch has runs that are nil.
///
/// Snapshots share the pages that no edit has touched, so changing and comparing them cost as much as the
/// change, however many cells were edited before.
package struct ValueRuns: Equatable, Sendable {
    /// By their first number divided by their size. None is empty.
    package private(set) var pages: [Int: ValuePage]

    package init(pages: [Int: ValuePage] = [:]) {
        self.pages = pages
    }

    /// The runs are sorted and apart.
    package init(_ runs: [ValueRun]) {
        self.init()
        for run in runs { append(run.numbers, run.field.map(RawField.init)) }
    }

    package var isEmpty: Bool { pages.isEmpty }
    package var byteCount: Int { pages.values.reduce(0) { $0 + $1.byteCount } }

    package var cellCount: Int {
        pages.values.reduce(0) { total, page in
            page.entries.indices.reduce(total) { $0 + page.places(ofRun: $1).count }
        }
    }

    /// The records that the runs cover.
    package var numbers: RangeSet<Int> { RangeSet(numbers(fillingPagesWith: .max)) }

    package subscript(record: RecordID) -> Field? { value(of: record)?.field }

    package func value(of record: RecordID) -> RawField? {
        let (index, place) = record.number.quotientAndRemainder(dividingBy: ValuePage.size)
        guard let page = pages[index], case let run = page.firstRun(endingAfter: place),
            run < page.entries.count, page.places(ofRun: run).contains(place)
        else { return nil }
        return page.value(ofRun: run)
    }

    package func touches(_ range: Range<Int>) -> Bool {
        pages(in: range).contains { start, page in
            let run = page.firstRun(endingAfter: range.lowerBound - start)
            return run < page.entries.count
                && start + page.places(ofRun: run).lowerBound < range.upperBound
        }
    }

    /// Covers all of `range`, with nil for the records that have no value.
    package func forEach(in range: Range<Int>, _ visit: (Range<Int>, RawField?) throws -> Void)
        rethrows
    {
        var next = range.lowerBound
        for (start, page) in pages(in: range) {
            if next < start { try visit(next..<start, nil) }
            try page.forEach(in: range.shifted(by: -start).clamped(to: 0..<ValuePage.size)) {
                try visit($0.shifted(by: start), $1)
            }
            next = start + ValuePage.size
        }
        if next < range.upperBound { try visit(next..<range.upperBound, nil) }
    }

    /// The texts of some consecutive records side by side, for a loop over millions.
    package struct Spread {
        package var text: [UInt8] = []
        /// Nil for a record that has no value.
        package var spans: [Range<Int>?]
    }

    /// It is for the edited cells of a column, and not for a patch.
    package func spread(over range: Range<Int>) -> Spread {
        var spread = Spread(spans: Array(repeating: nil, count: range.count))
        for (start, page) in pages(in: range) {
            page.spread(
                range.shifted(by: -start).clamped(to: 0..<ValuePage.size),
                from: range.lowerBound - start, into: &spread)
        }
        return spread
    }

    /// The first few of the records that the runs cover.
    package func firstRecords(_ limit: Int) -> [RecordID] {
        let numbers = pages.sorted { $0.key < $1.key }.lazy.flatMap { index, page in
            page.entries.indices.lazy.flatMap {
                page.places(ofRun: $0).shifted(by: index * ValuePage.size)
            }
        }
        return Array(AnySequence(numbers).prefix(limit)).map(RecordID.init(number:))
    }

    /// The records that the runs cover, and all the others of any page that has at least `runCount` runs.
    package func numbers(fillingPagesWith runCount: Int) -> [Range<Int>] {
        var found: [Range<Int>] = []
        for (index, page) in pages.sorted(by: { $0.key < $1.key }) {
            let places =
                page.entries.count < runCount
                ? page.entries.indices.map(page.places) : [0..<ValuePage.size]
            for range in places { found.extend(with: range.shifted(by: index * ValuePage.size)) }
        }
        return found
    }

    /// The numbers come after all that there are in their pages.
    package mutating func append(_ numbers: Range<Int>, _ value: RawField?) {
        var whole: ValuePage?
        for index in Self.pageIndices(of: numbers) {
            let places = numbers.shifted(by: -index * ValuePage.size).clamped(
                to: 0..<ValuePage.size)
            // The pages that one value fills share its text.
            if let whole, places.count == ValuePage.size {
                pages[index] = whole
                continue
            }
            pages[index, default: ValuePage()].append(places, value)
            if places.count == ValuePage.size { whole = pages[index] }
        }
    }

    /// Returns the patch that would undo it.
    @discardableResult
    package mutating func assign(_ patch: ValueRuns) -> ValueRuns {
        var undo = ValueRuns()
        for (index, page) in patch.pages {
            let (result, displaced) = (pages[index] ?? ValuePage()).assigning(page)
            pages[index] = result.isEmpty ? nil : result
            undo.pages[index] = displaced
        }
        return undo
    }

    /// Like `assign`, for values that need no undoing.
    package mutating func add(_ values: ValueRuns) {
        pages.merge(values.pages) { $0.followed(by: $1) ?? $0.assigning($1).result }
    }

    /// The patch that makes these of `old`.
    package func changes(since old: ValueRuns) -> ValueRuns {
        ValueRuns(pages: Dictionary(uniqueKeysWithValues: changedPages(since: old)))
    }

    /// Whether `holds` is true for any run of records whose values have changed. It stops at the first.
    package func hasChange(since old: ValueRuns, where holds: (Range<Int>) -> Bool) -> Bool {
        changedPages(since: old).contains { index, page in
            page.entries.indices.contains {
                holds(page.places(ofRun: $0).shifted(by: index * ValuePage.size))
            }
        }
    }

    private func changedPages(since old: ValueRuns) -> some Sequence<(Int, ValuePage)> {
        let indices = [pages.keys, old.pages.filter { pages[$0.key] == nil }.keys].joined()
        return indices.lazy.compactMap { index in
            let patch = (pages[index] ?? ValuePage()).changes(
                since: old.pages[index] ?? ValuePage())
            return patch.isEmpty ? nil : (index, patch)
        }
    }

    private func pages(in range: Range<Int>) -> [(start: Int, page: ValuePage)] {
        let wanted = Self.pageIndices(of: range)
        let indices =
            wanted.count <= pages.count
            ? Array(wanted) : pages.keys.filter(wanted.contains).sorted()
        return indices.compactMap { index in pages[index].map { (index * ValuePage.size, $0) } }
    }

    private static func pageIndices(of range: Range<Int>) -> Range<Int> {
        range.isEmpty
            ? 0..<0
            : range.lowerBound / ValuePage.size..<(range.upperBound - 1) / ValuePage.size + 1
    }
}

extension ValueRuns {
    /// Gathers the texts of millions of cells, whose numbers mostly rise.
    package struct Builder: Sendable {
        private var values = ValueRuns()
        private var page = ValuePage()
        private var index = 0
        private var lastPlace = -1

        package init() {}

        package mutating func add(
            _ text: UnsafeBufferPointer<UInt8>, kind: Field.Kind = .text, to record: RecordID
        ) {
            let (next, place) = record.number.quotientAndRemainder(dividingBy: ValuePage.size)
            if next != index || place <= lastPlace {
                closePage()
                index = next
            }
            lastPlace = place
            page.append(place..<place + 1, kind: kind, text)
        }

        package mutating func finish() -> ValueRuns {
            closePage()
            return values
        }

        private mutating func closePage() {
            if !page.isEmpty { values.add(ValueRuns(pages: [index: page.takeAll()])) }
        }
    }
}
