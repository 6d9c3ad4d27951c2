import Glibc
import RowanExecution
import RowanFiles
import RowanFormatKit

/// The two versions of a text that has git's conflict markers. When two branches have several common ancestors, git
/// merges those first, and hands the result over as the base whatever conflicts it has.
struct ConflictMarkers {
    /// Which part of a conflict a line is in.
    private enum Section {
        case first, ancestor, second
    }

    private static let usualLength = 7
    /// Git adds two to `conflict-marker-size` when it merges ancestors.
    private static let shortestLength = 3

    private var texts: [[UInt8]] = [[], []]
    private var conflictCount = 0
    /// Whether the texts were converted, because their lines cannot be told by their bytes.
    private let isConverted: Bool
    /// Whether a conflict has no lines on either side. Rowan marks one so that is about no record.
    private(set) var hasEmptyConflict = false

    /// Nil if the file has none. `source` is the file as a table, if it can be opened as one.
    init?(in input: SourceInput, openedAs source: TableSource?) throws {
        guard source?.format.settings.contains(.encoding) != false, let text = try? input.text()
        else { return nil }
        isConverted = text.encoding.name.hasPrefix("UTF-") && !text.encoding.isUTF8
        let bytes = isConverted ? text.source : text.original
        guard try Self.hasOpening(bytes), split(try bytes.bytes(in: 0..<Int.max)) else {
            return nil
        }
        // A cell may well quote a conflict.
        if let source, try Self.countQuoted(in: source) >= conflictCount { return nil }
    }

    /// Opens the text of the first side, or with 1 that of the second.
    func source(ofSide side: Int, at location: FileLocation, options: ReadOptions) throws
        -> TableSource
    {
        var options = options
        if isConverted { options.encoding = "UTF-8" }
        return try .opening(
            oneOfSeveral: location, options: options,
            from: .stream(MemorySource(bytes: texts[side])))
    }

    private static func hasOpening(_ source: any ByteSource) throws -> Bool {
        let length = 1 << 20
        for start in stride(from: 0, to: try source.size(upTo: .max), by: length) {
            if try source.bytes(in: start..<start + length + shortestLength)
                .withUnsafeBufferPointer(hasOpening)
            {
                return true
            }
        }
        return false
    }

    private static func hasOpening(_ bytes: UnsafeBufferPointer<UInt8>) -> Bool {
        guard let start = bytes.baseAddress,
            memchr(start, Int32(UInt8(ascii: "<")), bytes.count) != nil
        else {
            return false
        }
        var run = 0
        return bytes.contains {
            run = $0 == UInt8(ascii: "<") ? run + 1 : 0
            return run == shortestLength
        }
    }

    /// A short marker counts only with the label that git gives an ancestor, since it may well be data.
    private static func isOpening(_ line: ArraySlice<UInt8>) -> Bool {
        let label = line.drop { $0 == UInt8(ascii: "<") }
        let length = line.count - label.count
        return length >= usualLength
            || length >= shortestLength && label.starts(with: " Temporary merge branch".utf8)
    }

    /// How many conflicts there are whole in the cells of a table. A text that is no table has none.
    private static func countQuoted(in source: TableSource) throws -> Int {
        guard let status = try? source.waitUntilCounted() else { return 0 }
        var count = 0
        try source.table(status: status).forEach(of: 0..<status.rowCount) { row, batch in
            count += batch.cells(inRow: row).filter { $0.utf8.contains(where: \.isLineEnd) }.reduce(
                0
            ) {
                $0
                    + $1.split(whereSeparator: \.isNewline).dropFirst().count {
                        isOpening(Array($0.utf8)[...])
                    }
            }
        }
        return count
    }

    /// Returns whether there are conflicts, and all of them are closed. An inner one has longer markers, or the same.
    private mutating func split(_ bytes: [UInt8]) -> Bool {
        var open: [(length: Int, section: Section, isEmpty: Bool)] = []
        var rest = bytes[...]
        while !rest.isEmpty {
            let content = rest.prefix { !$0.isLineEnd }
            let line = rest.prefix(
                content.count + (rest[content.endIndex...].starts(with: "\r\n".utf8) ? 2 : 1))
            rest = rest[line.endIndex...]
            let length = content.prefix { $0 == content.first }.count
            let isMarker =
                length >= Self.shortestLength
                && content.dropFirst(length).prefix(1).allSatisfy(\.isBlank)
            let isOwn = length == open.last?.length
            switch isMarker ? content.first.map(Unicode.Scalar.init) : nil {
            case "<" where Self.isOpening(content):
                open.append((length, .first, true))
                conflictCount += 1
            case "|" where isOwn: open[open.count - 1].section = .ancestor
            case "=" where isOwn: open[open.count - 1].section = .second
            case ">" where isOwn: hasEmptyConflict = open.removeLast().isEmpty || hasEmptyConflict
            default:
                if open.allSatisfy({ $0.section == .first }) { texts[0] += line }
                if open.allSatisfy({ $0.section == .second }) { texts[1] += line }
                if !open.isEmpty { open[open.count - 1].isEmpty = false }
            }
        }
        return conflictCount > 0 && open.isEmpty
    }
}
