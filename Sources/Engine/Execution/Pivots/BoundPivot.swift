import RowanPlans
import RowanSupport
import RowanTables
import Translation

/// A pivot that has been checked against a table, with each column as it will be read.
package struct BoundPivot: Sendable {
    package struct Part: Sendable {
        package let id: ColumnID
        var place: Int
        package let column: Column

        init(_ column: Column, id: ColumnID, in table: any Table) throws {
            self.id = id
            self.column = column
            place = try table.requirePlace(of: id)
        }

        /// What a column of the result is named after.
        package var name: String { column.name.isEmpty ? "#\(place + 1)" : column.name }
    }

    package struct Key: Sendable {
        package var part: Part
        package let period: DatePeriod?
        package let band: Band?

        /// The column that holds its values in the result.
        package var resultColumn: Column {
            let type: ColumnType =
                switch period {
                case nil: band.map { $0.isWhole ? .integer : .decimal } ?? part.column.type
                case .year: .integer
                case .week, .quarter: .text
                case .day, .month: .date
                }
            var column = Column(name: part.name, declaredType: type == .image ? .text : type)
            if period == nil, band == nil { column.spelling = part.column.spelling }
            return column
        }
    }

    package struct Figure: Sendable {
        package let function: Total.Function
        package var part: Part?
        package let show: Total.Show?
        /// In partial totals, the place of the cell that says how many each stands for.
        var weightPlace: Int?
        /// In partial totals, whether the executor has counted the distinct values itself.
        var isCounted = false

        var isSum: Bool { function == .sum || function == .mean }

        package var resultColumn: Column {
            guard let show else { return plainColumn }
            var column = show == .share ? Column(name: "", declaredType: .decimal) : plainColumn
            column.name = "\(show)(\(plainColumn.name))"
            return column
        }

        /// Its column, if it is shown as it is.
        var plainColumn: Column {
            let name = part.map { "\(function)(\($0.name))" } ?? function.rawValue
            guard let read = part?.column, function != .count, function != .distinct else {
                return Column(name: name, declaredType: .integer)
            }
            let isWhole = read.type == .integer && function != .mean && function != .median
            guard !read.type.isNumber else {
                return Column(name: name, declaredType: isWhole ? .integer : .decimal)
            }
            var column = Column(name: name, declaredType: read.type == .image ? .text : read.type)
            column.spelling = read.spelling
            return column
        }
    }

    let pivot: Pivot
    /// With the one that goes across as the last.
    package private(set) var keys: [Key]
    package private(set) var figures: [Figure]

    init(_ pivot: Pivot, in table: any Table) throws {
        guard !pivot.totals.isEmpty else { throw DataError.refused(tr("A pivot needs a total")) }
        guard pivot.top ?? 1 > 0 else {
            throw DataError.refused(tr("The number of the largest rows must be above zero"))
        }
        self.pivot = pivot
        keys = try pivot.allKeys.map { key in
            let column =
                try key.period == nil && key.band == nil || table.hasOwnRules
                ? table.columns[table.requirePlace(of: key.column)]
                : table.column(key.column, readAs: key.band == nil ? .date : .decimal)
            return Key(
                part: try Part(column, id: key.column, in: table),
                period: key.band == nil ? key.period ?? key.period(in: table) : nil,
                band: try key.band.map { try Band(width: $0, in: column) })
        }
        figures = try pivot.totals.map { total in
            guard total.column != nil || total.function == .count else {
                throw DataError.refused(
                    tr("The total “%s” needs a column", total.function.rawValue))
            }
            return Figure(
                function: total.function,
                part: try total.column.map {
                    try Part(Self.column($0, for: total.function, in: table), id: $0, in: table)
                }, show: total.show)
        }
        for figure in figures where figure.show != nil {
            guard figure.plainColumn.addsUp else {
                throw DataError.refused(
                    tr(
                        "“%s” is not an amount, so it has no share, change or running total",
                        figure.plainColumn.name))
            }
        }
    }

    /// For each figure, the first one that gathers the same.
    var gatherers: [Int] {
        figures.enumerated().map { index, figure in
            figures.firstIndex { $0.isSum && figure.isSum && $0.part?.id == figure.part?.id }
                ?? index
        }
    }

    package var parts: [Part] { keys.map(\.part) + figures.compactMap(\.part) }

    /// `rows` are as for a scan.
    func groups(
        in table: any Table, rows: RowList?, narrowedBy query: Query, progress: WorkProgress
    ) throws -> (outcomes: [GroupingWorker.Outcome], findings: [Finding]) {
        try table.requireQueryable()
        return try Scan(
            table: table, rows: rows, columns: ColumnSet(pivot.columns), progress: progress
        ).run(narrowedBy: query) { GroupingWorker(self) }
    }

    /// One cell that is NaN or infinite takes the place of its whole group's figure.
    private func requireFiniteFigures(in batch: RecordBatch) throws {
        for (index, figure) in askedFigures.map({ figures[$0] }).enumerated()
        where [.sum, .mean, .min, .max].contains(figure.function) {
            guard let part = figure.part, part.column.declaredType?.isMeasured == true else {
                continue
            }
            let place = keys.count + 2 * index
            let texts = batch.withCells { cells in
                cells.rows.filter { cells[$0, place].last?.isLetter == true }
            }.lazy.map { batch.text(row: $0, column: place) }
            guard let odd = texts.first(where: { $0.hasSuffix("nfinity") || $0 == "NaN" }) else {
                continue
            }
            throw DataError.refused(
                tr(
                    "Some cells of %s are “%s”, so the server has no total. Filter them out",
                    part.column.label(number: part.place + 1), odd))
        }
    }

    /// A server has dates and times that Rowan cannot rank, such as those before Christ. To leave one out would give
    /// another figure than the server's.
    private func requireReadableTimes(in batch: RecordBatch) throws {
        for (index, figure) in askedFigures.map({ figures[$0] }).enumerated()
        where [.min, .max, .median].contains(figure.function) {
            guard let part = figure.part, part.column.type.isMeasured, !part.column.type.isNumber
            else { continue }
            let reader = CellReader(part.column)
            let place = keys.count + 2 * index
            let odd = batch.rows.first { row in
                batch.withBytes(row: row, column: place) {
                    !$0.isBlank && reader.key(for: $0) == nil
                }
            }
            guard let odd else { continue }
            throw DataError.refused(
                tr(
                    "Rowan cannot put “%s” in order among the cells of %s. Filter it out, or use an SQL tab",
                    batch.text(row: odd, column: place).excerpt,
                    part.column.label(number: part.place + 1)))
        }
    }

    /// The pivot as an executor is asked for it.
    var grouping: Pivot {
        Pivot(
            keys: zip(keys, pivot.allKeys).map {
                GroupColumn($0.part.id, period: $0.period, band: $1.band)
            },
            totals: askedFigures.map {
                Total(pivot.totals[$0].function, of: pivot.totals[$0].column)
            })
    }

    /// The indices of the figures that an executor is asked for, in the order of its answer.
    private var askedFigures: [Int] {
        gatherers.enumerated().filter { $0 == $1 }.map(\.element)
    }

    /// See `Executor.totals`.
    func groups(fromPartialTotals next: Executor.Batches, isFinal: Bool = false) throws
        -> GroupingWorker.Outcome
    {
        var plan = self
        for index in keys.indices { plan.keys[index].part.place = index }
        for (rank, index) in askedFigures.enumerated() {
            plan.figures[index].part?.place = keys.count + 2 * rank
            plan.figures[index].weightPlace = keys.count + 2 * rank + 1
            plan.figures[index].isCounted = isFinal
        }
        var worker = GroupingWorker(plan)
        while let batch = try next() {
            try requireFiniteFigures(in: batch)
            try requireReadableTimes(in: batch)
            var rows = Array(batch.rows)
            try batch.withCells { try worker.visit(&rows, in: $0) }
        }
        return worker.outcome
    }

    private static func column(_ id: ColumnID, for function: Total.Function, in table: any Table)
        throws -> Column
    {
        switch function {
        // A server goes by its own types, and refuses what it cannot total.
        case _ where table.hasOwnRules, .count, .distinct:
            return table.columns[try table.requirePlace(of: id)]
        case .sum, .mean: return try table.columnOfAmounts(id)
        case .min, .max: return try table.columnAsItLooks(id)
        case .median:
            let column = try table.columnAsItLooks(id)
            return column.type.isMeasured ? column : try table.column(id, readAs: .decimal)
        }
    }
}
