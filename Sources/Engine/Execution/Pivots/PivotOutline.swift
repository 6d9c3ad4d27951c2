import RowanPlans
import RowanSupport
import RowanTables

/// Some rows of a pivot as a tree, with a level for each key. Every node has the totals of the rows under it,
/// so the root has the grand totals.
package struct PivotOutline: Sendable {
    package struct Node: Hashable, Sendable {
        /// How many keys its rows share.
        package let depth: Int
        fileprivate let line: Int
    }

    private struct Level {
        let figures: PivotFigures
        /// By line.
        let firstRows: [Int]
        var parents: [Int32] = []
        var places: [Int32] = []
        /// The lines, with those of one parent together and in their order, and where each parent's start.
        var order: [Int32] = []
        var starts: [Int] = []
    }

    package static let root: Node = Node(depth: 0, line: 0)

    package let table: PivotTable
    private var levels: [Level] = []

    /// It has the rows that a query of the pivot shows, down to `depth` keys. If that sorts by a total, so does
    /// each level.
    package init(of table: PivotTable, shown: any QueryResult, depth: Int) throws {
        self.table = table
        let rows = shown.rows(at: nil, from: table).rows
        var above: PivotLines?
        for depth in 0...depth {
            try WorkProgress.checkCurrent()
            let lines = table.groups.lines(depth: depth, of: rows)
            var level = Level(
                figures: try PivotFigures(of: lines, in: table.groups), firstRows: lines.firstRows)
            if let above { arrange(&level, under: above, by: shown.query.sort.first) }
            levels.append(level)
            above = lines
        }
    }

    package func childCount(of node: Node) -> Int {
        guard node.depth + 1 < levels.count else { return 0 }
        let starts = levels[node.depth + 1].starts
        return starts[node.line + 1] - starts[node.line]
    }

    package func child(_ index: Int, of node: Node) -> Node {
        let level = levels[node.depth + 1]
        return Node(depth: node.depth + 1, line: Int(level.order[level.starts[node.line] + index]))
    }

    /// The node is not the root.
    package func place(of node: Node) -> (parent: Node, index: Int) {
        let level = levels[node.depth]
        return (
            Node(depth: node.depth - 1, line: Int(level.parents[node.line])),
            Int(level.places[node.line])
        )
    }

    /// The value of its last key.
    package func title(of node: Node) -> String {
        table.title(ofKey: node.depth - 1, inRow: levels[node.depth].firstRows[node.line])
    }

    /// What a node has in a column of the pivot that is not a key.
    package func figure(of node: Node, place: Int) -> String {
        levels[node.depth].figures.text(line: node.line, column: place - table.pivot.keys.count)
    }

    /// The filters that find the records behind a node, or behind its figure in a column.
    package func filters(for node: Node, place: Int?) -> [Filter] {
        table.filters(
            forRow: levels[node.depth].firstRows[node.line], depth: node.depth, place: place)
    }

    private func arrange(_ level: inout Level, under above: PivotLines, by sort: SortColumn?) {
        var lines = Array(level.firstRows.indices)
        if let sort, let place = table.place(of: sort.column),
            case let column = place - table.pivot.keys.count, column >= 0
        {
            let reader = CellReader(table.columns[place])
            let keys = lines.map {
                level.figures.text(line: $0, column: column).withBytes(reader.key)
            }
            lines.sort {
                guard let left = keys[$0], let right = keys[$1] else { return keys[$0] != nil }
                return sort.isDescending ? right < left : left < right
            }
        }
        level.parents = level.firstRows.map { above.lineOfRow[$0] }
        level.places = level.parents
        level.order = level.parents
        var counts = [Int](repeating: 0, count: above.count)
        for line in lines {
            level.places[line] = Int32(counts[Int(level.parents[line])])
            counts[Int(level.parents[line])] += 1
        }
        level.starts = counts.reduce(into: [0]) { $0.append($0[$0.count - 1] + $1) }
        for line in lines {
            level.order[level.starts[Int(level.parents[line])] + Int(level.places[line])] = Int32(
                line)
        }
    }
}
