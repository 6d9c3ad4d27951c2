import Foundation
import RowanSupport
import RowanTables
import Translation

/// Reads cells as a field of a Table Schema says. That is stricter than Rowan's own reading, which takes whatever people write.
struct FieldType: Sendable {
    typealias Cell = UnsafeBufferPointer<UInt8>

    enum Kind: String {
        case string, number, integer, boolean, object, array, list, datetime, date, time, year,
            yearmonth, duration, geopoint, geojson, any

        /// Whether its values have keys, by which they are equal or in order.
        var hasKeys: Bool {
            [.number, .integer, .boolean, .datetime, .date, .time, .year, .yearmonth, .duration]
                .contains(self)
        }
        var hasLength: Bool { [.string, .object, .array, .list, .geojson, .any].contains(self) }
    }

    /// How many of a number's digits its key holds.
    static let keyDigits = 36
    /// It is in no range.
    static let notANumber = TypedKey(head: TypedKey.text)

    let kind: Kind
    let takesAnyText: Bool
    let format: String
    /// Whether it takes values as a server or ISO spells them.
    let isWrittenPlainly: Bool
    private let decimalMark: String
    private let groupMark: String
    private let isBare: Bool
    /// Whether 2.0 is an integer, as it is where a file stores numbers and not their spellings.
    private let takesWholeDecimals: Bool
    /// Whether a short plain number is valid as it stands.
    private let takesPlainNumbers: Bool
    private let truths: [[UInt8]: Bool]
    private let pattern: TimePattern?
    /// Reads plain numbers, or for the format `any` the column's own dates or times.
    private let reader: CellReader
    private let delimiter: String
    /// The type of a list's items. It is in an array only because a struct cannot hold itself.
    private let items: [FieldType]

    /// It throws for whatever it would not check.
    init(_ field: TableSchema.Members, spelling: Spelling = Spelling(), holdsNumbers: Bool = false)
        throws
    {
        takesWholeDecimals = holdsNumbers
        let word = field["type"]?.spelling ?? "any"
        guard let kind = Kind(rawValue: word) else {
            throw DataError.refused(tr("There is no type “%s”", word.excerpt))
        }
        self.kind = kind
        format = String((field["format"]?.spelling ?? "default").trimmingPrefix("fmt:"))
        takesAnyText = kind == .any || kind == .string && format == "default"
        decimalMark = kind == .number ? field["decimalChar"]?.text ?? "." : "."
        groupMark = field["groupChar"]?.text ?? ""
        isBare = field["bareNumber"] != .truth(false)
        takesPlainNumbers = decimalMark == "." && groupMark != "."
        let words = [
            (true, field["trueValues"], ["true", "True", "TRUE", "1"]),
            (false, field["falseValues"], ["false", "False", "FALSE", "0"]),
        ]
        truths = Dictionary(
            words.flatMap { truth, own, usual in
                (own?.list?.map(\.spelling) ?? usual).map { (Array($0.utf8), truth) }
            }
        ) { $1 }
        isWrittenPlainly =
            takesPlainNumbers && field["trueValues"] == nil && field["falseValues"] == nil
            && ["default", "any", "%Y-%m-%d"].contains(format)
            && (kind == .date || format != "%Y-%m-%d")
        delimiter = field["delimiter"]?.text?.nonEmpty ?? ","
        items =
            kind == .list && field["itemType"]?.text != "list"
            ? [try FieldType(["type": field["itemType"] ?? .text("string")])] : []

        let usual: [Kind: String] = [
            .date: "%Y-%m-%d", .time: "%H:%M:%S", .datetime: "%Y-%m-%dT%H:%M:%S",
            .yearmonth: "%Y-%m",
        ]
        let formats: [Kind: [String]] = [
            .string: ["email", "uri", "binary", "uuid"], .geopoint: ["array", "object"],
            .geojson: ["topojson"],
        ]
        let takesPattern = usual[kind] != nil && kind != .yearmonth
        guard
            format == "default" || formats[kind]?.contains(format) == true
                || takesPattern && (format == "any" || format.contains("%"))
        else {
            throw DataError.refused(
                tr("Rowan does not check the format “%s” of the type “%s”", format.excerpt, word))
        }
        pattern = try usual[kind].flatMap { [format] in
            format == "any"
                ? nil
                : try TimePattern(
                    format == "default" ? $0 : format,
                    isISO: format == "default" && (kind == .time || kind == .datetime))
        }
        var column = Column(
            name: "", type: !takesPattern ? .decimal : kind == .time ? .time : .datetime)
        if takesPattern { column.spelling = spelling }
        column.profile.exponentCodes = .none
        reader = CellReader(column)
    }

