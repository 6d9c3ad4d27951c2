import Foundation
import RowanSupport
import Translation

/// Why a query has no result.
package struct SQLError: Error, Equatable, CustomStringConvertible {
    package let description: String
    /// The bytes of the query's text that it is about, if that is known.
    package var place: Range<Int>?

    package init(_ description: String, at place: Range<Int>? = nil) {
        self.description = description
        self.place = place
    }

    /// From what DuckDB wrote before it ended.
    init(output: String, megabytes: Int) {
        let line = output.split(separator: "\n").first { $0.hasPrefix("{") } ?? ""
        let report = (try? JSONSerialization.jsonObject(with: Data(line.utf8))) as? [String: Any]
        if report?["exception_type"] as? String == "Out of Memory"
            || report == nil && output.contains(/bad_alloc|Out of Memory/)
        {
            self.init(
                tr("DuckDB ran out of the %s MB of memory that it is allowed", megabytes.grouped))
        } else if let report, let message = report["exception_message"] as? String {
            self.init(message, report: report)
        } else {
            self.init(
                output.isEmpty
                    ? tr("DuckDB stopped before it had finished")
                    : tr("DuckDB stopped before it had finished: %s", output.prefix(300)))
        }
    }

    init(_ message: String, report: [String: Any]) {
        let numbers = (report["location"] as? String ?? "").split { !$0.isNumber }.compactMap {
            UInt32($0).map(Int.init)
        }
        // Each table is a view, which DuckDB calls a list of values.
        let lines = message.replacing("Values list \"", with: "Table \"").prefix(1000).split(
            separator: "\n"
        ).map {
            $0.trimmingCharacters(in: [" ", "\t", ".", "!"])
        }
        self.init(
            lines.filter { !$0.isEmpty }.joined(separator: ". "),
            at: numbers.count == 2 ? numbers[0]..<numbers[0] + numbers[1] : nil)
    }

    /// Runs work whose SQL is Rowan's own, so that a failure is about the data.
    package static func asDataError<Result>(_ work: () throws -> Result) throws -> Result {
        do { return try work() } catch let error as SQLError {
            // The path by which DuckDB knows a file means nothing to the user.
            throw DataError.refused(
                error.description.replacing(/\ ?['"]?\/proc\/\d+\/fd\/\d+['"]?/, with: ""))
        }
    }
}
