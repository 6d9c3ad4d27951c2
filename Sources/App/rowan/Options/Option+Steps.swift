import RowanExecution
import RowanPlans
import RowanSteps
import RowanTables

/// A step as the command line words it. Only the table that it is for can tell where the names in it end.
enum StepRequest {
    case step((any Table) throws -> any Step)
    /// Several steps, or one for some rows.
    case steps((any Table) throws -> [ScopedStep])
    /// Neighbouring edits of single rows make one step, which costs less.
    case rowEdit(row: Int, (any Table) throws -> RowEdit)
}

extension Option {
    /// The steps of `rowan edit`.
    static let steps: [Option] = cleaningSteps + columnSteps + joiningSteps + reshapingSteps

    static let deleteWhere = Option(
        "delete-where", "'COL OP VALUE'", "Delete the rows that meet a condition"
    ) {
        use throws(UsageError) in
        var request = PlanRequest()
        request.conditions = [try use.option.checked(condition: use.text())]
        request.alternatives[0] = try use.details.texts(.or, after: .only, mayLead: true)[-1]
        return .steps { [request] in
            [ScopedStep(DeleteRows(), in: Scope(try request.matching(in: $0)))]
        }
    }

    private static let cleaningSteps: [Option] = [
        Option("set", "ROW:COL=VALUE", "Put VALUE in a cell, exactly as given") {
            use throws(UsageError) in
            let (row, rest) = try use.row(thenText: true)
            guard rest.unicodeScalars.contains("=") else { throw use.misspelled }
            return .rowEdit(row: row) {
                let (column, value) = try $0.split(assignment: rest)
                return .set(row: row, column: column, text: value)
            }
        },
        Option("insert", "ROW", "Add an empty row, which ends up at ROW") {
            use throws(UsageError) in
            let row = try use.row(thenText: false).row
            return .rowEdit(row: row) { _ in .insert(row: row) }
        },
        Option("delete", "ROW", "Delete a row") { use throws(UsageError) in
            let row = try use.row(thenText: false).row
            return .rowEdit(row: row) { _ in .delete(row: row) }
        },
        Option("move", "ROW:TO", "Move a row, which ends up at TO") { use throws(UsageError) in
            let (row, rest) = try use.row(thenText: true)
            guard let destination = Int(rest), destination > 0 else { throw use.misspelled }
            return .rowEdit(row: row) { _ in .move(row: row, to: destination) }
        },
        onColumn("trim", "Take the spaces from both ends of each cell") { TrimSpaces(in: [$0]) },
        onColumn("squeeze", "Trim each cell, and make each run of spaces in it one") {
            SqueezeSpaces(in: [$0])
        },
        onColumn("merge-similar", "Give values that are nearly the same their commonest spelling") {
            MergeValues(in: $0, nil)
        },
        onColumn("fill-down", "Give each empty cell the value above it") { FillBlanks(in: [$0]) },
        onColumn("rewrite", "Write dates as ISO and numbers plainly") { RewriteValues(in: [$0]) },
        Option("case", "COL=CASE", "CASE is upper, lower or title") { use throws(UsageError) in
            let text = try use.text()
            guard let letterCase = LetterCase.allCases.first(where: { text.hasSuffix("=\($0)") })
            else {
                throw UsageError(
                    message: "--case takes COL=upper, COL=lower or COL=title, not '\(text)'")
            }
            let name = String(text.dropLast(letterCase.rawValue.count + 1))
            return .step { ChangeCase(in: [try $0.column(named: name)], to: letterCase) }
        },
        Option("replace", "COL", "Replace some text in each cell", details: [.find, .with]) {
            use throws(UsageError) in
            guard let text = use.details.text(.find)?.nonEmpty,
                let replacement = use.details.text(.with)
            else {
                throw UsageError(message: "--replace takes --find TEXT and --with TEXT")
            }
            let name = try use.text()
            return .step {
                ReplaceText(
                    Search(
                        TextPattern(text, matchesCase: true), column: try $0.column(named: name)),
                    with: replacement)
            }
        },
        deleteWhere,
        Option("remove-empty-rows", "", "Delete the rows that have only blank cells") { _ in
            .step { _ in RemoveEmptyRows() }
        },
        Option(
            "dedupe", "COLS", "Of rows that are the same in these columns, keep the first",
            details: [.match]
        ) { use throws(UsageError) in
            let names = try use.text()
            let matching = try use.matching()
            return .step { RemoveDuplicates(by: try $0.columns(inList: names), matching: matching) }
        },
    ]

