import Translation

extension Collection {
    /// Nil if it is empty.
    package var nonEmpty: Self? { isEmpty ? nil : self }
}

extension Collection<String> {
    /// The first few in quotes, and how many more there are, for a message.
    package func listed(atMost limit: Int = 3) -> String {
        let shown = prefix(limit).map { "“\($0.excerpt)”" }.joined(separator: ", ")
        return count > limit ? tr("%s and %s more", shown, (count - limit).grouped) : shown
    }
}
