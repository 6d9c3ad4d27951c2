import RowanSupport
import RowanTables

/// What is known of a source so far. Rows and columns only grow while it loads.
package struct SourceStatus: Equatable, Sendable {
    package enum Phase: Equatable, Sendable {
        case loading(fraction: Double)
        case complete
        /// A server has more rows, which are fetched only when they are asked for.
        case onDemand
        /// Loading stopped early. The rows counted until then can still be read.
        case stopped(DataError)
    }

    package var rowCount: Int = 0
    /// A server's guess at how many rows it has.
    package var estimatedRowCount: Int?
    package var columns: [Column] = []
    /// The tables in the file, of which this source is one.
    package var tables: [String] = []
    /// Those of them that the file marks as hidden.
    package var hiddenTables: Set<String> = []
    /// What the reader found odd in the file.
    package var readWarnings: [Finding] = []
    package var nonRecords: NonRecords = NonRecords()
    /// Whether cells that are blank now may get a value once all is read, as those do that a merged cell covers.
    package var mayFillBlanks: Bool = false
    /// What inferring the columns' types left in doubt.
    package var typeWarnings: [Finding] = []
    package var phase: Phase = .loading(fraction: 0)

    /// What is said of the file and its layout, whatever the types are.
    package var fileWarnings: [Finding] { readWarnings + nonRecords.findings }
    package var warnings: [Finding] { fileWarnings + typeWarnings }

    package var isLoading: Bool {
        if case .loading = phase { true } else { false }
    }
}
