import CGtkBridge
import RowKit
import Translation

/// A month's calendar, in which a day is chosen with the pointer. It leaves the keyboard where it is.
@MainActor
package final class DayPicker: Widget {
    /// What has been selected since the pointer's button went down.
    private var selections = (days: 0, months: 0)

    package init(showing date: CalendarDate?, onChoose: @escaping (CalendarDate) -> Void) {
        super.init(gtk_calendar_new())
        refuseFocus()
        setAccessibleName(tr("Calendar"))
        if let date {
            gtk_calendar_select_month(object.pointer(), guint(date.month - 1), guint(date.year))
            gtk_calendar_select_day(object.pointer(), guint(date.day))
        }
        // Turning to another month selects a day too, so a choice is told by a press among the days.
        signals.on("day-selected") { [unowned self] in selections.days += 1 }
        signals.on("month-changed") { [unowned self] in selections.months += 1 }
        signals.onEvent("button-press-event") { [unowned self] _ in
            selections = (0, 0)
            return false
        }
        signals.onEvent("button-release-event") { [unowned self] _ in
            if selections.days > 0, selections.months == 0 { onChoose(selectedDate) }
            return false
        }
    }

    private var selectedDate: CalendarDate {
        var year: guint = 0
        var month: guint = 0
        var day: guint = 0
        gtk_calendar_get_date(object.pointer(), &year, &month, &day)
        return CalendarDate(year: Int(year), month: Int(month) + 1, day: Int(day))
    }
}
