import RowanFormatKit
import RowanPlans
import RowanSupport
import RowanTables
import Translation

/// Gives columns their types, from a sample of the records: at first of the top rows, at last of the whole file.
struct TypeInference: Sendable {
    private static let cellLimit = 2048
    private static let stretchCount = 16
    private static let fittedRowCount = 24
    /// From so many rows on, the sample is smaller.
    private static let largeRowCount = 20_000

    let reader: any RecordReader
    let options: ReadOptions
    /// False if the types are all that is wanted, and not what the cells look like.
    var needsProfiles = true

    /// The columns of a file that is likely to be written in the same way. They are taken if a small sample fits them.
    var model: [Column]?

    private var choices: [TypeChoice] { options.types }

    /// Tells a status's records from its other rows, and sets the types of its columns and its warnings about both.
    func apply(to status: inout SourceStatus) throws {
        let isFinal = status.phase == .complete
        for alias in options.aliases
        where !status.columns.contains(where: { $0.name.nameKey == alias.name.nameKey }) {
            status.columns.firstIndex { $0.name.nameKey == alias.other.nameKey }.map {
                status.columns[$0].name = alias.name
            }
        }
        func inferTypes(besides others: RangeSet<Int>) throws {
            if let model, try fits(model, status, besides: others) {
                for place in model.indices { status.columns[place].read(like: model[place]) }
                return
            }
            try apply(
                samples: sampleByKey(of: status, isFinal: isFinal)
                    ?? sampleByRow(of: status, besides: others, isFinal: isFinal), to: &status,
                isFinal: isFinal)
        }
        guard let hints = reader.capability((any LaidOut).self)?.layoutHints else {
            return try inferTypes(besides: RangeSet())
        }
        var survey = try LayoutSurvey(
            of: StoredTable(reader, status: status), hints: hints, options: options)
        let fillers = survey.numbers
        try inferTypes(besides: fillers)
        if isFinal { try survey.findTotals(in: StoredTable(reader, status: status)) }
        status.nonRecords = try survey.nonRecords(in: StoredTable(reader, status: status))
        if status.nonRecords.numbers != fillers {
            try inferTypes(besides: status.nonRecords.numbers)
        }
    }

    /// The status with the types that counting would end in. Nil if only counting can tell those.
    func foreseen(_ status: SourceStatus) throws -> SourceStatus? {
        guard let samples = try sampleByKey(of: status, isFinal: true) else { return nil }
        var status = status
        try apply(samples: samples, to: &status, isFinal: true)
        return status
    }

    private func apply(samples: [[Field]], to status: inout SourceStatus, isFinal: Bool) throws {
        var columns = status.columns
        var chosen: [Int: TypeChoice] = [:]
        // Until all is read, a column that was named may be still to come.
        for choice in choices where isFinal || (try? columns.index(of: choice.column)) != nil {
            chosen[try columns.index(of: choice.column)] = choice
        }
        let cores = WorkPool.cores(for: 10 * samples.reduce(0) { $0 + $1.count })
        let found = try WorkPool.share(
            columns.indices, among: min(4 * cores - 3, max(columns.count, 1))
        ) { [columns, chosen] places in
            places.map { place in
                let guess = ColumnGuess(
                    for: columns[place], fields: samples[place],
                    choice: chosen[place]
                        ?? (reader.knowsTypes ? TypeChoice(like: columns[place]) : nil))
                return (guess: guess, profile: ColumnProfile(of: samples[place], guess: guess))
            }
        }.flatMap { $0 }
        let guesses = found.map(\.guess)

        // A column that could be read either way follows the others in the file.
        let commas = Set(guesses.compactMap(\.hasDecimalComma))
        let orders = Set(guesses.compactMap(\.dateOrder)).subtracting([.yearFirst])
        let usesSemicolons = reader.summary.delimiter == ";"
        let usual = Spelling(
            hasDecimalComma: commas.count == 1 && reader.summary.delimiter != nil
                ? commas == [true] : usesSemicolons,
            dateOrder: orders == [.monthFirst] ? .monthFirst : .dayFirst)

        var warnings: [Finding] = []
        for (index, guess) in guesses.enumerated() {
            var column = columns[index]
            column.profile = found[index].profile
            if reader.knowsTypes, chosen[index] == nil {
                columns[index] = column
                continue
            }
            column.type = guess.type
            let known = options.usualSpellings.last {
                $0.column.nameKey == column.name.nameKey && $0.type.isDate == guess.type.isDate
            }
            column.spelling = guess.spelling(
                completedBy: Spelling(
                    hasDecimalComma: known?.hasDecimalComma ?? usual.hasDecimalComma,
                    dateOrder: known?.dateOrder ?? usual.dateOrder))
            var isSettled = false
            if case .spelling(let cell) = guess.doubt {
                if [.integer, .decimal].contains(guess.type), chosen[index] == nil {
                    column.type =
                        ColumnType.number(cell, column.spelling)?.isWhole == true
                        ? .integer : .decimal
                }
                isSettled =
                    known != nil
                    || (guess.type.isDate
                        ? orders.count == 1 : commas.count == 1 || !usesSemicolons)
            }
            if let doubt = guess.doubt, !isSettled {
                let message = doubt.message(about: column, number: index + 1)
                column.profile.doubt = message
                warnings.append(Finding(.doubt, message))
            }
            columns[index] = column
        }
        status.columns = columns
        if reader.capability((any Executor).self)?.ownRules != nil {
            status.typeWarnings = zip(columns, 1...).filter {
                $0.0.type.isMeasured != $0.0.declaredType?.isMeasured
            }.map {
                Finding(
                    .doubt,
                    tr(
                        "The server filters, sorts and totals %s by its own type, and not the one that you chose",
                        $0.label(number: $1)))
            }
            return
        }
        if isFinal { status.typeWarnings = warnings }
    }