    /// What a cell has to be, in a message.
    var noun: String {
        switch kind {
        case .number: tr("a number")
        case .integer: tr("a whole number")
        case .boolean: tr("true or false")
        case .date, .datetime, .time:
            format == "any"
                ? reader.noun ?? ""
                : tr(
                    "a date or a time written as %s",
                    format == "default"
                        ? (kind == .date
                            ? "2024-12-31" : kind == .time ? "23:59:00" : "2024-12-31T23:59:00")
                        : format)
        default: tr("of the type “%s”", format == "default" ? kind.rawValue : format)
        }
    }

    /// For a kind that has keys. Nil for a cell that does not fit.
    @inline(__always) func key(for cell: Cell) -> TypedKey? {
        if kind == .number || kind == .integer, takesPlainNumbers,
            let head = reader.shortHead(of: cell), kind == .number || !cell.contains(.period)
        {
            return TypedKey(head: head)
        }
        return keyInFull(for: cell)
    }

    /// For a kind that has no keys: a value's one spelling, if that is not the cell's own, and its length if that is not the spelling's.
    func value(of cell: Cell) -> (spelling: String?, length: Int?)? {
        guard !takesAnyText else { return (nil, nil) }
        let text = String(decoding: cell, as: UTF8.self)
        switch kind {
        case .string: return fitsFormat(text) ? (nil, nil) : nil
        case .list:
            let parts = text.split(separator: delimiter, omittingEmptySubsequences: false)
            return parts.allSatisfy { part in
                items.allSatisfy { type in String(part).withBytes(type.fits) }
            } ? (nil, parts.count) : nil
        case .geopoint:
            let tree =
                format == "default"
                ? .list(text.split(separator: ",").map { .text(String($0)) })
                : try? JSONDecoder().decode(JSONTree.self, from: Data(cell))
            let parts: [JSONTree?] =
                format == "object"
                ? (tree?.members?.count == 2 ? [tree?["lon"], tree?["lat"]] : []) : tree?.list ?? []
            guard parts.count == 2,
                case let numbers = parts.compactMap({ $0.flatMap { Double($0.spelling.trimmed) } }),
                numbers.count == 2, abs(numbers[0]) <= 180, abs(numbers[1]) <= 90
            else { return nil }
            return ("\(numbers[0]),\(numbers[1])", nil)
        default:
            guard let tree = try? JSONDecoder().decode(JSONTree.self, from: Data(cell)),
                let count = kind == .array ? tree.list?.count : tree.members?.count,
                kind != .geojson || isGeography(tree)
            else { return nil }
            return (tree.spelling, count)
        }
    }

    func fits(_ cell: Cell) -> Bool {
        kind.hasKeys ? key(for: cell) != nil : value(of: cell) != nil
    }

    private func keyInFull(for cell: Cell) -> TypedKey? {
        switch kind {
        case .boolean: return truths[Array(cell)].map { TypedKey(head: $0 ? 1 : 0) }
        case .year:
            return cell.count == 4 && cell.allSatisfy(\.isDigit) ? reader.key(for: cell) : nil
        case .number, .integer: return numberKey(for: String(decoding: cell, as: UTF8.self))
        case .duration:
            return seconds(in: String(decoding: cell, as: UTF8.self))?.withBytes(reader.key)
        default:
            guard let pattern else { return reader.key(for: cell) }
            return pattern.timestamp(in: cell).map { date in
                let microseconds =
                    (date.dayNumber * 1440 - date.minutesEastOfUTC) * 60_000_000
                    + (date.nanoseconds ?? 0) / 1000
                return TypedKey(
                    head: UInt64(max(microseconds, 0)), middle: Int64(date.extraNanoseconds))
            }
        }
    }

