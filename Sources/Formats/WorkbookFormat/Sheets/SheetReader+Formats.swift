import RowanSupport
import RowanTables

extension SheetReader: CellFormatting {
    func formatted(_ value: String, of record: RecordID, column: ColumnID, isEdited: Bool)
        -> String?
    {
        guard let facts = finalFacts, let cell = address(of: record, column: column),
            value.utf8.count < 40,
            !value.isEmpty
        else { return nil }
        let format = facts.styles.format(
            ofStyle: facts.styles.style(at: cell, from: layout.firstRow))
        guard !format.code.isEmpty, format.kind != .text,
            isEdited || facts.columns.dropFirst(cell.column).first?.isText(row: cell.row) == false,
            let number = format.kind.isMoment
                ? Self.days(in: value) : value.last?.isNumber == true ? Double(value) : nil
        else { return nil }
        return formatCodes.withLock { codes in
            if codes[format.code] == nil { codes[format.code] = FormatCode(format.code) }
            return codes[format.code]
        }?.text(for: number)
    }

    func formatCode(of column: ColumnID) -> String? {
        guard let styles = finalFacts?.styles, let place = column.storedPlace else { return nil }
        return styles.format(
            ofStyle: styles.commonestStyle(
                inColumn: layout.firstColumn + place, from: layout.firstRow)
        ).code.nonEmpty
    }

    func formatCode(of record: RecordID, column: ColumnID) -> String? {
        guard let styles = finalFacts?.styles, let cell = address(of: record, column: column) else {
            return nil
        }
        return styles.format(ofStyle: styles.style(at: cell, from: layout.firstRow)).code.nonEmpty
    }

    func formatCodes(in column: ColumnID) -> Set<String> {
        guard let styles = finalFacts?.styles, let place = column.storedPlace else { return [] }
        return Set(
            styles.rowCounts(inColumn: layout.firstColumn + place, from: layout.firstRow).keys.map {
                styles.format(ofStyle: $0).code
            })
    }

    /// The cell whose format a record's has.
    private func address(of record: RecordID, column: ColumnID) -> CellAddress? {
        column.storedPlace.map {
            CellAddress(
                row: layout.firstRow + (record.storedRow ?? lastRecordRow),
                column: layout.firstColumn + $0)
        }
    }

    private var lastRecordRow: Int {
        let status = tracker.status
        return (0..<status.rowCount).reversed().first { !status.nonRecords.numbers.contains($0) }
            ?? 0
    }

    /// Since the start of 1970 for a date.
    private static func days(in text: String) -> Double? {
        if let seconds = text.withBytes(DurationParser.parse) {
            return seconds.value.approximately / 86_400
        }
        return text.withBytes { DateParser.parse($0, spelling: Spelling()) }.flatMap { date in
            text.hasPrefix(date.isoDay) && !date.hasZone
                ? Double(date.dayNumber - Timestamp.unixDayNumber) + Double(date.nanoseconds ?? 0)
                    / Double(Timestamp.nanosecondsPerDay) : nil
        }
    }
}