    /// Whether the first records and the last are as a model's columns would have them.
    private func fits(_ model: [Column], _ status: SourceStatus, besides others: RangeSet<Int>)
        throws -> Bool
    {
        guard !reader.declaresTypes, model.map(\.name) == status.columns.map(\.name),
            model.allSatisfy({ $0.profile.doubt == nil })
        else { return false }
        let table = StoredTable(reader, status: status)
        let ends = [
            (0..<table.rowCount).prefix(Self.fittedRowCount),
            (0..<table.rowCount).dropFirst(Self.fittedRowCount).suffix(Self.fittedRowCount),
        ]
        let readers = model.map(CellReader.init)
        let rivals = model.map { column in
            var rival = column
            rival.spelling.hasDecimalComma.toggle()
            rival.spelling.dateOrder =
                column.spelling.dateOrder == .monthFirst ? .dayFirst : .monthFirst
            return CellReader(rival)
        }
        // The model's spelling is no evidence for cells that read as well in the other.
        var ambiguous = Set<Int>()
        var proven = Set<Int>()
        var fits = true
        for end in ends {
            try table.forEachBatch(in: end, columns: .all) { rows, cells in
                let records = rows.filter { !others.contains($0) }
                for (place, column) in model.enumerated()
                where fits && (readers[place].isTyped || column.profile.filledCount == 0) {
                    for row in records where !proven.contains(place) {
                        guard let key = readers[place].key(for: cells[row, place]) else { continue }
                        switch rivals[place].key(for: cells[row, place]) {
                        case nil: proven.insert(place)
                        case key: break
                        default: ambiguous.insert(place)
                        }
                    }
                    fits = records.allSatisfy { row in
                        let cell = cells[row, place]
                        return cell.isBlank
                            || readers[place].key(for: cell) != nil && !readers[place].isCode(cell)
                                && (column.type == .decimal
                                    || readers[place].number(in: cell)?.isWhole != false)
                                && (column.type != .date
                                    || readers[place].date(in: cell)?.nanoseconds == nil)
                    }
                }
            }
        }
        return fits && ambiguous.isSubset(of: proven)
    }

    private func sampleByKey(of status: SourceStatus, isFinal: Bool) throws -> [[Field]]? {
        guard isFinal, status.rowCount >= Self.largeRowCount,
            let batch = try reader.capability((any Executor).self)?.sample(
                stretchCount: Self.stretchCount,
                length: sampleSize(for: status, isFinal: true) / Self.stretchCount,
                cellLimit: Self.cellLimit)
        else { return nil }
        return status.columns.indices.map { column in
            batch.rows.map { batch.field(row: $0, column: column) }
        }
    }

    private func sampleByRow(of status: SourceStatus, besides others: RangeSet<Int>, isFinal: Bool)
        throws -> [[Field]]
    {
        var samples = [[Field]](repeating: [], count: status.columns.count)
        try StoredTable(reader, status: status).forEach(
            of: sampleRows(of: status, besides: others, isFinal: isFinal), cellLimit: Self.cellLimit
        ) {
            row, batch in
            for column in samples.indices {
                samples[column].append(batch.field(row: row, column: column))
            }
        }
        return samples
    }

    private func sampleSize(for status: SourceStatus, isFinal: Bool) -> Int {
        let cellBudget =
            reader.sampleLimit
            ?? (!isFinal ? 3000 : status.rowCount < Self.largeRowCount ? 30_000 : 8000)
        return max(cellBudget / max(status.columns.count, 1), isFinal ? Self.stretchCount : 4)
    }

    /// The rows of the sample, which are all records.
    private func sampleRows(of status: SourceStatus, besides others: RangeSet<Int>, isFinal: Bool)
        -> [Int]
    {
        let positions = samplePositions(
            among: status.rowCount - others.numberCount, of: status, isFinal: isFinal)
        guard !others.isEmpty else { return positions }
        var records = IdentityOrder()
        _ = records.remove(others)
        return positions.map(records.number)
    }

    /// Stretches of records from the first to the last, which for a small table are all of them.
    private func samplePositions(among recordCount: Int, of status: SourceStatus, isFinal: Bool)
        -> [Int]
    {
        let count = sampleSize(for: status, isFinal: isFinal)
        let stretchCount = Self.stretchCount
        guard needsProfiles || !reader.declaresTypes || !choices.isEmpty else { return [] }
        guard isFinal, count < recordCount, !reader.declaresTypes || !choices.isEmpty else {
            return Array(0..<min(count, recordCount))
        }
        let length = count / stretchCount
        return (0..<stretchCount).flatMap { stretch in
            let start = (recordCount - length) * stretch / (stretchCount - 1)
            return start..<start + length
        }
    }
}