    private static let columnSteps: [Option] = [
        Option("rename", "OLD=NEW", "Give a column another name") { use throws(UsageError) in
            let text = try use.assignment()
            return .step {
                let (column, name) = try $0.split(assignment: text)
                return RenameColumn(column, to: name)
            }
        },
        Option("drop", "COLS", "Delete columns") { use throws(UsageError) in
            let names = try use.text()
            return .steps {
                Set(try $0.columns(inList: names)).sorted().map { ScopedStep(DeleteColumn($0)) }
            }
        },
        Option("put", "COL=VALUE", "Fill a column, which is added if it is new") {
            use throws(UsageError) in
            let text = try use.text()
            guard let sign = text.unicodeScalars.dropFirst().firstIndex(of: "=") else {
                throw use.misspelled
            }
            return .step { table in
                guard let (column, value) = try? table.split(assignment: text) else {
                    return Categorize(
                        String(text.unicodeScalars[..<sign]),
                        by: [.init(gives: String(text.unicodeScalars[sign...].dropFirst()))])
                }
                return Categorize(
                    table.columns.reference(at: try table.requirePlace(of: column)),
                    by: [.init(gives: value)])
            }
        },
        splitting(
            "split", "COL=SEP", "Add the columns COL 1, COL 2 and so on after it",
            at: Cut.init(separator:)
        ) { SplitColumn($0, by: $1) },
        splitting(
            "split-after", "COL=N,N",
            "The same, after so many characters; a negative number counts from the end",
            at: Cut.init(places:)
        ) { SplitColumn($0, by: $1) },
        splitting(
            "split-pattern", "COL=REGEX", "The same, at each match of a regular expression",
            at: Cut.pattern(text:)
        ) { SplitColumn($0, by: $1) },
        Option(
            "compute", "NAME=EXPRESSION",
            "Add a column with the values of one SQL expression or spreadsheet formula"
        ) {
            use throws(UsageError) in
            let text = try use.text()
            guard let sign = text.firstIndex(of: "="),
                case let name = String(text[..<sign]).trimmed, !name.isEmpty
            else { throw use.misspelled }
            return .step { _ in
                ComputeColumn(named: String(name), as: String(text[sign...].dropFirst()))
            }
        },
    ]

    private static let joiningSteps: [Option] = [
        Option(
            "append", "OTHER",
            "Add another file's rows, by the names of the columns; --same maps one",
            completion: .files, details: otherReading
        ) { use throws(UsageError) in
            let other = try use.otherTable()
            return .step { _ in
                _ = try Failure.about(use.value) { try other.open() }
                return AppendRows(of: [other])
            }
        },
        Option(
            "lookup", "OTHER", "Add columns from the row of OTHER that has this row's key",
            completion: .files, details: [.on, .take, .match] + otherReading
        ) { use throws(UsageError) in
            guard let keys = use.keys, let taken = use.details.text(.take) else {
                throw UsageError(message: "--lookup takes --on COL=KEY and --take COLS")
            }
            let other = try use.otherTable()
            let matching = try use.matching()
            return .step { table in
                let pairs = try use.pairs(keys, of: table, and: other)
                return try Failure.about(use.value) {
                    let columns = try other.open().table.columns
                    return LookUp(
                        in: other, on: pairs,
                        taking: try columns.indices(ofList: taken).map(columns.reference),
                        matching: matching)
                }
            }
        },
    ]

    /// They make a new table.
    static let reshapingSteps: [Option] = [
        splitting(
            "split-rows", "COL=SEP",
            "Give a row for each piece, trimmed. This and the next three need -o",
            at: Cut.init(separator:)
        ) { SplitRows($0, by: $1) },
        Option(
            "unpivot", "KEEP",
            "Keep these columns, and give a row for each other cell that is not empty",
            details: [.into]
        ) { use throws(UsageError) in
            let kept = try use.text()
            let names = (use.details.text(.into) ?? "name,value").split(separator: ",").map(
                String.init)
            guard names.count == 2 else {
                throw UsageError(message: "--into takes NAME,VALUE, as in month,amount")
            }
            return .step {
                Unpivot(
                    keeping: kept.isEmpty ? [] : try $0.columns(inList: kept), names: names[0],
                    values: names[1])
            }
        },
        Option("transpose", "", "Turn the rows into columns; the first column becomes the header") {
            _ in .step { _ in Transpose() }
        },
        Option(
            "join", "OTHER", "Give a row for each match in OTHER, with its columns",
            completion: .files, details: [.on, .keep, .match] + otherReading
        ) { use throws(UsageError) in
            guard let keys = use.keys else {
                throw UsageError(message: "--join takes --on COL=KEY")
            }
            let other = try use.otherTable()
            let matching = try use.matching()
            let kind: JoinTables.Kind = try use.details.choice(.keep) ?? .ours
            return .step {
                JoinTables(
                    with: other, on: try use.pairs(keys, of: $0, and: other), keep: kind,
                    matching: matching)
            }
        },
    ]

