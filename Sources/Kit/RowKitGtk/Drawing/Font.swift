/// A variation on the desktop's font.
public struct Font: Hashable, Sendable {
    /// The size, relative to body text.
    public var scale: Double
    public var isBold: Bool
    public var isItalic: Bool
    public var isUnderlined: Bool

    public init(
        scale: Double = 1, isBold: Bool = false, isItalic: Bool = false, isUnderlined: Bool = false
    ) {
        self.isUnderlined = isUnderlined
        self.scale = scale
        self.isBold = isBold
        self.isItalic = isItalic
    }

    public static let body: Font = Font()
    public static let bold: Font = Font(isBold: true)
    public static let caption: Font = Font(scale: 0.88)
}

public enum TextAlignment: Sendable {
    case left, centre, right
}
