import CGtkBridge
import Records
import RowKitGtk
import Translation

/// The controls for choosing a value with the pointer. They leave the keyboard where it is, and give
/// their choice in the column's spelling.
@MainActor
enum ValuePicker {
    static func make(for column: Column, text old: String, choose: @escaping (String) -> Void)
        -> Widget?
    {
        switch column.type {
        case .toggle:
            buttons(
                [true, false].map { column.text(forToggle: $0, replacing: old) }.map { ($0, $0) },
                choose: choose)
        case .rating:
            stars(for: column, text: old, choose: choose)
        case .date, .datetime:
            calendar(for: column, text: old, choose: choose)
        default:
            nil
        }
    }

    private static func stars(
        for column: Column, text old: String, choose: @escaping (String) -> Void
    ) -> Widget {
        let rating = if case .rating(let stars)? = column.value(of: old) { stars } else { 0.0 }
        return buttons(
            (1...5).map {
                (Double($0) <= rating ? "★" : "☆", column.text(forStars: $0, replacing: old))
            }, choose: choose)
    }

    private static func buttons(
        _ choices: [(title: String, text: String)], choose: @escaping (String) -> Void
    ) -> Widget {
        let row = Box(.horizontal)
        for (title, text) in choices {
            let button = Button(title) { choose(text) }
            button.setAccessibleName(text)
            button.addStyleClass("flat")
            button.applyStyle("button { padding: 2px 4px; }")
            gtk_widget_set_can_focus(button.native, 0)
            row.add(button, expands: true)
        }
        return row
    }

    private static func calendar(
        for column: Column, text old: String, choose: @escaping (String) -> Void
    ) -> Widget {
        let calendar = Widget(gtk_calendar_new())
        gtk_widget_set_can_focus(calendar.native, 0)
        calendar.setAccessibleName(tr("Calendar"))
        if case .date(let date)? = column.value(of: old) {
            gtk_calendar_select_month(
                calendar.object.pointer(), guint(date.month - 1), guint(date.year))
            gtk_calendar_select_day(calendar.object.pointer(), guint(date.day))
        }
        // Turning to another month selects a day too, so a choice is told by a press among the days.
        var selections = (days: 0, months: 0)
        calendar.signals.on("day-selected") { selections.days += 1 }
        calendar.signals.on("month-changed") { selections.months += 1 }
        calendar.signals.onEvent("button-press-event") { _ in
            selections = (0, 0)
            return false
        }
        calendar.signals.onEvent("button-release-event") { [unowned calendar] _ in
            guard selections.days > 0, selections.months == 0 else { return false }
            var (year, month, day) = (guint(0), guint(0), guint(0))
            gtk_calendar_get_date(calendar.object.pointer(), &year, &month, &day)
            column.text(forYear: Int(year), month: Int(month) + 1, day: Int(day), replacing: old)
                .map(choose)
            return false
        }
        return calendar
    }
}
