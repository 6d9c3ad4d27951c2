import RowanFormatKit
import Translation

/// The wording of the status bar.
enum StatusLine {
    static func summary(
        shown: Int? = nil, rows count: Int, columns: Int, phase: SourceStatus.Phase
    ) -> String {
        let rows = count.counting(.rows)
        let counted =
            switch phase {
            case .loading: tr("%s so far", rows)
            case .complete: rows
            case .stopped, .onDemand: tr("First %s", rows)
            }
        let parts = [
            shown.flatMap { $0 == count ? nil : tr("%s of %s", $0.grouped, counted) } ?? counted,
            columns.counting(.columns),

        ]
        return parts.joined(separator: ", ")
    }

    /// For a server's table, of which only some rows may have come.
    static func summary(
        fetched count: Int, isAll: Bool, isNarrowed: Bool, estimate: Int?, columns: Int
    ) -> String {
        let rows =
            isNarrowed
            ? trn("%s matching row", "%s matching rows", count: count, count.grouped)
            : count.counting(.rows)
        let counted =
            if isAll {
                rows
            } else if let estimate, estimate > count, !isNarrowed {
                tr("First %s of about %s", count.grouped, estimate.counting(.rows))
            } else {
                tr("First %s", rows)
            }
        return counted + ", " + columns.counting(.columns)
    }

    static func position(row: Int?, columnTitle: String?, selected: String?) -> String {
        let parts = [
            row.map { tr("Row %s", ($0 + 1).grouped) },
            (row == nil ? nil : columnTitle).map {
                $0.shortened(to: 80)
            },
            selected.map { tr("%s selected", $0) },
        ]
        return parts.compactMap { $0 }.joined(separator: "  ·  ")
    }

    /// Nil while nothing is known.
    static func matches(_ count: Int?, isFinal: Bool) -> String {
        guard let count, count > 0 || isFinal else { return tr("Searching…") }
        let matches = trn("%s matching row", "%s matching rows", count: count, count.grouped)
        return count == 0 ? tr("No matches") : isFinal ? matches : tr("%s so far", matches)
    }

    static func counting(_ fraction: Double) -> String {
        tr("Counting… %s%", Int(fraction * 100))
    }
}
