/// A column's identity, which lasts while columns are added, moved and deleted around it.
///
/// A column's place is its index in a table's schema, and is a plain `Int`. Columns are numbered as records
/// are: see `RecordID`.
package struct ColumnID: Hashable, Comparable, Sendable {
    package let number: Int

    package init(number: Int) { self.number = number }

    /// The column at this place in a table without edits.
    package init(place: Int) { number = place }

    /// Its place in the table without edits, or nil for a column that an edit has added.
    package var storedPlace: Int? { number < RecordID.storedLimit ? number : nil }

    /// The range of this one number, which is what an `IdentityOrder` works with.
    package var numbers: Range<Int> { number..<number + 1 }

    package static func < (left: ColumnID, right: ColumnID) -> Bool { left.number < right.number }
}
