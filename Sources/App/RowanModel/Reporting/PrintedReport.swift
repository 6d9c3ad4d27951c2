import RowanFiles
import RowanReports
import RowanSupport
import RowanTables

/// What a report is saved as.
package enum ReportFormat: String, CaseIterable, Sendable {
    case pdf, xlsx

    /// Nil if the file's name asks for neither.
    package init?(of file: FileLocation) {
        guard
            let format = Self.allCases.first(where: { file.name.lowercased().hasSuffix(".\($0)") })
        else { return nil }
        self = format
    }
}

/// A report with its cells spelled for paper, which takes a while and needs no fonts.
package struct PrintedReport: Sendable {
    package let report: Report
    /// When it was made, which a filter such as "the last 30 days" goes by.
    let day: String = Timestamp(relative: "today")?.isoDay ?? ""
    /// The last is that of the totals, if it has any.
    let rows: [[String]]
    /// By column, the few texts that are worth measuring.
    let longestTexts: [[String]]

    package init(_ report: Report, progress: WorkProgress) throws {
        let rows =
            try report.texts(progress: progress) + (report.hasTotals ? [report.totalTexts] : [])
        self.report = report
        self.rows = rows
        longestTexts = report.headings.indices.map { column in
            let longest = rows.lazy.map { $0[column].utf8.count }.max() ?? 0
            return Array(
                rows.lazy.map { $0[column] }.filter { $0.utf8.count * 10 >= longest * 8 }.prefix(60)
            )
                + (rows.last { $0[column].utf8.count == longest }.map { [$0[column]] } ?? [])
                + (rows.last.map { [$0[column]] } ?? [])
        }
    }
}
