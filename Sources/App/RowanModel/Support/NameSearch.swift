/// Finds names by the words in them, in any order and letter case.
package struct NameSearch {
    private let names: [[UInt8]]

    package init(_ names: [String]) { self.names = names.map { Array($0.lowercased().utf8) } }

    /// The indices of the names that have every word of `text`. Those that start with it come first.
    package func indices(matching text: String) -> [Int] {
        let words = text.lowercased().split(separator: " ").map { Array($0.utf8) }
        let found = names.indices.filter { index in
            words.allSatisfy { names[index].firstRange(of: $0) != nil }
        }
        let start = words.joined(separator: [.space])
        return found.filter { names[$0].starts(with: start) }
            + found.filter { !names[$0].starts(with: start) }
    }
}
