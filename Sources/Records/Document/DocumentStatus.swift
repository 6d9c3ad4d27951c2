/// What is known of a document so far. Rows and columns only grow while it loads.
package struct DocumentStatus: Equatable, Sendable {
    package enum Phase: Equatable, Sendable {
        case loading(fraction: Double)
        case complete
        /// Loading stopped early. The rows counted until then can still be read.
        case stopped(RecordsError)
    }

    package var rowCount: Int = 0
    package var columns: [Column] = []
    /// The tables in the file, of which this document is one.
    package var tables: [String] = []
    package var warnings: [Warning] = []
    package var phase: Phase = .loading(fraction: 0)

    package var isLoading: Bool {
        if case .loading = phase { true } else { false }
    }
}

/// Something odd in a file that still opens.
package struct Warning: Equatable, Sendable {
    package let message: String
    /// The first row concerned, counting from 0.
    package let row: Int?
    /// Whether it only tells what was done, and is no reason to doubt the result.
    package var isNote: Bool = false
}
