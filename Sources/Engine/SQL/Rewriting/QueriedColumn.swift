import RowanTables

/// One column of a table that a query uses, with what its cells have turned out to be.
struct QueriedColumn {
    /// Its table's index among those of the query, and its own among the columns of that which are used.
    struct ID: Hashable {
        let table: Int
        let index: Int
    }

    let id: ID
    let name: String
    let table: SQLTable
    let column: Column
    let isText: Bool
    /// Whether any of its numbers is not written as SQL would write it.
    let isRespelled: Bool
    /// The type of its values. For a text that has a `reading`, it is that of what is read.
    var type: SQLType
    /// Whether it has misfits or codes.
    var hasOddCells: Bool
    var hasOffsets: Bool
    /// Whether the query gets each cell as a `PairedCell`. If not, one that does not fit is NULL.
    var isPaired = false
    /// For a text that meets a column of another type, that column, by whose rules its cells are read too.
    var reading: Column?
    /// Whether all of its pairs have their cell's own text, and so are equal only if they are spelled alike.
    var isSpelled = false

    /// Nil for what Rowan does not read, such as a list or a blob.
    var family: ValueFamily? {
        isText ? .text : ValueFamily(type.columnType).flatMap { $0 == .text ? nil : $0 }
    }
}

/// The types whose values can be compared with each other.
enum ValueFamily {
    case text, number, date, time, duration, toggle

    init?(_ type: ColumnType) {
        switch type {
        case .integer, .decimal, .rating: self = .number
        case .date, .datetime: self = .date
        case .time: self = .time
        case .duration: self = .duration
        case .toggle: self = .toggle
        case .text: self = .text
        case .link, .image, .colour, .nested: return nil
        }
    }
}