    private func numberKey(for cell: String) -> TypedKey? {
        var text = cell.trimmed
        if kind == .integer, takesWholeDecimals { text = text.replacing(/\.0+$/, with: "") }
        if kind == .number,
            let special = [
                "nan": Self.notANumber, "inf": TypedKey(head: TypedKey.text - 1),
                "-inf": TypedKey(head: 0),
            ][text.lowercased()]
        {
            return special
        }
        if !isBare {
            let sign = text.prefix { $0 != "-" && !("0"..."9").contains($0) }
            // The mark in $.50 is the number's, and the one in Rs.50 is not.
            let startsWithMark =
                sign.hasSuffix(decimalMark)
                && sign.dropLast(decimalMark.count).last?.isLetter != true
            text = text.dropFirst(sign.count - (startsWithMark ? decimalMark.count : 0))
            text = text.dropLast(text.reversed().prefix { !("0"..."9").contains($0) }.count)
        }
        if !groupMark.isEmpty { text = text.replacing(groupMark, with: "") }
        if decimalMark != "." {
            guard !text.contains(".") else { return nil }
            text = text.replacing(decimalMark, with: ".")
        }
        let isNegative = text.first == "-"
        let parts = text.dropFirst(isNegative || text.first == "+" ? 1 : 0).split(
            omittingEmptySubsequences: false
        ) { $0 == "e" || $0 == "E" }
        let digits = parts[0].split(separator: ".", omittingEmptySubsequences: false)
        guard parts.count <= (kind == .number ? 2 : 1), digits.count <= (kind == .number ? 2 : 1),
            digits.allSatisfy({ $0.utf8.allSatisfy(\.isDigit) }),
            digits.contains(where: { !$0.isEmpty }),
            let exponent = parts.count == 2 ? Int(parts[1]) : 0
        else { return nil }
        let all = digits.joined().drop { $0 == "0" }
        let kept = String(all.prefix(Self.keyDigits))
        let power = exponent.addingReportingOverflow(
            all.count - kept.count - digits.dropFirst().joined().count)
        return power.overflow
            ? nil
            : "\(isNegative ? "-" : "")\(kept.nonEmpty ?? "0").0e\(power.partialValue)".withBytes(
                reader.key)
    }

    /// From ISO's `P1DT2H`. A year counts as 365 days, and a month as 30.
    private func seconds(in text: String) -> String? {
        guard text.utf8.count < 200, !text.hasSuffix("P"), !text.hasSuffix("T"),
            let match = text.wholeMatch(
                of:
                    /(-?)P(?:([0-9.]+)Y)?(?:([0-9.]+)M)?(?:([0-9.]+)W)?(?:([0-9.]+)D)?(?:T(?:([0-9.]+)H)?(?:([0-9.]+)M)?(?:([0-9.]+)S)?)?/
            )
        else { return nil }
        let amounts = [match.2, match.3, match.4, match.5, match.6, match.7, match.8].compactMap {
            Double($0 ?? "0")
        }
        guard amounts.count == 7 else { return nil }
        return match.1
            + String(
                format: "%.6f",
                zip(amounts, [31_536_000, 2_592_000, 604_800, 86_400, 3600, 60, 1]).reduce(0) {
                    $0 + $1.0 * $1.1
                })
    }

    private func fitsFormat(_ text: String) -> Bool {
        switch format {
        case "uuid": return UUID(uuidString: text) != nil
        case "binary": return Data(base64Encoded: text) != nil
        case "uri": return !text.contains(where: \.isWhitespace) && URL(string: text)?.scheme != nil
        default:
            let parts = text.split(separator: "@", omittingEmptySubsequences: false)
            guard parts.count == 2,
                !text.contains(where: { $0.isWhitespace || "(),:;<>[]\\".contains($0) })
            else { return false }
            let labels = parts.map { $0.split(separator: ".", omittingEmptySubsequences: false) }
            return labels[1].count > 1 && !labels.joined().contains("")
        }
    }

    /// It goes by the outermost object alone.
    private func isGeography(_ tree: JSONTree) -> Bool {
        switch (format, tree["type"]?.text) {
        case ("topojson", let type): type == "Topology" && tree["objects"]?.members != nil
        case (_, "Feature"): tree["geometry"] != nil
        case (_, "FeatureCollection"): tree["features"]?.list != nil
        case (_, "GeometryCollection"): tree["geometries"]?.list != nil
        case (_, let type):
            ["Point", "LineString", "Polygon"].contains(type?.trimmingPrefix("Multi"))
                && tree["coordinates"]?.list != nil
        }
    }
}
