import RowanFormatKit

/// Finds columns that are lined up with spaces, where no delimiter explains a sample.
struct AlignmentDetector {
    private static let mostTitles = 8

    /// The sample's lines, with one element for each character.
    private let lines: [[UInt8]]

    init(_ bytes: [UInt8], isWhole: Bool) {
        let isUTF8 = bytes.withUnsafeBufferPointer { $0.countUTF8(isExcerpt: true).invalid == 0 }

        lines = bytes.split(separator: .lineFeed, maxSplits: 150, omittingEmptySubsequences: false)
            .dropLast(isWhole && bytes.lineEndCount < 150 ? 0 : 1).map {
                $0.filter { $0 != .carriageReturn && !(isUTF8 && UTF8.isContinuation($0)) }
            }
    }

    /// Nil unless it reads the sample better than `dialect`, which is the best with a delimiter.
    func alignment(betterThan dialect: Dialect) -> Alignment? {
        guard let (rows, alignment) = table else { return nil }
        let text = Array(lines[rows].filter { !Self.isRule($0) }.joined(separator: [.lineFeed]))
        let split = SampleRows(text, isWhole: true, dialect: dialect).rows
        guard dialect.isSpaced else {
            return split[0].cells.count == 1 && split[0][0].quoting == .none ? alignment : nil
        }
        guard !split.contains(where: { $0.cells.contains { $0.quoting == .proper } }),
            !split[0].isComment
        else { return nil }
        let isEven = split.allSatisfy { $0.texts.count == split[0].texts.count }
        // Names of two words may happen to be as many as the words in each record.
        let isSame =
            split[0].texts.count == alignment.gutters.count + 1
            || split.dropFirst().allSatisfy { $0.cells.allSatisfy { $0.isData || $0.isBlank } }
        return isEven && isSame && split.count == rows.count ? nil : alignment
    }

    /// The first run of lines that has columns. Titles may come before it, and a few notes directly after.
    private var table: (rows: Range<Int>, alignment: Alignment)? {
        for block in Alignment.runs(in: lines.map { !$0.allSatisfy(\.isBlank) })
        where block.count > 2 {
            let spaced = block.filter {
                lines[$0].drop(while: \.isBlank).firstRange(of: [.space, .space]) != nil
                    || Self.isRule(lines[$0])
            }
            guard let first = spaced.first, let last = spaced.last,
                !lines[block].contains(where: { $0.contains(.tab) })
            else { continue }
            let starts = (max(first - 1, block.lowerBound)..<min(first + Self.mostTitles, last))
                .filter { !Self.isRule(lines[$0]) }
            let found = starts.flatMap { start in
                Set([last + 1, block.upperBound]).sorted().compactMap { end in
                    alignment(of: start..<end).map { (start..<end, $0) }
                }
            }
            if let best = found.max(by: {
                $0.0.count * $0.1.gutters.count < $1.0.count * $1.1.gutters.count
            }), best.0.count * 2 > block.count {
                return best
            }
        }
        return nil
    }

    private func alignment(of range: Range<Int>) -> Alignment? {
        let rows = lines[range].filter { !Self.isRule($0) }
        let rule = lines[range].dropFirst().first.flatMap { Self.isRule($0) ? $0 : nil }
        guard rows.count > (rule == nil ? 2 : 1), let width = rows.map(\.count).max(),
            width < 10_000
        else { return nil }
        func isSpace(_ line: [UInt8], _ place: Int) -> Bool {
            place >= line.count || line[place] == .space
        }
        // Wide characters and long values push the rest of their lines along. Those lines are cut where they have two
        // spaces, so only the others have to agree.
        func wideGaps(_ line: [UInt8]) -> [Range<Int>] {
            Alignment.runs(in: line.map { $0 == .space }).filter {
                $0.count > 1 && $0.lowerBound > 0 && $0.upperBound < line.count
            }
        }
        let guide = rule ?? rows[0]
        let guideGaps = Alignment.runs(in: guide.map { $0 == .space }).filter {
            $0.lowerBound > 0 && $0.upperBound < guide.count && (rule != nil || $0.count > 1)
        }
        let pushed = rows.indices.dropFirst().filter { index in
            let gaps = wideGaps(rows[index])
            return gaps.count == guideGaps.count
                && (rows[index].contains { $0 >= 0xE1 }
                    || zip(guideGaps, gaps).contains { !$0.overlaps($1) }
                    || rule != nil
                        && guideGaps.contains { gap in !gap.allSatisfy { isSpace(rows[index], $0) }
                        })
        }
        let lined = rows.indices.filter {
            !pushed.contains($0) || rule == nil && pushed.count * 2 > rows.count
        }.map { rows[$0] }
        let isEmpty = (0..<width).map { place in lined.allSatisfy { isSpace($0, place) } }
        let ruled = rule.map { rule in (0..<width).map { isSpace(rule, $0) } } ?? []
        var gutters: [Range<Int>] = []
        let runs = Alignment.runs(in: isEmpty).filter { $0.lowerBound > 0 && $0.upperBound < width }
        let isRuledApart = runs.contains { !ruled.isEmpty && ruled[$0].contains(true) }
        for (run, end) in zip(runs, runs.dropFirst().map(\.lowerBound) + [width]) {
            // One space may be between two words of each row by chance, unless some row has more there.
            let isWide =
                run.count > 1
                || rows.contains {
                    run.upperBound < $0.count
                        && (isSpace($0, run.lowerBound - 1) || isSpace($0, run.upperBound))
                }
                // A figure that ends at the right edge of its column needs only one before the next.
                || rows.dropFirst().allSatisfy {
                    $0.prefix(run.lowerBound).suffix(2).contains(where: \.isDigit)
                } && !isSpace(rows[0], run.lowerBound - 1)
            let hasName = (run.upperBound..<end).contains { !isSpace(rows[0], $0) }
            if isRuledApart
                ? ruled[run].contains(true) : isWide && (hasName || run.count > 1 && end < width)
            {
                gutters.append(run)
            }
        }
        let isConvincing = isRuledApart || gutters.contains { $0.count > 1 } || gutters.count > 2
        return isConvincing
            && rows.count(where: { $0.count > gutters[0].upperBound }) * 4 > rows.count * 3
            ? Alignment(gutters: gutters) : nil
    }

    private static func isRule(_ line: [UInt8]) -> Bool {
        SampleRow(
            start: 0, followsEmptyLine: false, cells: [SampleCell(text: line[...], quoting: .none)]
        ).isRule
    }
}
