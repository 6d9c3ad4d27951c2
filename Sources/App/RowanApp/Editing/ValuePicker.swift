import RowKit
import RowKitGtk
import RowanTables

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
            button.refuseFocus()
            row.add(button, expands: true)
        }
        return row
    }

    private static func calendar(
        for column: Column, text old: String, choose: @escaping (String) -> Void
    ) -> Widget {
        var shown: CalendarDate?
        if case .date(let date)? = column.value(of: old) {
            shown = CalendarDate(year: date.year, month: date.month, day: date.day)
        }
        return DayPicker(showing: shown) {
            column.text(forYear: $0.year, month: $0.month, day: $0.day, replacing: old).map(choose)
        }
    }
}
