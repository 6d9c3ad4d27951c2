import CGtkBridge
import RowKit

/// One font, ready to draw with: a quick shaper for plain Latin text, and a layout for all else.
final class Typeface {
    let lineHeight: Double
    let baseline: Double
    let layout: OpaquePointer
    let latin: LatinShaper
    private let isUnderlined: Bool

    init(_ font: Font, context: OpaquePointer) {
        let description = pango_font_description_copy(pango_context_get_font_description(context))
        defer { pango_font_description_free(description) }
        Self.apply(font, to: description)
        let attributes = pango_attr_list_new()
        defer { pango_attr_list_unref(attributes) }
        pango_attr_list_insert(attributes, pango_attr_font_desc_new(description))
        // Digits of one width keep a column of numbers in line.
        pango_attr_list_insert(attributes, pango_attr_font_features_new("tnum"))

        // Pango would add hyphens where it breaks a word, and they are not in the text.
        pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(0))
        isUnderlined = font.isUnderlined
        if isUnderlined {
            pango_attr_list_insert(attributes, pango_attr_underline_new(PANGO_UNDERLINE_SINGLE))
        }

        layout = pango_layout_new(context)
        pango_layout_set_attributes(layout, attributes)
        pango_layout_set_text(layout, "x", -1)
        var height: Int32 = 0
        pango_layout_get_pixel_size(layout, nil, &height)
        lineHeight = Double(height)
        baseline = Self.pixels(pango_layout_get_baseline(layout)).rounded()

        latin = LatinShaper(context: context, attributes: attributes)
    }

    deinit { g_object_unref(UnsafeMutableRawPointer(layout)) }

    static func pixels(_ units: Int32) -> Double { Double(units) / Double(PANGO_SCALE) }
    static func units(_ pixels: Double) -> Int32 {
        Int32(min(max(pixels, 0), 1e6) * Double(PANGO_SCALE))
    }

    /// Shapes a line, cut short to `width`, and returns its width; or nil if it needs a layout.
    func shapeLatin(_ line: String, width: Double) -> Double? {
        isUnderlined ? nil : latin.shape(line, room: Self.units(width)).map(Self.pixels)
    }

    /// Puts text in `layout`, wrapped or cut short at `width`, and returns its size.
    func layOut(_ text: String, width: Double, wraps: Bool) -> (width: Double, height: Double) {
        pango_layout_set_text(layout, text, -1)
        pango_layout_set_ellipsize(layout, wraps ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_END)
        // Pango shapes a word that fits no line once for each place where it might break it.
        pango_layout_set_wrap(
            layout, wraps && Self.hasEndlessWord(text) ? PANGO_WRAP_CHAR : PANGO_WRAP_WORD_CHAR)
        pango_layout_set_width(layout, Self.units(width))
        var extents = PangoRectangle()
        pango_layout_get_pixel_extents(layout, nil, &extents)
        return (Double(extents.width), Double(extents.height))
    }

    /// Draws the lines of `layout` with their right ends under a corner, whatever their directions.
    func showLines(endingAt corner: Point, on cairo: OpaquePointer) {
        let lines = pango_layout_get_iter(layout)
        repeat {
            var extents = PangoRectangle()
            pango_layout_iter_get_line_extents(lines, nil, &extents)
            cairo_move_to(
                cairo, (corner.x - Self.pixels(extents.width)).rounded(),
                corner.y + Self.pixels(pango_layout_iter_get_baseline(lines)).rounded())
            pango_cairo_show_layout_line(cairo, pango_layout_iter_get_line_readonly(lines))
        } while pango_layout_iter_next_line(lines) != 0
        pango_layout_iter_free(lines)
    }

    /// Where some bytes of the line in `layout` are, from its left edge. Mixed directions give several spans.
    func spans(of bytes: Range<Int>) -> [Range<Double>] {
        guard let line = pango_layout_get_line_readonly(layout, 0) else { return [] }
        var edges = UnsafeMutablePointer<Int32>?.none
        var count = Int32(0)
        var left = PangoRectangle()
        pango_layout_line_get_x_ranges(
            line, Int32(clamping: bytes.lowerBound), Int32(clamping: bytes.upperBound), &edges,
            &count)
        defer { g_free(edges) }
        pango_layout_get_extents(layout, nil, &left)
        let pixels = UnsafeBufferPointer(start: edges, count: 2 * Int(count)).map {
            Self.pixels(min(max($0 - left.x, 0), left.width)).rounded()
        }
        return stride(from: 0, to: pixels.count, by: 2).map {
            min(pixels[$0], pixels[$0 + 1])..<max(pixels[$0], pixels[$0 + 1])
        }
    }

    private static func apply(_ font: Font, to description: OpaquePointer?) {
        let size = Double(pango_font_description_get_size(description)) * font.scale
        if pango_font_description_get_size_is_absolute(description) != 0 {
            pango_font_description_set_absolute_size(description, size)
        } else {
            pango_font_description_set_size(description, Int32(size))
        }
        if font.isBold { pango_font_description_set_weight(description, PANGO_WEIGHT_BOLD) }
        if font.isItalic { pango_font_description_set_style(description, PANGO_STYLE_ITALIC) }
    }

    private static func hasEndlessWord(_ text: String) -> Bool {
        var length = 0
        return text.utf8.contains { byte in
            length = (0x21...0x7E).contains(byte) ? length + 1 : 0
            return length > 400
        }
    }
}
