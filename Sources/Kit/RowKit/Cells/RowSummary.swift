/// What a model says of itself in a list. One renderer shows any type that conforms.
///
/// Only the title is required. Each of the others may be optional or not.
public protocol RowSummary {
    /// `String` or `String?`.
    associatedtype SummarySubtitle: SummaryValue<String> = String?
    /// `ImageSource` or `ImageSource?`.
    associatedtype SummaryPicture: SummaryValue<ImageSource> = ImageSource?
    /// `Colour` or `Colour?`.
    associatedtype SummaryTint: SummaryValue<Colour> = Colour?
    /// `String`, `String?` or `Int`.
    associatedtype SummaryBadge: SummaryValue<String> = String?

    /// The first line, in bold.
    var title: String { get }
    /// A dimmed line under the title.
    var subtitle: SummarySubtitle { get }
    /// A square picture at the start of the row.
    var picture: SummaryPicture { get }
    /// The colour of the row's stripe and badge.
    var tint: SummaryTint { get }
    /// A word or two at the end of the row.
    var badge: SummaryBadge { get }
}

extension RowSummary where SummarySubtitle == String? {
    public var subtitle: String? { nil }
}

extension RowSummary where SummaryPicture == ImageSource? {
    public var picture: ImageSource? { nil }
}

extension RowSummary where SummaryTint == Colour? {
    public var tint: Colour? { nil }
}

extension RowSummary where SummaryBadge == String? {
    public var badge: String? { nil }
}

/// A value or its optional. With a requirement of `String?`, Swift would silently pass over a property of type `String`.
public protocol SummaryValue<Summarized> {
    associatedtype Summarized

    /// The value, if there is one.
    var summarized: Summarized? { get }
}

extension Optional: SummaryValue {
    public var summarized: Wrapped? { self }
}

extension String: SummaryValue {
    public var summarized: String? { self }
}

extension Int: SummaryValue {
    public var summarized: String? { String(self) }
}

extension ImageSource: SummaryValue {
    public var summarized: ImageSource? { self }
}

extension Colour: SummaryValue {
    public var summarized: Colour? { self }
}
