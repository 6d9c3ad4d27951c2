import RowanEdits
import RowanFiles
import RowanFormatKit
import RowanSteps
import RowanSupport
import RowanTables
import Translation

/// The part of a combined table's edits that belongs to one of its files, in that file's terms.
struct MemberEdits {
    private(set) var edits = Edits()
    /// The combined table's records that the file is to have.
    let records: [Range<Int>]
    /// How many cells are written in another spelling than the table has.
    private(set) var respelledCount = 0
    private let member: Member
    private let mapping: CombinedColumns.Mapping
    private let storedRows: Range<Int>
    /// The file's numbers for the new records.
    private var added: [(combined: Range<Int>, own: Range<Int>)] = []

    /// For each file, the records that it is to have. A new one goes to the file of the record above it, or below it at the very top.
    static func records(of table: EditedTable, in combined: CombinedTable) -> [[Range<Int>]] {
        var records = [[Range<Int>]](repeating: [], count: combined.members.count)
        let runs = table.order.runs(at: 0..<table.rowCount)
        var member =
            runs.first { RecordID(number: $0.lowerBound).isStored }.map {
                combined.member(holding: $0.lowerBound)
            } ?? 0
        for run in runs {
            var rest = run
            while !rest.isEmpty {
                var piece = rest
                if let row = RecordID(number: rest.lowerBound).storedRow {
                    let holder = combined.member(holding: row)
                    piece = rest.prefix(combined.starts[holder + 1] - row)
                    member = holder
                }
                records[member].append(piece)
                rest = rest.dropFirst(piece.count)
            }
        }
        return records
    }

    init(
        _ table: EditedTable, records: [Range<Int>], ofMember index: Int, in combined: CombinedTable
    ) throws {
        self.records = records
        member = combined.members[index]
        mapping = combined.combined.mappings[index]
        storedRows = combined.rows(ofMember: index)
        guard !member.columns.isEmpty else { return }
        try arrangeRows()
        try editColumns(
            as: table,
            pathColumns: combined.combined.columns.indices.dropFirst(
                combined.combined.cellColumnCount))
    }

    /// Throws for what would only show when the file is written, or read again among the others.
    func check(convertsToUTF8: Bool) throws {
        let edited = member.source.table(with: edits)
        try member.source.abilities.check(edited)
        for (column, reading) in mapping.readings
        where reading.type.isDate && mapping.conversions[column] != nil
            && reading.profile.provesSpelling
        {
            guard
                let place = mapping.place(of: column).flatMap({
                    edited.place(of: ColumnID(place: $0))
                }),
                reading.typed(by: try edited.sample(ofColumnAt: place), number: place + 1).profile
                    .doubt != nil
            else { continue }
            throw DataError.refused(
                tr(
                    "No date in %s would be left to show whether the day or the month comes first, and the other files have another order. Open this file alone, and rewrite its dates first",
                    reading.label(number: place + 1)))
        }
        guard !convertsToUTF8,
            let encoding = member.source.reader.capability((any TextReading).self)?.text.encoding,
            !encoding.isUTF8
        else { return }
        let encoder = try TextEncoder(to: encoding)
        for column in edits.editedColumns(since: Edits()) {
            try edits.values(in: column).forEach(in: 0..<Int.max) { _, value in
                _ = try value.map { try encoder.encode(Array($0.text)) }
            }
        }
    }

    private func ownNumbers(ofStored rows: Range<Int>) -> [Range<Int>] {
        member.table.order.runs(at: rows.shifted(by: -storedRows.lowerBound))
    }

    private mutating func arrangeRows() throws {
        let kept = RangeSet(records.filter { RecordID(number: $0.lowerBound).isStored })
        let removed = RangeSet(RangeSet(storedRows).subtracting(kept).ranges.flatMap(ownNumbers))
        if !removed.isEmpty { edits.apply([.removeRows(removed)]) }
        var previous: Int?
        for run in records {
            let first = RecordID(number: run.lowerBound)
            guard !first.isStored else {
                previous = ownNumbers(ofStored: run).last?.last
                continue
            }
            let generation = edits.nextGeneration
            let pieces =
                first.storedRow.map {
                    ownNumbers(ofStored: $0..<$0 + run.count).map {
                        $0.shifted(by: generation * RecordID.generationSize)
                    }
                }
                ?? [RecordID.blanks(run.count, generation: generation)]
            var position = previous.flatMap(edits.rows.position).map { $0 + 1 } ?? 0
            var rest = run
            for piece in pieces {
                edits.apply([.insertRows([.init(position: position, numbers: piece)])])
                added.append((rest.prefix(piece.count), piece))
                position += piece.count
                rest = rest.dropFirst(piece.count)
                previous = piece.last
            }
        }
        if !edits.rows.isUnchanged { try member.source.abilities.require(.addRows) }
    }

