import TestSupport
import Testing

@testable import RowKit

@MainActor
struct OutlineTests {
    /// Each digit of the name is a step down.
    private struct Node: Identifiable, Equatable {
        let id: String

        static func children(of node: Node?) -> [Node] {
            let name = node?.id ?? ""
            return name.count == 4 || name.hasSuffix("1")
                ? [] : (0..<3).map { Node(id: name + String($0)) }
        }
    }

    @Test func anyExpandingAndCollapsingShowsWhatWalkingTheTreeDoes() {
        var random = SeededRandom(seed: 4)
        let source = OutlineDataSource(children: Node.children)
        let table = TableModel.showing(source)
        var open = Set<String>()
        func walk(_ node: Node?) -> [Node] {
            Node.children(of: node).flatMap { [$0] + (open.contains($0.id) ? walk($0) : []) }
        }
        func descend(_ node: Node) -> [String] {
            [node.id] + Node.children(of: node).flatMap(descend)
        }
        for step in 0..<400 {
            let node = random.pick(walk(nil))
            let selected = random.pick(walk(nil))
            table.select([selected])
            switch random.number(0...5) {
            case 0:
                source.expand(node, recursively: true)
                open.formUnion(descend(node))
            case 1, 2:
                source.expand(node)
                open.insert(node.id)
            case 3: source.reload()
            default:
                source.collapse(node)
                open.subtract(descend(node))
            }
            let expected = walk(nil)
            #expect(
                (0..<table.state.rowMap.itemCount).map(table.item(at:)) == expected, "step \(step)")
            #expect(
                expected.map { source.indexPath(of: $0)?.row } == Array(expected.indices),
                "step \(step)")
            #expect(
                expected.indices.map { source.level(at: $0).depth }
                    == expected.map { $0.id.count - 1 }, "step \(step)")
            #expect(table.selected == expected.filter { $0 == selected }, "step \(step)")
        }
    }

    @Test func childrenAreAskedForOnlyOnExpandingAndAMillionCostNothing() {
        var made = 0
        let source = OutlineDataSource<Int>(
            childCount: { $0 == nil ? 2 : $0 == -2 ? 1_000_000 : 0 },
            child: { index, parent in
                made += 1
                return parent == nil ? index - 2 : index
            }, place: { $0 < 0 ? (nil, $0 + 2) : (-2, $0) })
        let table = TableModel.showing(source)
        table.select([-1])
        source.expand(999_999)
        #expect(table.selection.positions == RangeSet(value: 1_000_001))
        #expect(table.item(at: 1_000_000) == 999_999)
        source.collapseAll()
        #expect(table.state.rowMap.itemCount == 2)
        #expect(made < 50)
    }

    @Test func aReloadKeepsItemsExpandedAndSelectedAsTheyMove() {
        var top = ["0", "2"].map(Node.init)
        let source = OutlineDataSource<Node> { $0.map(Node.children) ?? top }
        let table = TableModel.showing(source)
        source.expand(top[1])
        table.select([Node(id: "21")])
        top = [top[1], Node(id: "1")]
        source.reload()
        #expect(table.visibleItems.map(\.id) == ["2", "20", "21", "22", "1"])
        #expect(table.selected.map(\.id) == ["21"])
    }

    @Test func expandingAnEndlessTreeGivesTheMainThreadBackAndCanBeStopped() async throws {
        let source = OutlineDataSource<Int>(
            childCount: { _ in 2 }, child: { index, _ in index }, place: { _ in nil })
        source.expandAll()
        let first = source.itemCount(inSection: 0)
        while source.itemCount(inSection: 0) == first {
            try await Task.sleep(for: .milliseconds(1))
        }
        #expect(source.isExpanding)
        source.collapseAll()
        #expect(!source.isExpanding)
        #expect(source.itemCount(inSection: 0) == 2)
    }
}
