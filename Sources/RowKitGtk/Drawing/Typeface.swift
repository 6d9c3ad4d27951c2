import CGtkBridge

/// One font, ready to draw with.
///
/// A line of plain Latin text needs no font fallback, script runs or bidirectional ordering, so it
/// goes straight to the shaper, with kerning and ligatures as in a layout. All else gets a layout.
final class Typeface {
    let lineHeight: Double
    let baseline: Double
    let layout: OpaquePointer
    private let latin: UnsafeMutablePointer<PangoItem>
    private let glyphs: UnsafeMutablePointer<PangoGlyphString> = pango_glyph_string_new()
    private var ellipsis: PangoGlyphInfo?

    init(_ font: Font, context: OpaquePointer) {
        let description = pango_font_description_copy(pango_context_get_font_description(context))
        defer { pango_font_description_free(description) }
        Self.apply(font, to: description)
        let attributes = pango_attr_list_new()
        defer { pango_attr_list_unref(attributes) }
        pango_attr_list_insert(attributes, pango_attr_font_desc_new(description))
        // Digits of one width keep a column of numbers in line.
        pango_attr_list_insert(attributes, pango_attr_font_features_new("tnum"))

        layout = pango_layout_new(context)
        pango_layout_set_attributes(layout, attributes)
        pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR)
        pango_layout_set_text(layout, "x", -1)
        var height: Int32 = 0
        pango_layout_get_pixel_size(layout, nil, &height)
        lineHeight = Double(height)
        baseline = Self.pixels(pango_layout_get_baseline(layout)).rounded()

        let items: UnsafeMutablePointer<GList> = pango_itemize(context, "x", 0, 1, attributes, nil)
        latin = items.pointee.data.assumingMemoryBound(to: PangoItem.self)
        g_list_free(items)
        if shape("…") { ellipsis = shaped.first }
    }

    deinit {
        g_object_unref(UnsafeMutableRawPointer(layout))
        pango_item_free(latin)
        pango_glyph_string_free(glyphs)
    }

    static func pixels(_ units: Int32) -> Double { Double(units) / Double(PANGO_SCALE) }
    static func units(_ pixels: Double) -> Int32 {
        Int32(min(max(pixels, 0), 1e6) * Double(PANGO_SCALE))
    }

    /// Shapes a line, cut short to `width`, and returns its width; or nil if it needs a layout.
    func shapeLatin(_ line: String, width: Double) -> Double? {
        guard let ellipsis, line.unicodeScalars.allSatisfy(Self.isPlainLatin), shape(line) else {
            return nil
        }
        var total = pango_glyph_string_get_width(glyphs)
        let room = Self.units(width)
        if total > room {
            var count = shaped.count
            while count > 0, total + ellipsis.geometry.width > room {
                count -= 1
                total -= shaped[count].geometry.width
            }
            pango_glyph_string_set_size(glyphs, Int32(count + 1))
            shaped[count] = ellipsis
            total += ellipsis.geometry.width
        }
        return Self.pixels(total)
    }

    /// Draws what `shapeLatin` last shaped, at the current point.
    func showLatin(on cairo: OpaquePointer) {
        pango_cairo_show_glyph_string(cairo, latin.pointee.analysis.font, glyphs)
    }

    /// Puts text in `layout`, wrapped or cut short at `width`, and returns its size.
    func layOut(_ text: String, width: Double, wraps: Bool) -> (width: Double, height: Double) {
        pango_layout_set_text(layout, text, -1)
        pango_layout_set_ellipsize(layout, wraps ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_END)
        pango_layout_set_width(layout, Self.units(width))
        var extents = PangoRectangle()
        pango_layout_get_pixel_extents(layout, nil, &extents)
        return (Double(extents.width), Double(extents.height))
    }

    private var shaped: UnsafeMutableBufferPointer<PangoGlyphInfo> {
        .init(start: glyphs.pointee.glyphs, count: Int(glyphs.pointee.num_glyphs))
    }

    /// False if the font lacks a glyph.
    private func shape(_ text: String) -> Bool {
        guard latin.pointee.analysis.font != nil else { return false }
        let length = Int32(text.utf8.count)
        text.withCString {
            pango_shape_with_flags(
                $0, length, $0, length, &latin.pointee.analysis, glyphs, PANGO_SHAPE_ROUND_POSITIONS
            )
        }
        let unknownGlyphFlag: PangoGlyph = 0x1000_0000
        return shaped.allSatisfy { $0.glyph & unknownGlyphFlag == 0 }
    }

    private static func isPlainLatin(_ scalar: Unicode.Scalar) -> Bool {
        (0x20...0x7E).contains(scalar.value) || (0xC0...0x17F).contains(scalar.value)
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
}
