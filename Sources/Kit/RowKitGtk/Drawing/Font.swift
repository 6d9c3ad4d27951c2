/// A variation on the desktop's font.
public struct Font: Hashable, Sendable {
    /// The size, relative to body text.
    public var scale: Double
    /// Whether it is bold.
    public var isBold: Bool
    /// Whether it is italic.
    public var isItalic: Bool
    /// Whether it is underlined.
    public var isUnderlined: Bool

    /// With no arguments, it is the body font.
    public init(
        scale: Double = 1, isBold: Bool = false, isItalic: Bool = false, isUnderlined: Bool = false
    ) {
        self.isUnderlined = isUnderlined
        self.scale = scale
        self.isBold = isBold
        self.isItalic = isItalic
    }

    /// The desktop's font as it is.
    public static let body: Font = Font()
    /// The same in bold.
    public static let bold: Font = Font(isBold: true)
    /// A little smaller.
    public static let caption: Font = Font(scale: 0.88)
}

/// Where something stands in more room than it needs. A right-to-left table swaps left and right.
public enum TextAlignment: Sendable {
    case left, centre, right
}
