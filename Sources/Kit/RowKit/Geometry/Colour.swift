import Glibc

/// An sRGB colour. Components run from 0 to 1.
public struct Colour: Hashable, Sendable {
    /// The share of red.
    public var red: Double
    /// The share of green.
    public var green: Double
    /// The share of blue.
    public var blue: Double
    /// It is 1 for an opaque colour.
    public var alpha: Double

    /// Opaque black.
    public static let black: Colour = Colour(0x000000)
    /// Opaque white.
    public static let white: Colour = Colour(0xFFFFFF)

    /// A colour from its components.
    public init(red: Double, green: Double, blue: Double, alpha: Double = 1) {
        self.red = red
        self.green = green
        self.blue = blue
        self.alpha = alpha
    }

    /// A colour from `0xRRGGBB`.
    public init(_ rgb: UInt32) {
        self.init(
            red: Double(rgb >> 16 & 0xFF) / 255, green: Double(rgb >> 8 & 0xFF) / 255,
            blue: Double(rgb & 0xFF) / 255)
    }

    /// As `#rrggbb`.
    public var hexadecimal: String {
        "#"
            + [red, green, blue].map {
                String(Int(min(max(0, $0), 1) * 255 + 0.5), radix: 16).padded(to: 2)
            }.joined()
    }

    /// This colour with its alpha multiplied.
    public func opacity(_ opacity: Double) -> Colour {
        Colour(red: red, green: green, blue: blue, alpha: alpha * opacity)
    }

    /// This colour moved `share` of the way to `other`.
    public func mixed(with other: Colour, share: Double) -> Colour {
        func mix(_ part: KeyPath<Colour, Double>) -> Double {
            self[keyPath: part] * (1 - share) + other[keyPath: part] * share
        }
        return Colour(red: mix(\.red), green: mix(\.green), blue: mix(\.blue), alpha: mix(\.alpha))
    }

    /// The WCAG contrast ratio, from 1 to 21. Body text needs 4.5.
    package func contrast(with other: Colour) -> Double {
        (max(luminance, other.luminance) + 0.05) / (min(luminance, other.luminance) + 0.05)
    }

    /// Black or white, whichever reads better on this colour.
    public var contrastingText: Colour {
        contrast(with: .white) >= contrast(with: .black) ? .white : .black
    }

    /// This colour, made just light or dark enough for body text on `background`.
    public func readable(on background: Colour) -> Colour {
        let extreme = background.contrastingText
        return (0...10).lazy.map { mixed(with: extreme, share: Double($0) / 10) }
            .first { $0.contrast(with: background) >= 4.5 } ?? extreme
    }

    private var luminance: Double {
        func linear(_ value: Double) -> Double {
            value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4)
        }
        return 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue)
    }
}
