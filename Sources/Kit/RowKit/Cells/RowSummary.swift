/// What a model says of itself in a list. One renderer shows any type that conforms.
public protocol RowSummary {
    var title: String { get }
    var subtitle: String? { get }
    var picture: ImageSource? { get }
    /// The colour of the row's stripe and badge.
    var tint: Colour? { get }
    /// A word or two at the end of the row.
    var badge: String? { get }
}

extension RowSummary {
    public var subtitle: String? { nil }
    public var picture: ImageSource? { nil }
    public var tint: Colour? { nil }
    public var badge: String? { nil }
}
