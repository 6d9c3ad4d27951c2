import RowanEdits
import RowanSupport
import RowanTables

extension TableSchema {
    /// With more values than this, a column's are not listed as the allowed ones.
    private static let mostAllowed = 12

    /// The rules that a table's columns suggest, without any that it fails.
    package init(
        proposedFor table: EditedTable, in source: TableSource, figures: [ColumnFigures],
        progress: WorkProgress
    )
        throws
    {
        self.init(naming: table.columns)
        let names = table.columns.distinctNames(mindingCase: true)
        var all = zip(table.columns, figures).enumerated().map { place, pair in
            let (column, figures) = pair
            var constraints = Members()
            if figures.emptyCount == 0, figures.filledCount > 0 {
                constraints["required"] = .truth(true)
            }
            if column.isLikelyKey(at: place), figures.filledCount > 1,
                figures.distinctCount * 10 > figures.filledCount * 9
            {
                constraints["unique"] = .truth(true)
            }
            if column.type.isNumber, figures.minimum?.hasPrefix("-") == false {
                constraints["minimum"] = .number(0)
            }
            if column.type == .text, (1...Self.mostAllowed).contains(figures.values.count),
                figures.filledCount >= 5 * figures.values.count
            {
                constraints["enum"] = .list(figures.values.map(JSONTree.text))
            }
            var field = Self.type(of: column)
            field["name"] = .text(names[place])
            field["constraints"] = .object(constraints)
            return field
        }
        // A column that loses its type is judged as text, which may fail in other ways.
        for round in 0... {
            replaceFields(with: all)
            let failed = try RuleCheck(
                self, of: table, in: source, progress: progress.part(min(round, 1), of: 2)
            ) { throw DataError.noSuchTable($0, among: []) }.failedRules
            guard !failed.isEmpty else { return }
            for rule in failed {
                guard let place = table.place(of: rule.columns[0]) else { continue }
                var constraints = all[place]["constraints"]?.members ?? [:]
                constraints[rule.kind == .type ? "minimum" : rule.kind.rawValue] = nil
                if rule.kind == .type {
                    all[place] =
                        all[place]["format"]?.text?.contains("%") == true
                        ? all[place].merging(["format": .text("any")]) { $1 }
                        : ["name": .text(names[place]), "type": .text("string")]
                }
                all[place]["constraints"] = .object(constraints)
            }
        }
    }

    /// The keys of a field that say what a column's cells are, and how they are written.
    package static func type(of column: Column) -> Members {
        let examples = column.profile.examples + column.profile.categories
        func fits(_ members: Members) -> Bool {
            (try? FieldType(members)).map { type in
                examples.allSatisfy { column.value(of: $0) == nil || $0.withBytes(type.fits) }
            } == true
        }
        let candidates: [Members]
        switch column.type {
        case .integer, .decimal, .rating:
            var plain: Members = ["type": .text(column.type == .integer ? "integer" : "number")]
            if column.spelling.hasDecimalComma, column.type != .integer {
                plain["decimalChar"] = .text(",")
            }
            let grouped = plain.merging([
                "groupChar": .text(column.spelling.hasDecimalComma ? "." : ",")
            ]) { $1 }
            let marks: Members = [
                "type": .text("number"),
                "decimalChar": .text(column.spelling.hasDecimalComma ? "," : "."),
            ]
            // Other programs take no thousands marks in an integer.
            let number = grouped.merging(marks) { $1 }
            candidates = [plain, number, number.merging(["bareNumber": .truth(false)]) { $1 }]
        case .date, .datetime, .time:
            let order =
                column.spelling.dateOrder == .monthFirst
                ? ["%m", "%d", "%Y"]
                : column.spelling.dateOrder == .dayFirst ? ["%d", "%m", "%Y"] : ["%Y", "%m", "%d"]
            let days = ["%Y-%m-%d"] + ["/", ".", "-"].map { order.joined(separator: $0) }
            let formats =
                column.type == .date
                ? days
                : column.type == .time
                    ? ["%H:%M"] : days.flatMap { [$0 + " %H:%M:%S", $0 + " %H:%M"] }
            let plain: Members = ["type": .text(column.type.rawValue)]
            let patterned = formats.map { format in plain.merging(["format": .text(format)]) { $1 }
            }
            // Other programs do not take a space for ISO's T.
            candidates =
                (examples.contains { $0.contains(" ") } ? patterned + [plain] : [plain] + patterned)
                + [plain.merging(["format": .text("any")]) { $1 }]
        case .toggle:
            func words(_ isOn: Bool) -> JSONTree {
                .list(examples.filter { column.value(of: $0) == .toggle(isOn) }.map(JSONTree.text))
            }
            candidates = [
                ["type": .text("boolean")],
                ["type": .text("boolean"), "trueValues": words(true), "falseValues": words(false)],
            ]
        default: candidates = [["type": .text("string")]]
        }
        return candidates.first(where: fits) ?? candidates[candidates.count - 1]
    }
}

extension Column {
    /// Whether its values look meant to tell the rows apart: it holds no dates or amounts, and is the first or is named as a key.
    package func isLikelyKey(at place: Int) -> Bool {
        let words = Set(name.nameWords)
        let amountWords: Set<String> = [
            "amount", "sum", "total", "price", "cost", "value", "balance", "quantity", "qty",
            "count", "paid", "debit", "credit", "age", "score",
        ]
        return [.text, .integer, .link].contains(type) && words.isDisjoint(with: amountWords)
            && (place == 0 || isNamedAsKey)
    }

    package var isNamedAsKey: Bool {
        !Set(name.nameWords).isDisjoint(with: [
            "id", "key", "code", "no", "nr", "number", "ref", "reference", "sku", "email", "uuid",
            "isbn",
        ])
    }
}
