import RowKit
import RowanEdits
import RowanFiles
import RowanFormatKit
import RowanTables

/// How a table is read and shown, in terms that outlast a session.
///
/// Its identities are those of the file as it would be opened now: a column's is its place in `names`, and a
/// record's is its row.
struct RememberedView: Equatable, Sendable {
    var names: [String] = []
    /// It has no table and no types.
    var reading = ReadOptions()
    /// The version of the file that `reading` was last right for.
    var stamp: FileStamp?
    /// The types that the user chose, as `--type` spells them.
    var types: [ColumnID: String] = [:]
    var state = ViewState()

    /// For a table that may have changed since. What it says of a column that has gone is left out, and a
    /// new column is shown.
    func fitted(to columns: [Column]) -> RememberedView {
        // A file that is being written anew is empty for a while.
        guard !columns.isEmpty else { return self }
        let matches = matches(among: columns)
        func match(_ old: ColumnID) -> ColumnID? {
            matches.indices.contains(old.number) ? matches[old.number] : nil
        }
        var view = self
        view.names = columns.map(\.name)
        view.types = types.mappingKeys(match)
        view.state = state.mappingColumns(match)

        let all = columns.indices.map(ColumnID.init(place:))
        let added =
            state.showsNewColumns ? Set(all).subtracting(matches.compactMap { $0 }).sorted() : []
        var seen = Set<ColumnID>()
        let order = (view.state.query.columns.map { $0 + added } ?? all).filter {
            seen.insert($0).inserted
        }
        let pinned = view.state.pinned
        let pinnedFirst = order.filter(pinned.contains) + order.filter { !pinned.contains($0) }
        view.state.query.columns = pinnedFirst == all ? nil : pinnedFirst
        return view
    }

    /// The state for a session. `saved` is its table as the file has it now.
    func state(in saved: EditedTable) -> ViewState {
        var state = fitted(to: saved.columns).state.mappingColumns {
            saved.columnIDs.dropFirst(max($0.number, 0)).first
        }
        state.cursor = state.cursor?.mappingRecords { saved.record(at: $0.number) }
        return state
    }

    /// Whether most of its columns are still there.
    func describes(_ columns: [Column]) -> Bool {
        matches(among: columns).count { $0 != nil } * 2 > names.count
    }

    /// Whether it has settings for a column that is not among these.
    func needsMore(than columns: [Column]) -> Bool {
        fitted(to: columns).settingCount != settingCount
    }

    private var settingCount: Int {
        state.query.conditions.count + state.namedViews.count + state.colours.count
            + state.query.sort.count + types.count + state.widths.count
            + state.pinned.count + state.displays.count
            + state.pivots.flatMap(\.pivot.columns).count
    }

    /// For each name, the column that has it. Repeated and blank names are matched in their order.
    private func matches(among columns: [Column]) -> [ColumnID?] {
        var unused = Dictionary(grouping: columns.indices.reversed()) { columns[$0].name }
        return names.map { unused[$0]?.popLast().map(ColumnID.init(place:)) }
    }
}

extension TableSession {
    /// How it stands, in terms of the file as that was last saved. `chosen` options name columns as the source
    /// has them, and take the place of its own.
    func rememberedView(readWith chosen: ReadOptions? = nil) -> RememberedView {
        let saved = openTable.savedTable
        let options = chosen ?? openTable.source.options
        func placeInFile(_ column: ColumnID) -> ColumnID? {
            saved.place(of: column).map(ColumnID.init(place:))
        }

        var view = RememberedView(
            names: saved.columns.map(\.name), state: navigator.stateWithCursor)
        // A column whose deletion was never saved is not a hidden one.
        view.state.query.columns? += saved.columnIDs.filter { table.place(of: $0) == nil }
        view.state = view.state.mappingColumns(placeInFile)
        view.state.query.records = nil
        view.state.cursor = view.state.cursor?.mappingRecords {
            saved.order.position(of: $0.number).map(RecordID.init(row:))
        }
        if saved.columns.isEmpty, let dormant = openTable.dormantView { view = dormant }

        view.stamp = document.version.stamp
        view.reading = ReadOptions().completed(by: options)
        if document.version.isConvertedToUTF8, options.encoding == openTable.source.options.encoding
        {
            view.reading.encoding = nil
        }
        if document.version.hasGainedHeader, options.hasHeader == openTable.source.options.hasHeader
        {
            view.reading.hasHeader = true
        }
        for choice in options.types {
            guard let place = try? openTable.status.columns.index(of: choice.column),
                let column = placeInFile(ColumnID(place: place))
            else { continue }
            // A save that has rewritten the column has outdated the choice.
            view.types[column] = saved.edits.types[ColumnID(place: place)]?.typeText ?? choice.text
        }
        return view
    }
}
