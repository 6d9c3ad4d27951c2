/// A column's link to a record of another table.
package struct ForeignKey: Hashable, Sendable {
    package let table: String
    /// The columns that hold the key. It may have several parts.
    package let columns: [Int]
    /// The other table's columns for them. None means its primary key.
    package let targets: [String]

    package init(table: String, columns: [Int], targets: [String]) {
        self.table = table
        self.columns = columns
        self.targets = targets
    }
}

/// A record that a foreign key could lead to.
package struct KeyChoice: Equatable, Sendable {
    package let key: String
    package let name: String?

    package init(key: String, name: String?) {
        self.key = key
        self.name = name
    }
}

/// The rows of one table that refer to a record by one foreign key.
package struct Reference: Equatable, Sendable {
    package let table: String
    /// The columns of that table that hold the key, by name, and what they hold.
    package let columns: [String]
    package let values: [String]
    package let count: Int

    package init(table: String, columns: [String], values: [String], count: Int) {
        self.table = table
        self.columns = columns
        self.values = values
        self.count = count
    }
}

/// A column as a file's schema declares it.
package struct ListedColumn: Equatable, Sendable {
    package let name: String
    package let declaredType: String
    package let isPrimaryKey: Bool
    /// The table that it refers to.
    package let parent: String?

    package init(name: String, declaredType: String, isPrimaryKey: Bool, parent: String?) {
        self.name = name
        self.declaredType = declaredType
        self.isPrimaryKey = isPrimaryKey
        self.parent = parent
    }
}
