import RowanSupport
import RowanTables

/// Copied cells as an HTML table. A spreadsheet prefers that to text, and takes from it what each cell is, so
/// that it neither makes 420 of 00420 nor computes `=1+1`.
package enum ClipboardTable {
    /// Larger copies are offered as text alone.
    package static let cellLimit: Int = 200_000

    /// Windows' numbers for English and German, which stand for a decimal point and a decimal comma.
    private static let pointLocale = 1033
    private static let commaLocale = 1031
    private static let dayZero = Timestamp(year: 1899, month: 12, day: 30)?.dayNumber ?? 0

    package static func html(of rows: [[String]], columns: [Column]) -> String {
        let lines = rows.map { cells in
            "<tr>"
                + zip(cells, columns).map {
                    "<td \(attributes(of: $0, in: $1))>\(markup(of: $0))</td>"
                }.joined() + "</tr>\n"
        }
        return
            #"<html><head><meta http-equiv="content-type" content="text/html; charset=utf-8"></head><body><table>"#
            + lines.joined() + "</table></body></html>"
    }

    /// A number or a date gets its value, and a format that shows it as it was. All else is marked as text.
    private static func attributes(of text: String, in column: Column) -> String {
        let typed = number(text, in: column) ?? date(text, in: column)
        return (typed.map { "sdval=\"\($0.value)\" " } ?? "")
            + "sdnum=\"\(pointLocale);\(typed?.format ?? "0;@")\""
    }

    private static func number(_ text: String, in column: Column) -> (
        value: String, format: String
    )? {
        guard let number = text.withBytes(CellReader(column).number) else {
            return nil
        }
        let plain = number.plain
        let isComma =
            column.spelling.hasDecimalComma
            && !(text.contains(".") && text.withBytes(column.spelling.isPlainNumber))
        let style = NumberStyle(hasDecimalComma: isComma)
        let isGrouped = text != style.ungrouped.spell(plain)
        // A spreadsheet keeps 15 digits.
        guard plain.count(where: \.isNumber) <= 15, !isGrouped || text == style.spell(plain) else {
            return nil
        }
        let fraction = number.places > 0 ? "." + String(repeating: "0", count: number.places) : ""
        let format = style.spell((isGrouped ? "9990" : "0") + fraction).replacing("9", with: "#")
        return (plain, "\(isComma ? commaLocale : pointLocale);\(format)")
    }

    private static func date(_ text: String, in column: Column) -> (value: String, format: String)?
    {
        guard case .date(let date)? = column.value(of: text), text == date.isoDay, date.year > 1900
        else { return nil }
        return (String(date.dayNumber - dayZero), "\(pointLocale);YYYY-MM-DD")
    }

    private static func markup(of text: String) -> String {
        var escaped = String.UnicodeScalarView()
        for scalar in text.replacing("\r\n", with: "\n").unicodeScalars {
            switch scalar {
            case "\n", "\r": escaped += "<br>".unicodeScalars
            case "&", "<", ">", " ", "\t": escaped += "&#\(scalar.value);".unicodeScalars
            default: escaped.append(scalar)
            }
        }
        return String(escaped)
    }
}