    private static func splitting(
        _ name: String, _ value: String, _ help: String,
        at makeCut: @escaping @Sendable (String) -> Cut?,
        make: @escaping @Sendable (ColumnID, Cut) -> any Step
    ) -> Option {
        Option(name, value, help) { use throws(UsageError) in
            let text = try use.assignment()
            return .step {
                let (column, rest) = try $0.split(assignment: text)
                guard let cut = makeCut(rest) else { throw use.misspelled }
                return make(column, cut)
            }
        }
    }

    private static func onColumn(
        _ name: String, _ help: String, make: @escaping @Sendable (ColumnID) -> any Step
    ) -> Option {
        Option(name, "COL", help) { use throws(UsageError) in
            let name = try use.text()
            return .step { make(try $0.column(named: name)) }
        }
    }
}

extension Cut {
    fileprivate init(separator: String) {
        self = .separator(text: ["\\t": "\t", "\\n": "\n"][separator] ?? separator)
    }
}

extension Arguments.Use {
    /// Its text, if that has an equals sign with something after it.
    fileprivate func assignment() throws(UsageError) -> String {
        let text = try text()
        guard text.unicodeScalars.dropLast().contains("=") else { throw misspelled }
        return text
    }

    fileprivate func matching() throws(UsageError) -> Matching {
        Matching(try details.choice(.match) ?? .exact)
    }

    /// Nil unless there is a key, and each is `COL=KEY`.
    fileprivate var keys: [String]? {
        details.texts(.on).nonEmpty.flatMap {
            $0.allSatisfy { $0.unicodeScalars.contains("=") } ? $0 : nil
        }
    }

    fileprivate func pairs(_ keys: [String], of table: any Table, and other: TableRef) throws
        -> [KeyPair]
    {
        try keys.map { text in
            let (key, otherKey) = try table.split(assignment: text)
            return try Failure.about(value) {
                let columns = try other.open().table.columns
                return KeyPair(key, equals: columns.reference(at: try columns.index(of: otherKey)))
            }
        }
    }

    fileprivate var misspelled: UsageError {
        let rows = option.value.hasPrefix("ROW") ? ", with rows counted from 1" : ""
        return UsageError(
            message: "\(option.spelling) takes \(option.value)\(rows), not '\(value)'")
    }

    /// Reads `ROW`, or `ROW:TEXT`.
    fileprivate func row(thenText: Bool) throws(UsageError) -> (row: Int, text: String) {
        let parts = try text().unicodeScalars.split(
            separator: ":", maxSplits: 1, omittingEmptySubsequences: false
        ).map(String.init)
        guard let row = Int(parts[0]), row > 0, parts.count == (thenText ? 2 : 1) else {
            throw misspelled
        }
        return (row, parts[parts.count - 1])
    }

    fileprivate func otherTable() throws(UsageError) -> TableRef {
        do {
            return TableRef(
                value, options: try details.ofOtherFile.readOptions(), formats: .builtIn)
        } catch {
            throw UsageError(message: error.message.replacing(/(^| )--/) { $0.1 + "--other-" })
        }
    }
}

extension Table {
    fileprivate func columns(inList names: String) throws -> [ColumnID] {
        try columns.indices(ofList: names).map { columnIDs[$0] }
    }

    /// Reads `COL=VALUE`. Either may hold more signs, so the columns decide where it splits.
    fileprivate func split(assignment: String) throws -> (column: ColumnID, value: String) {
        let scalars = assignment.unicodeScalars
        let signs = scalars.indices.filter { scalars[$0] == "=" }
        let sign = signs.first { (try? column(named: String(scalars[..<$0]))) != nil } ?? signs[0]
        return (try column(named: String(scalars[..<sign])), String(scalars[sign...].dropFirst()))
    }
}
