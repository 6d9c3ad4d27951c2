import RowanExecution
import RowanTables

/// The records of some files, one file after another.
final class CombinedTable: Sendable {
    let members: [Member]
    let combined: CombinedColumns
    /// The first row of each file, and then the number of rows.
    let starts: [Int]
    /// Whether a cell that a file lacks is a null.
    let hasNulls: Bool

    init(_ members: [Member], aliases: [ColumnAlias], usualSpellings: [TypeChoice] = []) throws {
        self.members = members
        combined = try CombinedColumns(
            of: members, aliases: aliases, usualSpellings: usualSpellings)
        starts = members.reduce(into: [0]) { $0.append($0[$0.count - 1] + $1.table.rowCount) }
        hasNulls = members.contains(where: \.source.hasNulls)
    }

    var rowCount: Int { starts[members.count] }

    func rows(ofMember index: Int) -> Range<Int> { starts[index]..<starts[index + 1] }

    func member(holding row: Int) -> Int { members.indices.lastValue { starts[$0] <= row } }

    func read(_ rows: Range<Int>, columns: ColumnSet) throws -> RecordBatch {
        let index = member(holding: rows.lowerBound)
        let mapping = combined.mappings[index]
        let table = members[index].table
        let places = columns.places(among: combined.columns.count)
        let wanted = places.filter { columns.contains(ColumnID(place: $0)) }
        let own = ColumnSet(
            wanted.compactMap(mapping.place).map(ColumnID.init(place:)),
            cellLimit: columns.cellLimit)
        let batch = try table.read(
            rows.clamped(to: self.rows(ofMember: index)).shifted(by: -starts[index]), columns: own)
        let held = batch.rows.clamped(to: 0..<table.rowCount)
        guard !mapping.isIdentity || places.upperBound > mapping.places.count || held != batch.rows
        else {
            return batch.renumbered(from: starts[index] + held.lowerBound)
        }
        var constants = ByteStrings()
        for text in mapping.constants { constants.append(text) }
        let isWanted = Set(wanted)
        let origins = places.map { place -> CellOrigin in
            guard isWanted.contains(place) else { return .nowhere }
            guard place < combined.cellColumnCount else {
                return .path(place - combined.cellColumnCount)
            }
            return mapping.place(of: place).map {
                mapping.conversions[place] == nil ? .copied($0) : .converted($0)
            } ?? .nowhere
        }
        let missing: Field.Kind = hasNulls ? .null : .text
        return batch.withCells { cells in
            var assembler = BatchAssembler(
                expectedBytes: cells.text.count, expectedCells: held.count * origins.count)
            for row in held {
                for column in origins.indices {
                    switch origins[column] {
                    case .copied(let place): assembler.copy(row: row, column: place, of: cells)
                    case .path(let number):
                        constants.withValue(number) {
                            assembler.add($0, kind: $0.isEmpty ? missing : .text)
                        }
                    case .nowhere: assembler.addEmpty(kind: missing)
                    case .converted(let place):
                        guard
                            let text = mapping.conversions[places.lowerBound + column]?.text(
                                for: cells[row, place])
                        else {
                            assembler.copy(row: row, column: place, of: cells)
                            continue
                        }
                        text.withBytes { assembler.add($0) }
                    }
                }
                assembler.endRecord()
            }
            return assembler.batch(
                firstRow: starts[index] + held.lowerBound, firstColumn: places.lowerBound,
                cellLimit: columns.cellLimit)
        }
    }

    private enum CellOrigin {
        /// From this place in the file.
        case copied(Int)
        case converted(Int)
        /// This one of the mapping's constants.
        case path(Int)
        case nowhere
    }
}
