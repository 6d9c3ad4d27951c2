import FoundationEssentials

/// Foundation's index path, so that importing both modules gives one type.
public typealias IndexPath = FoundationEssentials.IndexPath

extension IndexPath {
    /// Both count from 0.
    public init(row: Int, section: Int = 0) {
        self.init(arrayLiteral: section, row)
    }

    /// The section's number.
    public var section: Int { self[0] }
    /// The item's place in its section.
    public var row: Int { self[1] }
}
