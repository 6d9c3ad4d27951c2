import CGtkBridge
import RowKit

/// What a renderer draws on. It is valid only during the call that it is passed to.
@MainActor
public struct Canvas {
    private static let markColour = Colour(0xF8E45C)

    /// The Cairo context, for whatever the methods here cannot draw.
    public let cairo: OpaquePointer
    /// Measures text in the font that this draws in.
    public let typesetter: Typesetter

    let images: ImageCache?
    /// Finds what to mark in a line of text, as offsets in its UTF-8.
    var findMarks: ((String) -> [Range<Int>])?

    /// Takes notes, if this is drawing only to find out what is where.
    var survey: CellSurvey?
    /// Whether everything is flipped from left to right, as in a table for a right-to-left language. Text, icons and
    /// pictures are flipped back.
    public internal(set) var isMirrored: Bool = false

    /// Without `images`, no pictures are drawn.
    public init(cairo: OpaquePointer, typesetter: Typesetter, images: ImageCache? = nil) {
        self.images = images
        self.cairo = cairo
        self.typesetter = typesetter
    }

    /// Fills a rectangle.
    public func fill(_ rect: Rect, with colour: Colour, cornerRadius: Double = 0) {
        use(colour)
        trace(rect, cornerRadius: cornerRadius)
        cairo_fill(cairo)
    }

    /// Draws a border just inside `rect`.
    public func stroke(
        _ rect: Rect, with colour: Colour, width: Double = 1, cornerRadius: Double = 0
    ) {
        use(colour)
        trace(rect.inset(x: width / 2, y: width / 2), cornerRadius: cornerRadius)
        cairo_set_line_width(cairo, width)
        cairo_stroke(cairo)
    }

    /// Fills the shape that has these corners.
    public func fill(polygon points: [Point], with colour: Colour) {
        use(colour)
        trace(points)
        cairo_fill(cairo)
    }

    /// Draws a line through some points.
    public func stroke(line points: [Point], with colour: Colour, width: Double = 1) {
        use(colour)
        trace(points)
        cairo_set_line_width(cairo, width)
        cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND)
        cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND)
        cairo_stroke(cairo)
    }

    /// Draws text on one line, centred from top to bottom and cut short if it is too wide. The text
    /// is never taken for markup. Returns where it went.
    @discardableResult
    public func draw(
        _ text: String, in rect: Rect, colour: Colour, font: Font = .body,
        alignment: TextAlignment = .left
    ) -> Rect {
        let typeface = typesetter.typeface(font)
        var frame = rect.centred(height: typeface.lineHeight)
        guard !text.isEmpty, rect.width > 0 else { return frame.takeLeft(0) }
        let line = DisplayText.line(text)
        if let survey, typesetter.width(of: text, font: font) > rect.width + 0.5 {
            survey.cutTexts.append((text, rect))
        }
        let marks = findMarks?(line) ?? []
        let latinWidth = marks.isEmpty ? typeface.shapeLatin(line, width: rect.width) : nil
        frame.width = latinWidth ?? typeface.layOut(line, width: rect.width, wraps: false).width
        switch alignment {
        case .left: break
        case .centre: frame.x += ((rect.width - frame.width) / 2).rounded()
        case .right: frame.x += (rect.width - frame.width).rounded()
        }

        func show(in colour: Colour) {
            use(colour)
            cairo_move_to(cairo, frame.x, frame.y + typeface.baseline)
            if latinWidth != nil {
                typeface.latin.show(on: cairo)
            } else {
                pango_cairo_show_layout_line(
                    cairo, pango_layout_get_line_readonly(typeface.layout, 0))
            }
            cairo_new_path(cairo)
        }
        guard survey == nil else { return frame }
        unmirrored(within: frame) {
            show(in: colour)
            for span in marks.flatMap(typeface.spans) {
                let mark = Rect(
                    x: frame.x + span.lowerBound, y: frame.y,
                    width: span.upperBound - span.lowerBound, height: frame.height)
                fill(mark, with: Self.markColour, cornerRadius: 2)
                clip(to: mark) { show(in: .black) }
            }
        }
        return frame
    }

    /// Draws text from the top of `rect`, on as many lines as it takes.
    public func drawWrapped(_ text: String, in rect: Rect, colour: Colour, font: Font = .body) {
        guard survey == nil else { return }
        let typeface = typesetter.typeface(font)
        _ = typeface.layOut(DisplayText.paragraphs(text), width: rect.width, wraps: true)
        use(colour)
        if isMirrored {
            unmirrored(within: rect) {
                typeface.showLines(endingAt: Point(x: rect.maxX, y: rect.y), on: cairo)
            }
        } else {
            cairo_move_to(cairo, rect.x, rect.y)
            pango_cairo_show_layout(cairo, typeface.layout)
        }
        cairo_new_path(cairo)
    }

    /// Runs `draw` so that what it puts in `rect` is the right way round even if the canvas ``isMirrored``.
    public func unmirrored(within rect: Rect, _ draw: () -> Void) {
        guard isMirrored else { return draw() }
        flip(between: rect.x, and: rect.maxX, draw)
    }

    /// Runs `draw` with everything flipped, so that the two edges change places.
    func flip(between left: Double, and right: Double, _ draw: () -> Void) {
        cairo_save(cairo)
        cairo_translate(cairo, (left + right).rounded(), 0)
        cairo_scale(cairo, -1, 1)
        draw()
        cairo_restore(cairo)
    }

    /// The device's pixels for each of the canvas's.
    var deviceScale: Double {
        var across = 1.0
        var down = 1.0
        cairo_surface_get_device_scale(cairo_get_target(cairo), &across, &down)
        return across
    }

    /// Runs `draw` with everything outside `rect` cut off.
    public func clip(to rect: Rect, cornerRadius: Double = 0, _ draw: () -> Void) {
        cairo_save(cairo)
        trace(rect, cornerRadius: cornerRadius)
        cairo_clip(cairo)
        draw()
        cairo_restore(cairo)
    }

    /// Runs `draw` with the origin at a point, and everything turned clockwise about it.
    package func turn(by radians: Double, at point: Point, _ draw: () -> Void) {
        cairo_save(cairo)
        cairo_translate(cairo, point.x, point.y)
        cairo_rotate(cairo, radians)
        draw()
        cairo_restore(cairo)
    }

    func use(_ colour: Colour) {
        cairo_set_source_rgba(cairo, colour.red, colour.green, colour.blue, colour.alpha)
    }

    private func trace(_ points: [Point]) {
        cairo_new_path(cairo)
        for point in points { cairo_line_to(cairo, point.x, point.y) }
    }

    private func trace(_ rect: Rect, cornerRadius: Double) {
        let radius = min(cornerRadius, rect.width / 2, rect.height / 2)
        guard radius > 0 else {
            return cairo_rectangle(cairo, rect.x, rect.y, rect.width, rect.height)
        }
        let inner = rect.inset(x: radius, y: radius)
        let centres = [
            (inner.maxX, inner.maxY), (inner.x, inner.maxY), (inner.x, inner.y),
            (inner.maxX, inner.y),
        ]
        cairo_new_sub_path(cairo)
        for (quarter, (x, y)) in centres.enumerated() {
            cairo_arc(cairo, x, y, radius, Double(quarter) * .pi / 2, Double(quarter + 1) * .pi / 2)
        }
        cairo_close_path(cairo)
    }
}
