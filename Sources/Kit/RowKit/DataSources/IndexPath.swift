import FoundationEssentials

/// Foundation's index path, so that importing both modules gives one type.
public typealias IndexPath = FoundationEssentials.IndexPath

extension IndexPath {
    public init(row: Int, section: Int = 0) {
        self.init(arrayLiteral: section, row)
    }

    public var section: Int { self[0] }
    public var row: Int { self[1] }
}
