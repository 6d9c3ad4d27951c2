import RowanSQL

extension WriteBatch {
    /// Throws if a cell has been stored as anything but what was typed, unless the user has agreed to that.
    func requireConsentForAlterations(on connection: Connection) throws {
        guard !job.request.consents.contains(.altersValue) else { return }
        let intervals = try spellingsOfIntervals(on: connection)
        for write in writes {
            for (place, sent) in write.cells.sorted(by: { $0.key < $1.key }) {
                // A trigger may fill in what a new row has left empty.
                guard let stored = write.after?[place],
                    let typed = write.change.cells?[place]?.text,
                    write.change.before != nil || !sent.text.isEmpty
                else { continue }
                let type = relation.table.columns[place].postgresType
                let text = type == .interval ? intervals[sent.text] ?? sent.text : sent.text
                let isNull = stored.kind == .null
                guard
                    isNull != (sent.kind == .null) || !type.isSameValue(text, stored: stored.text)
                        || type.losesFraction(of: typed)
                else { continue }
                try write.requireConsent(toStore: typed, as: isNull ? "NULL" : stored.text, of: job)
            }
        }
    }

    /// How the server writes the typed intervals where no column limits them. It reads a whole number of any unit exactly,
    /// but may round a fraction, so texts with one are left out.
    private func spellingsOfIntervals(on connection: Connection) throws -> [String: String] {
        let places = relation.table.columns.indices.filter {
            relation.table.columns[$0].postgresType == .interval
        }
        let texts = writes.flatMap { write in places.compactMap { write.cells[$0]?.text } }
        let asked = Array(Set(texts.filter { !$0.isEmpty && !$0.contains(".") }))
        guard !asked.isEmpty else { return [:] }
        let list = asked.indices.map { "(\($0), CAST($\($0 + 1) AS interval))" }
        let rows = try connection.rows(
            SQLStatement("VALUES \(list.joined(separator: ", ")) ORDER BY 1", asked))
        return Dictionary(zip(asked, rows.map { $0[1].text })) { first, _ in first }
    }
}
