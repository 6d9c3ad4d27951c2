import RowanExecution
import RowanFiles
import RowanFormatKit
import RowanSupport
import RowanTables

extension TableSource {
    /// A table that the options name is only for a file that has tables.
    package static func opening(
        oneOfSeveral location: FileLocation, options: ReadOptions, defersCounting: Bool = false,
        from known: Origin? = nil
    ) throws -> TableSource {
        let stamp = FileStamp(of: location)
        let origin = try known ?? Origin(location)
        var options = options
        func open() throws -> TableSource {
            try TableSource(
                location: location, origin: origin, options: options, formats: .builtIn,
                stamp: stamp, defersCounting: defersCounting)
        }
        do { return try open() } catch DataError.noSuchTable(_, among: []) {
            options.table = nil
            return try open()
        }
    }

    /// Some formats know all their tables only once they have read to the end.
    package func tableNames() throws -> [String] {
        try reader.tableNames()
            ?? (stored.capability((any TableListing).self) == nil
                ? waitUntilCounted().tables : status.tables)
    }
}
