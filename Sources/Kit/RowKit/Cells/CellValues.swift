import FoundationEssentials
import Translation

/// A paragraph under its title.
public struct TextValue: CellValue, Sendable {
    public let text: String
}

/// A line under a bold title.
public struct SubtitleValue: CellValue, Sendable {
    public let text: String
}

/// A short value beside its title.
public struct KeyValue: CellValue, Sendable {
    public let text: String
}

/// A yes or a no, with a box that shows which.
public struct ToggleValue: CellValue, Sendable {
    /// Whether the box is ticked.
    public let isOn: Bool
    public let text: String
}

/// A day.
public struct DateValue: CellValue, Sendable {
    /// The day that is spelled out under the text.
    public let date: CalendarDate
    public let text: String
}

/// A picture.
public struct ImageValue: CellValue, Sendable {
    /// Where the picture comes from.
    public let image: ImageSource
    public let text: String
}

/// A number of stars.
public struct RatingValue: CellValue, Sendable {
    /// How many are filled, which may be a fraction.
    public let stars: Double
    /// How many there are.
    public let maximum: Int
    public let text: String
}

/// An address that a click opens.
public struct LinkValue: CellValue, Sendable {
    /// The address.
    public let url: URL
    public let text: String
}

/// A colour.
public struct ColourValue: CellValue, Sendable {
    /// The colour of the swatch.
    public let colour: Colour
    public let text: String
}

// Each gives nil for a value that is nil or empty. `text` replaces the usual wording of the value.
extension Cell {
    /// A paragraph.
    public static func text(_ title: String, _ text: String?) -> Cell? {
        present(text).map { Cell(title: title, value: TextValue(text: $0)) }
    }

    /// A bold title over a line.
    public static func subtitle(_ title: String, _ subtitle: String?) -> Cell? {
        present(subtitle).map { Cell(title: title, value: SubtitleValue(text: $0)) }
    }

    /// A short value beside its title.
    public static func keyValue(_ title: String, _ value: String?) -> Cell? {
        present(value).map { Cell(title: title, value: KeyValue(text: $0)) }
    }

    /// A box that only shows. ``checkBox(_:_:commit:)`` can be changed.
    public static func toggle(_ title: String, _ isOn: Bool?, text: String? = nil) -> Cell? {
        isOn.map {
            Cell(
                title: title,
                value: ToggleValue(isOn: $0, text: text ?? ($0 ? tr("Yes") : tr("No"))))
        }
    }

    /// A day, which is also spelled out.
    public static func date(_ title: String, _ date: CalendarDate?, text: String? = nil) -> Cell? {
        date.map { Cell(title: title, value: DateValue(date: $0, text: text ?? $0.description)) }
    }

    /// A picture over a caption.
    public static func image(_ title: String, _ image: ImageSource?, text: String = "") -> Cell? {
        image.map { Cell(title: title, value: ImageValue(image: $0, text: text)) }
    }

    /// Stars.
    public static func rating(
        _ title: String, _ stars: Double?, outOf maximum: Int = 5, text: String? = nil
    ) -> Cell? {
        stars.map { stars in
            let number = Int(exactly: stars).map(String.init) ?? String(stars)
            return Cell(
                title: title,
                value: RatingValue(
                    stars: stars, maximum: maximum, text: text ?? tr("%s of %s", number, maximum)))
        }
    }

    /// A link.
    public static func link(_ title: String, _ url: URL?, text: String? = nil) -> Cell? {
        url.map { Cell(title: title, value: LinkValue(url: $0, text: text ?? $0.absoluteString)) }
    }

    /// A swatch and its name.
    public static func colour(_ title: String, _ colour: Colour?, text: String? = nil) -> Cell? {
        colour.map {
            Cell(title: title, value: ColourValue(colour: $0, text: text ?? $0.hexadecimal))
        }
    }

    private static func present(_ text: String?) -> String? { text?.isEmpty == false ? text : nil }
}
