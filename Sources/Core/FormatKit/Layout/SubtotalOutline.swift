/// Finds subtotals by arithmetic alone, in figures of which each subtotal comes before its members.
struct SubtotalOutline {
    typealias Group = (head: Int, members: Range<Int>)

    private static let depths = 1...3

    private let figures: [Double]

    init(_ figures: [Double]) { self.figures = figures }

    /// Each level of subtotals adds the grand total to the figures' sum once more, which tells how many levels there are.
    /// Nil unless every figure then has its place.
    func groups(addingUpTo total: Double) -> [Group]? {
        let sum = figures.reduce(0, +)
        guard let depth = Self.depths.first(where: { Self.agree(sum, total * Double($0 + 1)) }),
            let groups = groups(in: figures.indices, depth: depth),
            groups.contains(where: { $0.members.count > 1 })
        else { return nil }
        return groups
    }

    private func groups(in range: Range<Int>, depth: Int) -> [Group]? {
        guard depth > 0 else { return [] }
        var found: [Group] = []
        var rest = range
        while let head = rest.popFirst() {
            var sum = 0.0
            guard
                var last = rest.first(where: { index in
                    sum += figures[index]
                    return Self.agree(sum, figures[head] * Double(depth))
                })
            else { return nil }
            while figures[head] != 0, rest.contains(last + 1), figures[last + 1] == 0 { last += 1 }
            let members = rest.lowerBound..<last + 1
            guard let inner = groups(in: members, depth: depth - 1) else { return nil }
            found += [(head, members)] + inner
            rest = members.upperBound..<rest.upperBound
        }
        return found
    }

    private static func agree(_ one: Double, _ other: Double) -> Bool {
        abs(one - other) <= 1e-9 * abs(other)
    }
}
