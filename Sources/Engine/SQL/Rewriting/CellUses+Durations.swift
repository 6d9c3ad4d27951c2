import RowanSupport
import RowanTables
import Translation

// DuckDB has no sum of intervals, and no arithmetic on times but that of a clock, which starts again at midnight.
extension CellUses {
    /// Has an expression that `givesDuration` take its times as durations. `new` is `old` rewritten.
    mutating func calculatingWithDurations(_ new: SyntaxNode, like old: SyntaxNode) -> SyntaxNode {
        let operands = old.arguments.map(scope.cells)
        let isSum = old.functionName == "sum"
        guard isSum || operands.contains(where: { $0.family == .time }) else { return new }
        hasRewritten = true
        for column in operands.flatMap(\.columns) where column.family == .time {
            let name = column.column.label(number: column.id.index + 1)
            if column.type.secondPlaces > 6 {
                refusal = SQLError(
                    tr(
                        "SQL calculates with durations only to the microsecond, and %s is finer. Cast it to TIME, or use a pivot",
                        name))
            } else if column.column.spelling.isOfDayOnly, old.functionName != "-" {
                refusal = SQLError(DataError.timesOfDay(in: name).description)
            }
        }
        var changed = new
        changed["arguments"] = zip(new.arguments, operands).map { argument, cells -> SyntaxNode in
            let microseconds = SyntaxNode.call("epoch_us", [argument])
            return [
                "expression": isSum
                    ? microseconds
                    : cells.family == .time ? Self.interval(of: microseconds) : argument
            ]
        }
        return isSum ? changed.wrapped(Self.interval) : changed
    }

    private static func interval(of microseconds: SyntaxNode) -> SyntaxNode {
        .call("to_microseconds", [.cast(microseconds, to: "bigint")])
    }
}

extension SyntaxNode {
    /// Whether an expression works out a duration from columns of those or of times. A time that is moved by an
    /// `INTERVAL` stays a time.
    func givesDuration(from families: [ValueFamily?]) -> Bool {
        let areClocks = families.map { $0 == .time || $0 == .duration }
        switch functionName {
        case "sum", "*", "/": return areClocks.count { $0 } == 1
        case "+", "-":
            return !areClocks.contains(false)
                || families.contains(.duration) && arguments.contains(where: \.isInterval)
        default: return families == [.duration]
        }
    }
}

extension Spelling {
    /// How a query over these columns writes its intervals. Nil if it has no times or durations but a file's own intervals.
    init?(ofDurationsFrom columns: [QueriedColumn]) {
        let clocks = columns.map(\.column).filter { $0.type.isClock && $0.storedType != "INTERVAL" }
        guard !clocks.isEmpty else { return nil }
        self.init()
        omitsSeconds = clocks.allSatisfy(\.spelling.omitsSeconds)
    }

    /// The expression that respells the text of an interval as `duration(seconds:)` would, unless it has months.
    func duration(ofText text: String) -> String {
        let inHours =
            "coalesce(to_microseconds(epoch_us(TRY_CAST(\(text) AS INTERVAL)))::VARCHAR, \(text))"
        let spelled =
            #"if(regexp_matches(\#(text), '^-?\d+ days?( -?[\d:.]+)?$'), \#(inHours), \#(text))"#
        return omitsSeconds ? #"regexp_replace(\#(spelled), '^(-?\d+:\d\d):00$', '\1')"# : spelled
    }
}
