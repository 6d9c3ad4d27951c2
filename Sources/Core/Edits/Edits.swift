import RowanTables

/// One reversible change, addressed by the numbers of records and columns.
package enum Edit: Sendable {
    case patch(column: ColumnID, ValueRuns)
    case insertRows([IdentityOrder.Placement])
    case removeRows(RangeSet<Int>)
    case insertColumns([IdentityOrder.Placement])
    case removeColumns(RangeSet<Int>)
    case name(column: ColumnID, String?)
    /// Has a column read as the given one is: a new column, or one whose cells are now spelled another way.
    case type(column: ColumnID, like: Column?)
    case arrangeRows(IdentityOrder)
    case arrangeColumns(IdentityOrder)

    /// The runs are sorted and do not overlap.
    package static func set(column: ColumnID, _ runs: [ValueRun]) -> Edit {
        .patch(column: column, ValueRuns(runs))
    }
}

/// All that has been laid over a file since it was opened. Its size follows the edits, not the file.
package struct Edits: Sendable {
    package private(set) var rows: IdentityOrder = IdentityOrder()
    package private(set) var columns: IdentityOrder = IdentityOrder()
    /// The edited cells of each column. A deleted row or column keeps its values, so that undo can restore it.
    package private(set) var values: [ColumnID: ValueRuns] = [:]
    package private(set) var names: [ColumnID: String] = [:]
    /// Models for the columns that are not read as the file's are. No save writes them.
    package private(set) var types: [ColumnID: Column] = [:]
    /// It never goes down, so that no number is given out twice.
    package private(set) var nextGeneration = 1

    package init() {}

    package var isEmpty: Bool {
        rows.isUnchanged && columns.isUnchanged && values.isEmpty && names.isEmpty && types.isEmpty
    }

    package func values(in column: ColumnID) -> ValueRuns { values[column] ?? ValueRuns() }

    package func value(of record: RecordID, column: ColumnID) -> Field? { values[column]?[record] }

    package func hasSameValues(inColumn column: ColumnID, as other: Edits) -> Bool {
        values[column] == other.values[column]
    }

    /// The numbers that commands have given to new records and columns.
    package func numbersGiven(since old: Edits) -> RangeSet<Int> {
        RangeSet(
            min(old.nextGeneration, nextGeneration) * RecordID.generationSize..<nextGeneration
                * RecordID.generationSize)
    }

    /// The same edits for a wider table, which has so many more columns before these.
    package func shiftingColumns(by distance: Int) -> Edits {
        func shifted<Value>(_ values: [ColumnID: Value]) -> [ColumnID: Value] {
            Dictionary(
                uniqueKeysWithValues: values.map { id, value in
                    (id.storedPlace.map { ColumnID(place: $0 + distance) } ?? id, value)
                })
        }
        let limit = RecordID.storedLimit
        var edits = self
        edits.columns = IdentityOrder(
            [0..<distance]
                + columns.runs.map {
                    $0.lowerBound < limit ? $0.shifted(by: distance).clamped(to: 0..<limit) : $0
                })
        edits.values = shifted(values)
        edits.names = shifted(names)
        edits.types = shifted(types)
        return edits
    }

    func withRows(_ order: IdentityOrder) -> Edits {
        var edits = self
        edits.rows = order
        return edits
    }

    /// Returns the edits that undo these, in the order to apply them.
    @discardableResult
    package mutating func apply(_ edits: [Edit]) -> [Edit] { edits.map { apply($0) }.reversed() }

    private mutating func apply(_ edit: Edit) -> Edit {
        switch edit {
        case .patch(let column, let patch):
            let displaced = values[column, default: ValueRuns()].assign(patch)
            if values[column]?.isEmpty == true { values[column] = nil }
            return .patch(column: column, displaced)
        case .insertRows(let placements):
            rows.insert(placements)
            take(placements.map(\.numbers))
            return .removeRows(RangeSet(placements.map(\.numbers)))
        case .removeRows(let numbers):
            return .insertRows(rows.remove(numbers))
        case .insertColumns(let placements):
            columns.insert(placements)
            take(placements.map(\.numbers))
            return .removeColumns(RangeSet(placements.map(\.numbers)))
        case .removeColumns(let numbers):
            return .insertColumns(columns.remove(numbers))
        case .name(let column, let name):
            defer { names[column] = name }
            return .name(column: column, names[column])
        case .type(let column, let model):
            defer { types[column] = model }
            return .type(column: column, like: types[column])
        case .arrangeRows(let order):
            defer { rows = order }
            take(order.runs)
            return .arrangeRows(rows)
        case .arrangeColumns(let order):
            defer { columns = order }
            take(order.runs)
            return .arrangeColumns(columns)
        }
    }

    private mutating func take(_ numbers: [Range<Int>]) {
        nextGeneration = numbers.reduce(nextGeneration) {
            max($0, $1.lowerBound / RecordID.generationSize + 1)
        }
    }

    /// The records that are in both, and have another value in this column.
    package func changedRecords(inColumn column: ColumnID, since old: Edits) -> RangeSet<Int> {
        let changed = values(in: column).changes(since: old.values(in: column)).numbers
        return [rows, old.rows].reduce(changed) { numbers, order in
            order.isUnchanged
                ? numbers.intersection(RangeSet(order.runs))
                : RangeSet(order.placements(of: numbers).map(\.numbers))
        }
    }

    /// The columns that are still there and have values here or in `old`, from left to right.
    package func editedColumns(since old: Edits) -> [ColumnID] {
        Set(values.keys).union(old.values.keys)
            .compactMap { column in columns.position(of: column.number).map { ($0, column) } }
            .sorted(by: <).map(\.1)
    }

    func renamedColumns(since old: Edits) -> [ColumnID] {
        Set(names.keys).union(old.names.keys).sorted().filter {
            names[$0] != old.names[$0] && columns.position(of: $0.number) != nil
                && old.columns.position(of: $0.number) != nil
        }
    }

    package func differs(from old: Edits) -> Bool {
        rows != old.rows || columns != old.columns || !renamedColumns(since: old).isEmpty
            || editedColumns(since: old).contains { column in
                values(in: column).hasChange(since: old.values(in: column)) {
                    !rows.placements(of: RangeSet($0)).isEmpty
                }
            }
    }
}
