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

public struct ToggleValue: CellValue, Sendable {
    public let isOn: Bool
    public let text: String
}

public struct DateValue: CellValue, Sendable {
    public let date: CalendarDate
    public let text: String
}

public struct ImageValue: CellValue, Sendable {
    public let image: ImageSource
    public let text: String
}

public struct RatingValue: CellValue, Sendable {
    public let stars: Double
    public let maximum: Int
    public let text: String
}

public struct LinkValue: CellValue, Sendable {
    public let url: URL
    public let text: String
}

public struct ColourValue: CellValue, Sendable {
    public let colour: Colour
    public let text: String
}

// Each gives nil for a value that is nil or empty. `text` replaces the usual wording of the value.
extension Cell {
    public static func text(_ title: String, _ text: String?) -> Cell? {
        present(text).map { Cell(title: title, value: TextValue(text: $0)) }
    }

    public static func subtitle(_ title: String, _ subtitle: String?) -> Cell? {
        present(subtitle).map { Cell(title: title, value: SubtitleValue(text: $0)) }
    }

    public static func keyValue(_ title: String, _ value: String?) -> Cell? {
        present(value).map { Cell(title: title, value: KeyValue(text: $0)) }
    }

    public static func toggle(_ title: String, _ isOn: Bool?, text: String? = nil) -> Cell? {
        isOn.map {
            Cell(
                title: title,
                value: ToggleValue(isOn: $0, text: text ?? ($0 ? tr("Yes") : tr("No"))))
        }
    }

    public static func date(_ title: String, _ date: CalendarDate?, text: String? = nil) -> Cell? {
        date.map { Cell(title: title, value: DateValue(date: $0, text: text ?? $0.description)) }
    }

    public static func image(_ title: String, _ image: ImageSource?, text: String = "") -> Cell? {
        image.map { Cell(title: title, value: ImageValue(image: $0, text: text)) }
    }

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

    public static func link(_ title: String, _ url: URL?, text: String? = nil) -> Cell? {
        url.map { Cell(title: title, value: LinkValue(url: $0, text: text ?? $0.absoluteString)) }
    }

    public static func colour(_ title: String, _ colour: Colour?, text: String? = nil) -> Cell? {
        colour.map {
            Cell(title: title, value: ColourValue(colour: $0, text: text ?? $0.hexadecimal))
        }
    }

    private static func present(_ text: String?) -> String? { text?.isEmpty == false ? text : nil }
}
