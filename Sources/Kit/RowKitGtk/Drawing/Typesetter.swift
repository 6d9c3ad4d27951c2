import CGtkBridge
import RowKit

/// Measures text in the desktop's font.
@MainActor
public final class Typesetter {
    let context: ObjectReference
    let icons = IconSet()
    private var typefaces: [Font: Typeface] = [:]

    /// A typesetter that needs no display, for a font such as `"Sans 10"`.
    public init(fontName: String) {
        context = ObjectReference(
            adopting: UnsafeMutableRawPointer(
                pango_font_map_create_context(pango_cairo_font_map_get_default())))
        let description = pango_font_description_from_string(fontName)
        pango_context_set_font_description(context.opaque, description)
        pango_font_description_free(description)
    }

    /// The widget must not be headless.
    init(for widget: Widget) {
        context = ObjectReference(
            sharing: UnsafeMutableRawPointer(gtk_widget_get_pango_context(widget.native)))
    }

    // A test's tables may be let go of on any thread, and Pango's fonts are shared without locks.
    isolated deinit {}

    /// The height of one line.
    public func lineHeight(of font: Font = .body) -> Double { typeface(font).lineHeight }

    /// The width of text on one line.
    public func width(of text: String, font: Font = .body) -> Double {
        guard !text.isEmpty else { return 0 }
        let typeface = typeface(font)
        let line = DisplayText.line(text)
        return typeface.shapeLatin(line, width: .infinity)
            ?? typeface.layOut(line, width: .infinity, wraps: false).width
    }

    /// The height of text wrapped at `width`.
    public func height(of text: String, font: Font = .body, width: Double) -> Double {
        let typeface = typeface(font)
        // No printable ASCII character is wider than a line is high.
        if Double(text.utf8.count) * typeface.lineHeight <= width,
            text.utf8.allSatisfy({ (0x20...0x7E).contains($0) })
        {
            return typeface.lineHeight
        }
        return typeface.layOut(DisplayText.paragraphs(text), width: width, wraps: true).height
    }

    /// Changes when the font, its size or its hinting does.
    var generation: UInt32 { pango_context_get_serial(context.opaque) }

    func typeface(_ font: Font) -> Typeface {
        if let known = typefaces[font] { return known }
        let made = Typeface(font, context: context.opaque)
        typefaces[font] = made
        return made
    }
}
