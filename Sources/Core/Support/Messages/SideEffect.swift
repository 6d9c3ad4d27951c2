/// Something that a save would do besides writing the edits. The user agrees to each kind apart.
package enum SideEffect: CaseIterable, Sendable {
    case splitsHardLinks
    case losesAttributes
    /// Another program has the file open for writing, and would go on writing to the old one.
    case cutsOffWriter
    /// A foreign key, or on a server a trigger, would delete or change rows that were not edited.
    case changesOtherRows
    /// A database column would store a value otherwise than it was typed.
    case altersValue
    /// A number, a truth value or a list would be stored as text, in a format that tells them apart.
    case changesValueType
    /// A cell that may be many records, between two stray quotes, would be replaced or deleted.
    case dropsSwallowedRecords
    /// Bytes after the end of gzip data would not be written again.
    case dropsTrailingBytes
}
