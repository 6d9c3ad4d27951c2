/// A field as bytes, which takes no string to make.
package struct RawField: Equatable {
    package let text: ArraySlice<UInt8>
    package let kind: Field.Kind

    package init(_ text: ArraySlice<UInt8>, kind: Field.Kind = .text) {
        self.text = text
        self.kind = kind
    }

    package init(_ field: Field) {
        self.init(ArraySlice(field.text.utf8), kind: field.kind)
    }

    package var field: Field { Field(String(decoding: text, as: UTF8.self), kind: kind) }

    package static func == (left: RawField, right: RawField) -> Bool {
        left.kind == right.kind && left.text.count == right.text.count
            && left.text.withUnsafeBufferPointer { mine in
                right.text.withUnsafeBufferPointer { mine.compare($0) == 0 }
            }
    }
}

/// The edited cells among some consecutive records of a column, in eight bytes a run and their text.
///
/// Neighbours with one value are always one run, so pages with the same cells are equal. The journal stores
/// pages as they are, so a change to their layout needs a new version of it.
package struct ValuePage: Equatable, Sendable {
    package static let size: Int = 1 << 12
    private static let asStored: UInt64 = 3

    /// From the lowest bit: the run's first place and its last, in 12 bits each; its kind, in 2; and
    /// where its text ends.
    package private(set) var entries: [UInt64] = []
    package private(set) var text: [UInt8] = []

    init() {}

    /// Nil unless they make a page.
    package init?(entries: [UInt64], text: [UInt8]) {
        self.entries = entries
        self.text = text
        var reached = (place: 0, text: 0)
        for entry in entries {
            let first = Int(entry & 0xFFF)
            let last = Int(entry >> 12 & 0xFFF)
            let end = Int(entry >> 26)
            guard reached.place <= first, first <= last, reached.text <= end else { return nil }
            reached = (last + 1, end)
        }
        guard reached.text == text.count else { return nil }
    }

    var isEmpty: Bool { entries.isEmpty }
    var byteCount: Int { 8 * entries.count + text.count }

    func places(ofRun run: Int) -> Range<Int> {
        Int(entries[run] & 0xFFF)..<Int(entries[run] >> 12 & 0xFFF) + 1
    }

    func value(ofRun run: Int) -> RawField? {
        Field.Kind(rawValue: UInt8(entries[run] >> 24 & 3)).map {
            RawField(text[textRange(ofRun: run)], kind: $0)
        }
    }

    func firstRun(endingAfter place: Int) -> Int {
        (0..<entries.count + 1).lastValue { places(ofRun: $0 - 1).upperBound <= place }
    }

    /// Covers all of `range`, with nil where there is no run.
    func forEach(in range: Range<Int>, _ visit: (Range<Int>, RawField?) throws -> Void) rethrows {
        var next = range.lowerBound
        for run in firstRun(endingAfter: next)..<entries.count {
            let shared = places(ofRun: run).clamped(to: range)
            guard !shared.isEmpty else { break }
            if next < shared.lowerBound { try visit(next..<shared.lowerBound, nil) }
            try visit(shared, value(ofRun: run))
            next = shared.upperBound
        }
        if next < range.upperBound { try visit(next..<range.upperBound, nil) }
    }

    /// The places come after all that the page has.
    mutating func append(_ places: Range<Int>, _ value: RawField?) {
        guard let value else { return append(places, kind: nil, .init(start: nil, count: 0)) }
        value.text.withUnsafeBufferPointer { append(places, kind: value.kind, $0) }
    }

    mutating func append(
        _ places: Range<Int>, kind: Field.Kind?, _ bytes: UnsafeBufferPointer<UInt8>
    ) {
        let kind = kind.map { UInt64($0.rawValue) } ?? Self.asStored
        if let last = entries.indices.last, entries[last] >> 24 & 3 == kind,
            self.places(ofRun: last).upperBound == places.lowerBound,
            case let range = textRange(ofRun: last), range.count == bytes.count,
            bytes.last == text.last || bytes.isEmpty,
            text.withUnsafeBufferPointer({ bytes.compare(.init(rebasing: $0[range])) == 0 })
        {
            entries[last] += UInt64(places.count) << 12
            return
        }
        text.append(contentsOf: bytes)
        entries.append(
            UInt64(places.lowerBound | (places.upperBound - 1) << 12 | text.count << 26)
                | kind << 24)
    }

    /// Empties the page and keeps its room. What it returns has no room to spare.
    mutating func takeAll() -> ValuePage {
        var taken = ValuePage()
        taken.entries = entries.withUnsafeBufferPointer(Array.init)
        taken.text = text.withUnsafeBufferPointer(Array.init)
        entries.removeAll(keepingCapacity: true)
        text.removeAll(keepingCapacity: true)
        return taken
    }

    /// Adds the text of the runs in a range to `spread`, whose first place is `offset` in this page.
    func spread(_ range: Range<Int>, from offset: Int, into spread: inout ValueRuns.Spread) {
        let runs = (firstRun(endingAfter: range.lowerBound)..<entries.count).prefix {
            places(ofRun: $0).lowerBound < range.upperBound
        }
        guard let first = runs.first, let last = runs.last else { return }
        let bytes = textRange(ofRun: first).lowerBound..<textRange(ofRun: last).upperBound
        let shift = spread.text.count - bytes.lowerBound
        spread.text += text[bytes]
        for run in runs {
            let span = textRange(ofRun: run).shifted(by: shift)
            for place in places(ofRun: run).clamped(to: range) {
                spread.spans[place - offset] = span
            }
        }
    }

    /// Gives back the room that was taken for growing.
    mutating func trim() {
        if text.capacity > text.count + 64 { text = text.withUnsafeBufferPointer(Array.init) }
        if entries.capacity > entries.count + 8 {
            entries = entries.withUnsafeBufferPointer(Array.init)
        }
    }

    /// The page with `patch` laid over it, and the patch that would undo that.
    func assigning(_ patch: ValuePage) -> (result: ValuePage, displaced: ValuePage) {
        var result = ValuePage()
        var displaced = ValuePage()
        if isEmpty, !patch.entries.contains(where: { $0 >> 24 & 3 == Self.asStored }) {
            var covered = 0..<0
            for run in patch.entries.indices {
                let places = patch.places(ofRun: run)
                if places.lowerBound == covered.upperBound {
                    covered = covered.lowerBound..<places.upperBound
                } else {
                    if !covered.isEmpty { displaced.append(covered, nil) }
                    covered = places
                }
            }
            if !covered.isEmpty { displaced.append(covered, nil) }
            displaced.trim()
            return (patch, displaced)
        }
        func keep(_ places: Range<Int>, _ value: RawField?) {
            if value != nil { result.append(places, value) }
        }
        var next = 0
        for run in patch.entries.indices {
            let places = patch.places(ofRun: run)
            if next < places.lowerBound { forEach(in: next..<places.lowerBound, keep) }
            forEach(in: places) { displaced.append($0, $1) }
            keep(places, patch.value(ofRun: run))
            next = places.upperBound
        }
        forEach(in: next..<Self.size, keep)
        result.trim()
        displaced.trim()
        return (result, displaced)
    }

    /// A quick way to join two halves of a page. Nil unless all of `next` comes after this one's last run, and
    /// has only values.
    func followed(by next: ValuePage) -> ValuePage? {
        guard let last = entries.indices.last, !next.isEmpty,
            places(ofRun: last).upperBound <= next.places(ofRun: 0).lowerBound,
            !next.entries.contains(where: { $0 >> 24 & 3 == Self.asStored })
        else { return nil }
        var joined = self
        joined.append(next.places(ofRun: 0), next.value(ofRun: 0))
        let skipped = next.textRange(ofRun: 0).upperBound
        let shift = UInt64(truncatingIfNeeded: (joined.text.count - skipped) << 26)
        joined.entries += next.entries.dropFirst().lazy.map { $0 &+ shift }
        joined.text += next.text[skipped...]
        joined.trim()
        return joined
    }

    /// The patch that makes this page of `old`.
    func changes(since old: ValuePage) -> ValuePage {
        guard !old.isEmpty else { return self }
        var patch = ValuePage()
        guard self != old else { return patch }
        forEach(in: 0..<Self.size) { places, value in
            old.forEach(in: places) { if $1 != value { patch.append($0, value) } }
        }
        return patch
    }

    private func textRange(ofRun run: Int) -> Range<Int> {
        (run == 0 ? 0 : Int(entries[run - 1] >> 26))..<Int(entries[run] >> 26)
    }
}
