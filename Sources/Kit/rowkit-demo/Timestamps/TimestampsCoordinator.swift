import FoundationEssentials
import RowKit
import RowKitGtk

/// Shows the selected timestamp beside the list. Neither screen knows the other.
final class TimestampsCoordinator: SplitCoordinator, TableControllerDelegate {
    init() {
        let list = LogbookController(Logbook())
        super.init(master: list, placeholder: Self.placeholder(), masterWidth: 340)
        list.delegate = self
    }

    func tableController(
        _ controller: TableController<Logbook.Entry>, didSelect selection: Selection<Logbook.Entry>
    ) {
        if let entry = selection.first {
            showDetail(EntryPresenter(entry: entry))
        } else {
            showDetail(Self.placeholder())
        }
    }

    private static func placeholder() -> Screen {
        let screen = DetailController()
        screen.emptyMessage = "Nothing Selected"
        return screen
    }
}

struct EntryPresenter: Presenter {
    let entry: Logbook.Entry
    var title: String { entry.time }

    var cells: [Cell] {
        Cell.date("Day", CalendarDate(entry.moment))
        Cell.keyValue("In UTC", entry.moment.ISO8601Format())
        Cell.keyValue("Unix time", String(Int(entry.moment.timeIntervalSince1970)))
    }
}

extension Logbook.Entry {
    var time: String {
        Date.ISO8601FormatStyle(timeZone: .current).time(includingFractionalSeconds: false).format(
            moment)
    }
}
