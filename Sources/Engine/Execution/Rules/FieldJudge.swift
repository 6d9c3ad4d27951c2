import RowanPlans
import RowanSupport
import RowanTables

/// Puts the rules that need no other row to the cells of one column. It is for one thread.
package final class FieldJudge {
    private let field: BoundRules.Field
    private let rules: [Rule]
    private let digester: CellDigester
    private let finder: (any Finder)?
    /// The rows whose cells have been judged by all but the pattern.
    private var rowsToMatch: [Int] = []

    init(_ field: BoundRules.Field, of rules: BoundRules) throws {
        self.field = field
        self.rules = rules.rules
        digester = rules.digester
        finder = try field.pattern.map {
            try TextPattern("\\A(?:\($0.text))\\z", isRegex: true, matchesCase: true).makeFinder()
        }
    }

    /// Nil for a column that has no rules.
    package convenience init?(for column: ColumnID, of rules: BoundRules) throws {
        guard let field = rules.fields.first(where: { $0.id == column }), field.isChecked else {
            return nil
        }
        try self.init(field, of: rules)
    }

    /// The rules that one cell fails.
    package func failures(of cell: Field) throws -> [Rule] {
        var failed: [Int] = []
        try RecordBatch([cell]).withCells {
            _ = judge([0], column: 0, of: $0) { _, rule in failed.append(rule) }
            try judgePattern(column: 0, of: $0) { _, rule in failed.append(rule) }
        }
        return failed.sorted().map { rules[$0] }
    }

    /// Applies all the rules but the pattern. For a field that is part of a key, it returns a digest for each row, which is zero if the cell has no value.
    func judge(
        _ rows: [Int], column: Int, of cells: BatchCells, fail: (_ row: Int, _ rule: Int) -> Void
    ) -> [UInt128] {
        let field = field
        let type = field.type
        let bounds = field.bounds
        let lengths = field.lengths
        let hasKeys = type.kind.hasKeys
        let isEmptyMissing = field.missing.contains([])
        let marks = field.missing.filter { !$0.isEmpty }
        let needsDigests = field.isInKey || !field.choices.isEmpty
        var digests = [UInt128](repeating: 0, count: needsDigests ? rows.count : 0)
        var filled = [Int](counting: rows.indices)
        filled.keep { index in
            let row = rows[index]
            let cell = cells[row, column]
            let isNull = !cells.kinds.isEmpty && cells.kind(row: row, column: column) == .null
            guard !isNull,
                !(cell.isEmpty
                    ? isEmptyMissing : !marks.isEmpty && marks.contains { $0.elementsEqual(cell) })
            else {
                if let rule = field.requiredRule, !cell.isUnavailable { fail(row, rule) }
                return false
            }
            if hasKeys {
                guard let key = type.key(for: cell) else {
                    fail(row, field.typeRule)
                    return false
                }
                for bound in bounds
                where key == FieldType.notANumber
                    || !bound.comparison.holds(key < bound.key ? -1 : key == bound.key ? 0 : 1)
                { fail(row, bound.rule) }
                if needsDigests { digests[index] = type.digest(of: cell, keyed: key, by: digester) }
                return true
            }
            var length: Int?
            if !type.takesAnyText {
                guard let value = type.value(of: cell) else {
                    fail(row, field.typeRule)
                    return false
                }
                length = value.length
            }
            for limit in lengths
            where !(length.map(limit.range.contains) ?? cell.hasLength(in: limit.range)) {
                fail(row, limit.rule)
            }
            if needsDigests {
                digests[index] =
                    type.takesAnyText
                    ? digester.digest(of: cell) | 1 << 64 : type.digest(of: cell, by: digester) ?? 0
            }
            return true
        }
        for choice in field.choices {
            // Hashing a digest again costs more than going through a short list.
            let few = choice.digests.count <= 16 ? Array(choice.digests) : nil
            for index in filled
            where !(few?.contains(digests[index]) ?? choice.digests.contains(digests[index])) {
                fail(rows[index], choice.rule)
            }
        }
        if finder != nil { rowsToMatch += filled.map { rows[$0] } }
        return digests
    }

    /// Applies the pattern to the rows of a batch that have been judged. A finder times itself by whole batches.
    func judgePattern(column: Int, of cells: BatchCells, fail: (_ row: Int, _ rule: Int) -> Void)
        throws
    {
        guard let finder, let rule = field.pattern?.rule else { return }
        var others = exchange(&rowsToMatch, with: [])
        try others.remove { try finder.narrow(&$0, in: cells, column: column) }
        for row in others { fail(row, rule) }
    }
}

extension UnsafeBufferPointer<UInt8> {
    /// Whether it has so many code points. Each takes a byte at least, which settles most cells without counting.
    @inline(__always) fileprivate func hasLength(in range: ClosedRange<Int>) -> Bool {
        range.lowerBound == 0 && count <= range.upperBound
            || range.contains(count { !UTF8.isContinuation($0) })
    }
}
