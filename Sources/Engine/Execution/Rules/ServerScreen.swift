import RowanEdits
import RowanPlans
import RowanSupport
import RowanTables

/// What a server is asked so that only the rows that may fail some rules need be fetched.
///
/// Its conditions let through every row that fails, and may let through others. The engine then judges what has come, so a
/// table gives the same failures on a server as in a file.
struct ServerScreen {
    /// With more keys than this that another table lacks, the statement that lists them would be too long.
    static let mostListedValues = 2000
    /// PostgreSQL takes no larger number in a pattern's braces.
    private static let mostRepeats = 255
    /// Beyond printable ASCII, servers differ in what a pattern matches and in which texts are equal.
    private static let unusualText = Filter.Test.matches("[^ -~]")
    private static let day = "[1-9][0-9]{3}-[0-9]{2}-[0-9]{2}"

    private(set) var conditions: [Expression] = []
    /// The sets of columns whose values must not repeat.
    private(set) var uniqueColumns: [[ColumnID]] = []

    /// Nil if the server cannot narrow one of the rules down. It leaves out the foreign keys, for `addRows(withKeys:)`.
    init?(_ rules: BoundRules, in table: any Table) throws {
        for field in rules.fields where field.isChecked {
            guard
                let found = try Self.conditions(
                    for: field, of: rules, in: table.columns[field.place])
            else { return nil }
            conditions += found
        }
        for key in rules.keys where key.reference == nil {
            let fields = key.fields.map { rules.fields[$0] }
            guard fields.allSatisfy({ Self.hasSameEquality($0.type, table.columns[$0.place]) })
            else { return nil }
            uniqueColumns.append(fields.map(\.id))
            conditions += fields.filter { !$0.type.kind.hasKeys }.map {
                .passes(Filter($0.id, Self.unusualText))
            }
        }
    }

    /// Also lets through the rows that have one of some texts in each of some columns.
    mutating func addRows(withKeys texts: [Set<[UInt8]>], in columns: [ColumnID]) {
        conditions.append(
            .all(zip(columns, texts).map { .passes(Filter($0, .isAmong($1, isInverted: false))) }))
    }

    /// Whether the values that are equal to the field are also equal to the server.
    private static func hasSameEquality(_ type: FieldType, _ column: Column) -> Bool {
        switch type.kind {
        case .string, .any: true
        case .integer, .number, .year: column.type.isNumber
        case .boolean, .date, .datetime, .time: CellReader(column).isTyped && type.isWrittenPlainly
        default: false
        }
    }

    private static func conditions(
        for field: BoundRules.Field, of rules: BoundRules, in column: Column
    ) throws -> [Expression]? {
        func passes(_ test: Filter.Test) -> Expression { .passes(Filter(field.id, test)) }
        func isWholly(_ pattern: String) -> Expression { passes(.matches("^(?:\(pattern))$")) }
        func isOne(of texts: [String]) -> Expression {
            texts.isEmpty
                ? .any([]) : isWholly(texts.map(TextPattern.escaping).joined(separator: "|"))
        }
        let isMissing = Expression.any([
            .not(passes(.matches("^"))),
            isOne(of: field.missing.map { String(decoding: $0, as: UTF8.self) }),
        ])
        // What a cell that has a value must meet to be surely right.
        var demands: [Expression] = []
        if let choice = field.choices.first {
            let judge = try FieldJudge(field, of: rules)
            demands = [
                isOne(of: try choice.texts.filter { try judge.failures(of: Field($0)).isEmpty })
            ]
        } else {
            if !field.type.takesAnyText {
                guard let pattern = pattern(of: field.type, in: column) else { return nil }
                demands.append(isWholly(pattern))
            }
            for bound in field.bounds {
                guard let text = bound.plainText, column.type != .datetime,
                    hasSameEquality(field.type, column)
                else { return nil }
                // A server rounds a bound to its column's type, so a cell that it finds equal to a long one is in doubt.
                let strict: [Filter.Comparison: Filter.Comparison] =
                    column.type == .decimal && text.count > 7
                    ? [.atLeast: .greater, .atMost: .less] : [:]
                demands.append(
                    passes(.compares(strict[bound.comparison] ?? bound.comparison, text)))
            }
            for (_, range) in field.lengths {
                guard range.lowerBound <= mostRepeats else { return nil }
                let most =
                    range.upperBound == .max ? "" : String(min(range.upperBound, mostRepeats))
                demands.append(isWholly(".{\(range.lowerBound),\(most)}"))
            }
            if let pattern = field.pattern?.text {
                guard isPortable(pattern) else { return nil }
                demands += [isWholly(pattern), .not(passes(unusualText))]
            }
        }
        // A pattern's end may also match before a last line break.
        let isOdd = passes(.matches("\n"))
        if field.requiredRule != nil {
            return [isMissing, .not(.all(demands))] + (demands.isEmpty ? [] : [isOdd])
        }
        return demands.isEmpty ? [] : [.not(.any([isMissing, .all(demands)])), isOdd]
    }

    /// Matches only texts that are of the type, and most of those that a server gives.
    private static func pattern(of type: FieldType, in column: Column) -> String? {
        let clock = "(?:[01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](?:\\.[0-9]{1,9})?"
        return switch type.kind {
        case .string where type.format == "email":
            "[A-Za-z0-9_+-]+(?:\\.[A-Za-z0-9_+-]+)*@[A-Za-z0-9-]+(?:\\.[A-Za-z0-9-]+)+"
        case .string where type.format == "uuid": "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
        case _ where !type.isWrittenPlainly: nil
        case .integer: "-?[0-9]+"
        case .number: "-?[0-9]+(?:\\.[0-9]+)?"
        case .year: "[1-9][0-9]{3}"
        case .boolean: "true|false"
        case .date where column.type == .date: day
        case .time: clock
        case .datetime where column.type == .datetime:
            day + " " + clock + "(?:[+-][01][0-9](?::[0-5][0-9])?)?"
        default: nil
        }
    }

    /// Whether a pattern keeps to what PCRE2 and the servers all read alike: plain characters, classes, groups and short repeats.
    private static func isPortable(_ pattern: String) -> Bool {
        pattern.utf8.allSatisfy { (0x20...0x7E).contains($0) }
            && pattern.wholeMatch(
                of:
                    /(?:[|^$]|\((?!\?)|(?:[^\\\[\](){}|^$*+?]|\\[dws[:punct:]]|\)|\[\^?(?:[^\\\[\]&]|\\[dws[:punct:]])+\])(?:[*+?]|\{[0-9]{1,2}(?:,[0-9]{0,2})?\})?)*/
            ) != nil
    }
}
