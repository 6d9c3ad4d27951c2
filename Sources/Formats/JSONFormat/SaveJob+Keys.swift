import RowanEdits
import RowanFormatKit
import RowanSupport
import RowanTables
import Translation

extension SaveJob {
    /// Of two members of an object with one key, other programs keep only the last. So a record that is
    /// new or renamed needs a key that no other has.
    func requireDistinctKeys(inColumn column: ColumnID) throws {
        let added = table.edits.rows.allNumbers.subtracting(RangeSet(0..<RecordID.storedLimit))
        let touched = added.union(table.edits.changedRecords(inColumn: column, since: Edits()))
        guard !touched.isEmpty else { return }
        var holders = [String: RecordID]()
        var stored = StoredRecords(table.stored)
        for number in table.edits.rows.inOrderOfNumbers.runs(at: 0..<table.rowCount).joined() {
            try progress.checkCancellation()
            let record = RecordID(number: number)
            let key = try
                (table.edits.value(of: record, column: column)
                ?? stored.field(of: record, column: column)).text
            if key.isEmpty, touched.contains(number) {
                throw DataError.refused(tr("A record of this file needs a key")).located(
                    in: place(of: record, column: column))
            }
            guard let other = holders.updateValue(record, forKey: key),
                let culprit = [record, other].first(where: { touched.contains($0.number) })
            else { continue }
            throw DataError.refused(tr("Another record has the key “%s”", key.excerpt)).located(
                in: place(of: culprit, column: column))
        }
    }
}
