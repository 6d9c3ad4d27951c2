import Documents
import RowanApp
import RowanModel
import RowanPlans
import RowanTables

/// A further question about a column in the window, against the first.
struct AskingAgain {
    private static let names = ["filter", "grouping", "summary", "sort, reversed"]

    let table: String

    func figures() throws -> [Figure] {
        try Self.names.enumerated().map { kind, name in
            let runs = try (0..<3).map { _ in
                try Child.probe(.askAgain, on: table, under: ["env", "QUESTION=\(kind)"])
            }
            let times = (0..<3).map { place in runs.map { $0[place] }.median }
            return Figure(
                name: "A further \(name), speed against the first", value: times[0] / times[1],
                unit: "x", bound: .atLeast(8),
                detail:
                    "\(times[1].asMilliseconds) and \(times[0].asMilliseconds); after an edit, \(times[2].asMilliseconds)"
            )
        }
    }

    /// The seconds for the first question of a kind, for a further one, and for one after a cell is edited.
    @MainActor
    static func measure(kind: Int, on screen: DocumentScreen) -> [Double] {
        let session = screen.session
        Frames.run { !session.openTable.status.isLoading }
        // Column 2 is the city, and 5 the amount, which has a million values.
        let column = ColumnID(place: kind == 1 ? 2 : 5)
        let summary = SummaryModel(session: session)
        return (0..<3).map { round in
            session.change {
                $0.query = Query()
                $0.mode = .table
            }
            if round == 2 {
                var isEdited = false
                session.cells.begin(
                    RecordID(row: 5), column: column,
                    show: { draft in
                        draft.currentText = { "17.5" }
                        draft.end(.accept)
                    }, didEnd: { _ in isEdited = true })
                Frames.run { isEdited }
            }
            Frames.run { session.isSettled }
            _ = Frames.time(in: screen.table) {}
            return seconds {
                switch kind {
                case 0:
                    session.changeQuery {
                        $0.filters = [Filter(column, .compares(.greater, "\(9000 + round)"))]
                    }
                case 1: session.viewing.choose(column, for: .group)
                case 2: summary.show(column)
                default:
                    session.changeQuery { $0.sort = [SortColumn(column, isDescending: round == 1)] }
                }
                Frames.run { kind == 2 ? summary.summary != nil : session.isSettled }
            }
        }
    }
}
