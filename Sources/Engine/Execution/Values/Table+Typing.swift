import RowanSupport
import RowanTables
import Translation

extension Table {
    /// The column as numbers for `.decimal`, or as dates for `.date`. One that has too many other cells to have
    /// got that type is given it here. It throws if a sample has no such cell at all.
    package func column(_ id: ColumnID, readAs type: ColumnType) throws -> Column {
        let place = try requirePlace(of: id)
        let column = columns[place]
        guard type.isNumber ? !column.type.isNumber : !column.type.isDate else { return column }
        let sample = try sample(ofColumnAt: place)
        var typed = column.typed(
            by: sample, choice: TypeChoice(column: "", text: type.rawValue), number: place + 1)
        typed.profile.doubt = column.profile.doubt ?? typed.profile.doubt
        typed.profile.padsNumbers = false
        typed.profile.exponentCodes = column.profile.exponentCodes
        guard !column.profile.isMeantAsText,
            sample.allSatisfy({ MissingValue.isMark($0.text) })
                || sample.contains(where: { typed.value(of: $0.text) != nil })
        else {
            let name = column.label(number: place + 1)
            throw DataError.refused(
                type.isNumber
                    ? tr(
                        "The cells of %s are not read as numbers. If they should be, choose its type",
                        name)
                    : tr(
                        "The cells of %s are not read as dates. If they should be, choose its type",
                        name))
        }
        return typed
    }

    /// The column as numbers or durations, to be added up.
    package func columnOfAmounts(_ id: ColumnID) throws -> Column {
        let own = columns[try requirePlace(of: id)]
        // A file that has no type for durations declares them as text.
        if own.declaredType == .text, own.type == .text, let durations = try? columnOfDurations(id)
        {
            return durations
        }
        return try (own.profile.lookalike ?? own.type).isClock
            ? columnOfDurations(id) : column(id, readAs: .decimal)
    }

    /// It throws unless a sample has durations, and no times that can only be times of day.
    private func columnOfDurations(_ id: ColumnID) throws -> Column {
        let place = try requirePlace(of: id)
        let own = columns[place]
        guard own.type != .duration else { return own }
        let sample = try sample(ofColumnAt: place)
        let typed = own.typed(
            by: sample, choice: TypeChoice(column: "", text: ColumnType.duration.rawValue),
            number: place + 1)
        guard !own.spelling.isOfDayOnly, !typed.spelling.isOfDayOnly else {
            throw DataError.timesOfDay(in: label(of: id))
        }
        guard own.type == .time || sample.contains(where: { typed.value(of: $0.text) != nil })
        else {
            throw DataError.refused(
                tr(
                    "The cells of %s are not read as durations. If they should be, choose its type",
                    label(of: id)))
        }
        return typed
    }

    /// The column as numbers, dates or durations if many of its cells look like those, and otherwise as it is.
    package func columnAsItLooks(_ id: ColumnID) throws -> Column {
        let own = columns[try requirePlace(of: id)]
        guard let looks = own.profile.lookalike else { return own }
        return (try? looks.isClock ? columnOfDurations(id) : column(id, readAs: looks)) ?? own
    }

    /// A few stretches of cells from the first row to the last.
    package func sample(ofColumnAt place: Int) throws -> [Field] {
        var fields: [Field] = []
        try forEach(of: sampledRows, cellLimit: 256) {
            fields.append($1.field(row: $0, column: place))
        }
        return fields
    }

    /// Only the rows of a sample, in memory, for whoever samples many columns. It has the same samples as this table.
    package func sampled() throws -> any Table {
        var builder = RecordBatch.Builder(firstRow: 0, cellLimit: .max)
        try forEach(of: sampledRows, cellLimit: 256) {
            try builder.copyRecord(of: $1, row: $0, cellCount: $1.cellCount(inRow: $0))
        }
        return BatchTable(builder.batch, schema: schema)
    }

    private var sampledRows: [Int] {
        let stretchCount = 8
        let length = 250
        return stride(from: 0, to: rowCount, by: max(rowCount / stretchCount, length)).flatMap {
            ($0..<rowCount).prefix(length)
        }
    }
}
