import CGtkBridge
import RowKit
import Translation

/// A date as it was given, over the same day spelled out in the user's language.
public struct DateRenderer: FieldRenderer {
    public var title: String
    /// The day that is spelled out.
    public var date: CalendarDate
    public var text: String

    /// With no text, the day is written as in ISO 8601.
    public init(title: String, date: CalendarDate, text: String? = nil) {
        self.title = title
        self.date = date
        self.text = text ?? date.description
    }

    public func valueHeight(width: Double, typesetter: Typesetter) -> Double {
        typesetter.height(of: text, width: width) + typesetter.lineHeight(of: .caption)
    }

    public func drawValue(in frame: Rect, context: DrawingContext) {
        let canvas = context.canvas
        var area = frame
        canvas.drawWrapped(
            text, in: area.takeTop(canvas.typesetter.height(of: text, width: frame.width)),
            colour: context.textColour)
        canvas.draw(
            spelledOut, in: area.takeTop(canvas.typesetter.lineHeight(of: .caption)),
            colour: context.secondaryTextColour, font: .caption)
    }

    /// Empty for a day that does not exist.
    var spelledOut: String {
        let parts = [date.year, date.month, date.day].map(Int32.init(clamping:))
        guard let moment = g_date_time_new_utc(parts[0], parts[1], parts[2], 0, 0, 0) else {
            return ""
        }
        defer { g_date_time_unref(moment) }
        guard let words = g_date_time_format(moment, tr("%A, %-d %B %Y")) else { return "" }
        defer { g_free(words) }
        return String(cString: words)
    }
}