    private mutating func editColumns(as table: EditedTable, pathColumns: Range<Int>) throws {
        let abilities = member.source.abilities
        var previous: ColumnID?
        let lastStored =
            table.columnIDs.lastIndex { $0.storedPlace != nil && !pathColumns.contains($0.number) }
            ?? -1
        for (index, (id, column)) in zip(table.columnIDs, table.columns).enumerated()
        where !pathColumns.contains(id.number) {
            let place = id.storedPlace.flatMap(mapping.place)
            let values = ownValues(
                of: table.edits.values(in: id), in: column,
                spelledLike: id.storedPlace.flatMap { mapping.readings[$0] }
                    ?? place.map { member.columns[$0] })
            var own = place.map(ColumnID.init(place:))
            // A file that lacks a column of the others gets it only for a cell that is filled.
            if own == nil, id.storedPlace == nil || !values.isEmpty {
                try abilities.require(.addColumns)
                let numbers = RecordID.blanks(1, generation: edits.nextGeneration)
                let isLast =
                    !abilities.allows(.changeColumns) || id.storedPlace != nil || index > lastStored
                let position =
                    isLast
                    ? edits.columns.count(stored: member.columns.count)
                    : previous.flatMap { edits.columns.position(of: $0.number) }.map { $0 + 1 } ?? 0
                let new = ColumnID(number: numbers.lowerBound)
                edits.apply([
                    .insertColumns([.init(position: position, numbers: numbers)]),
                    .type(column: new, like: column),
                ])
                if member.hasHeader { edits.apply([.name(column: new, column.name)]) }
                own = new
            } else if let own, member.hasHeader, let name = table.edits.names[id] {
                try abilities.require(.nameColumns)
                edits.apply([.name(column: own, name)])
            }
            guard let own else { continue }
            previous = own
            guard !values.isEmpty else { continue }
            try abilities.requireEditable(column: own)
            edits.apply([.patch(column: own, values)])
        }
        for (column, place) in mapping.places.enumerated()
        where table.place(of: ColumnID(place: column)) == nil {
            guard let place else { continue }
            edits.apply(
                try member.source.table(with: edits).deleting(column: ColumnID(place: place)).edits)
        }
    }

    /// Numbers and dates are written as the file spells its own.
    private mutating func ownValues(
        of values: ValueRuns, in column: Column, spelledLike model: Column?
    )
        -> ValueRuns
    {
        guard !values.isEmpty else { return values }
        var target = model ?? column
        if model?.type.isMeasured != true, column.type.isNumber,
            model?.profile.filledCount ?? 0 == 0,
            case let numbers = mapping.readings.values.filter(\.type.isNumber), !numbers.isEmpty
        {
            target = column
            target.spelling.hasDecimalComma = numbers.contains(where: \.spelling.hasDecimalComma)
        }
        let conversion = target.profile.doubt == nil ? Conversion(from: column, to: target) : nil
        let hasOtherDates =
            target.type.isDate && target.profile.doubt == nil
            && target.profile.examples != column.profile.examples
        let hasNulls = member.source.hasNulls
        var start = storedRows.lowerBound
        let stored = ownNumbers(ofStored: storedRows).map { own in
            defer { start += own.count }
            return (combined: start..<start + own.count, own: own)
        }
        var own = ValueRuns()
        for piece in stored + added {
            values.forEach(in: piece.combined) { numbers, value in
                guard var value else { return }
                let typed = value.field
                let converted = conversion.flatMap { value.text.withUnsafeBufferPointer($0.text) }
                if value.kind == .text, converted != nil || hasOtherDates {
                    value = RawField(
                        Field(target.text(forTyped: converted ?? typed.text, replacing: "")))
                    if value.field != typed { respelledCount += numbers.count }
                }
                if value.kind == .null, !hasNulls { value = RawField([]) }
                own.append(
                    numbers.shifted(by: piece.own.lowerBound - piece.combined.lowerBound), value)
            }
        }
        return own
    }
}
