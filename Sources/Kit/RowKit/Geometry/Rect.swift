/// A position in pixels, from the top left.
public struct Point: Equatable, Sendable {
    /// From the left.
    public var x: Double
    /// From the top.
    public var y: Double

    /// Makes a point.
    public init(x: Double, y: Double) {
        self.x = x
        self.y = y
    }
}

/// A width and a height, in pixels.
public struct Size: Equatable, Sendable {
    /// From left to right.
    public var width: Double
    /// From top to bottom.
    public var height: Double

    /// Makes a size.
    public init(width: Double, height: Double) {
        self.width = width
        self.height = height
    }
}

/// A rectangle in pixels, with the few operations that laying out a row takes.
public struct Rect: Equatable, Sendable {
    /// The left edge.
    public var x: Double
    /// The top edge.
    public var y: Double
    /// From the left edge to the right one.
    public var width: Double
    /// From the top edge to the bottom one.
    public var height: Double

    /// Makes a rectangle from its top left corner and its size.
    public init(x: Double, y: Double, width: Double, height: Double) {
        self.x = x
        self.y = y
        self.width = width
        self.height = height
    }

    /// The right edge.
    public var maxX: Double { x + width }
    /// The bottom edge.
    public var maxY: Double { y + height }
    /// The middle.
    public var centre: Point { Point(x: x + width / 2, y: y + height / 2) }

    /// The right and the bottom edge are outside.
    public func contains(_ point: Point) -> Bool {
        point.x >= x && point.x < maxX && point.y >= y && point.y < maxY
    }

    /// Smaller by so much at each side. A negative amount makes it larger.
    public func inset(x dx: Double = 0, y dy: Double = 0) -> Rect {
        Rect(x: x + dx, y: y + dy, width: max(width - 2 * dx, 0), height: max(height - 2 * dy, 0))
    }

    /// The same rectangle, moved.
    public func offset(x dx: Double = 0, y dy: Double = 0) -> Rect {
        Rect(x: x + dx, y: y + dy, width: width, height: height)
    }

    /// A rectangle of the given size in the middle of this one, on whole pixels.
    public func centred(width: Double? = nil, height: Double? = nil) -> Rect {
        let width = width ?? self.width
        let height = height ?? self.height
        return Rect(
            x: x + ((self.width - width) / 2).rounded(.down),
            y: y + ((self.height - height) / 2).rounded(.down), width: width, height: height)
    }

    /// Cuts a strip off the left and returns it. `gap` more is dropped after it.
    public mutating func takeLeft(_ amount: Double, gap: Double = 0) -> Rect {
        let strip = Rect(x: x, y: y, width: min(amount, width), height: height)
        let taken = min(amount + gap, width)
        x = x + taken
        width = width - taken
        return strip
    }

    /// Cuts a strip off the right and returns it. `gap` more is dropped before it.
    public mutating func takeRight(_ amount: Double, gap: Double = 0) -> Rect {
        let strip = Rect(
            x: maxX - min(amount, width), y: y, width: min(amount, width), height: height)
        width -= min(amount + gap, width)
        return strip
    }

    /// Cuts a strip off the top and returns it. `gap` more is dropped below it.
    public mutating func takeTop(_ amount: Double, gap: Double = 0) -> Rect {
        let strip = Rect(x: x, y: y, width: width, height: min(amount, height))
        let taken = min(amount + gap, height)
        y = y + taken
        height = height - taken
        return strip
    }
}
