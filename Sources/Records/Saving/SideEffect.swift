/// Something that a save would do besides writing the edits. The user agrees to each kind apart.
package enum SideEffect: CaseIterable, Sendable {
    case splitsHardLinks
    case losesAttributes
    /// A foreign key would delete or change rows that were not edited.
    case changesOtherRows
    /// A database column would store a value otherwise than it was typed.
    case altersValue
    /// A JSON number, truth value or array would become a string.
    case changesJSONType
    /// A cell that may be many records, between two stray quotes, would be replaced or deleted.
    case dropsSwallowedRecords
    /// Bytes after the end of gzip data would not be written again.
    case dropsTrailingBytes
}

extension SaveRequest {
    /// Throws `RecordsError.sideEffect` unless the user has agreed to it.
    func requireConsent(to effect: SideEffect, _ message: @autoclosure () -> String) throws {
        guard consents.contains(effect) else { throw RecordsError.sideEffect(effect, message()) }
    }
}
