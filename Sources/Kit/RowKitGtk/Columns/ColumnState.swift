/// What the user has done to a table's columns. It is `Codable`, so that a program can keep it between runs.
///
/// A column is named by its identity, or without one by its title. Names that the table does not have are passed over,
/// and a column that is not named goes after the one that it follows in `columns`.
public struct ColumnState: Codable, Equatable, Sendable {
    /// One sorted column.
    public struct Sort: Codable, Equatable, Sendable {
        /// The column's name.
        public var column: String
        /// Whether the largest comes first.
        public var isDescending: Bool

        /// Names a column and its direction.
        public init(column: String, isDescending: Bool = false) {
            self.column = column
            self.isDescending = isDescending
        }
    }

    /// The columns from first to last, hidden ones too.
    public var order: [String]
    /// The columns that are not shown. If that would be all of them, the first stays.
    public var hidden: Set<String>
    /// The widths that the user has dragged, in pixels.
    public var widths: [String: Int]
    /// The sorted columns, the most significant first.
    public var sort: [Sort]

    /// With no arguments, it is the state of a new table.
    public init(
        order: [String] = [], hidden: Set<String> = [], widths: [String: Int] = [:],
        sort: [Sort] = []
    ) {
        self.order = order
        self.hidden = hidden
        self.widths = widths
        self.sort = sort
    }

    /// The numbers of all the columns that have these names, in this state's order.
    func ordered(_ names: [String]) -> [Int] {
        let ranks = Dictionary(zip(order, 0...)) { first, _ in first }
        var rank = -1
        let keys = names.enumerated().map { number, name in
            rank = ranks[name] ?? rank
            return (rank: rank, isUnnamed: ranks[name] == nil ? 1 : 0, number: number)
        }
        return keys.sorted { $0 < $1 }.map(\.number)
    }

    /// The same without the hidden ones.
    func shown(_ names: [String]) -> [Int] {
        let all = ordered(names)
        let visible = all.filter { !hidden.contains(names[$0]) }
        return visible.isEmpty ? Array(all.prefix(1)) : visible
    }
}
