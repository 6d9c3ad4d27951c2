import CGtkBridge

/// Shapes plain Latin text, which needs no font fallback, script runs or bidirectional ordering.
///
/// Each pair of neighbours goes through Pango once, for its kerning, and is looked up after that.
/// A line with a pair that does more than kern, such as a ligature, goes through Pango whole.
final class LatinShaper {
    private enum Pair {
        case unknown
        case kerned(PangoGlyphInfo)
        case complex
    }

    /// Up to the end of Latin Extended-A. As a second letter, 0 stands for the end of the line.
    private static let alphabetSize = 0x180

    private let item: UnsafeMutablePointer<PangoItem>
    private let line: UnsafeMutablePointer<PangoGlyphString> = pango_glyph_string_new()
    private let scratch: UnsafeMutablePointer<PangoGlyphString> = pango_glyph_string_new()
    /// By first letter, then second. A letter's row is made when it is first met.
    private var pairs = [[Pair]](repeating: [], count: alphabetSize)
    private var ellipsis: PangoGlyphInfo?

    init(context: OpaquePointer, attributes: OpaquePointer?) {
        let items: UnsafeMutablePointer<GList> = pango_itemize(context, "x", 0, 1, attributes, nil)
        item = items.pointee.data.assumingMemoryBound(to: PangoItem.self)
        g_list_free(items)
        ellipsis = shape("…", into: scratch)?.first
    }

    deinit {
        pango_item_free(item)
        pango_glyph_string_free(line)
        pango_glyph_string_free(scratch)
    }

    /// Shapes `text`, cut short to `room` Pango units, and returns its width. Nil if it needs a layout.
    func shape(_ text: String, room: Int32) -> Int32? {
        guard let ellipsis, text.unicodeScalars.allSatisfy(Self.isPlainLatin),
            assemble(text) || shape(text, into: line) != nil
        else { return nil }
        var width = pango_glyph_string_get_width(line)
        guard width > room else { return width }
        var count = Int(line.pointee.num_glyphs)
        while count > 0, width + ellipsis.geometry.width > room {
            count -= 1
            width -= line.pointee.glyphs[count].geometry.width
        }
        pango_glyph_string_set_size(line, Int32(count + 1))
        line.pointee.glyphs[count] = ellipsis
        return width + ellipsis.geometry.width
    }

    /// Draws what was last shaped, at the current point.
    func show(on cairo: OpaquePointer) {
        pango_cairo_show_glyph_string(cairo, item.pointee.analysis.font, line)
    }

    private static func isPlainLatin(_ scalar: Unicode.Scalar) -> Bool {
        (0x20...0x7E).contains(scalar.value) || (0xC0..<UInt32(alphabetSize)).contains(scalar.value)
    }

    private func assemble(_ text: String) -> Bool {
        pango_glyph_string_set_size(line, Int32(text.utf8.count))
        var letters = text.unicodeScalars.makeIterator()
        var current = letters.next()
        var count = 0
        while let letter = current {
            current = letters.next()
            guard let glyph = glyph(for: letter, before: current) else { return false }
            line.pointee.glyphs[count] = glyph
            count += 1
        }
        pango_glyph_string_set_size(line, Int32(count))
        return true
    }

    private func glyph(for letter: Unicode.Scalar, before next: Unicode.Scalar?) -> PangoGlyphInfo?
    {
        let row = Int(letter.value)
        let column = Int(next?.value ?? 0)
        if pairs[row].isEmpty { pairs[row] = Array(repeating: .unknown, count: Self.alphabetSize) }
        if case .unknown = pairs[row][column] { pairs[row][column] = learn(letter, before: next) }
        if case .kerned(let glyph) = pairs[row][column] { return glyph }
        return nil
    }

    private func learn(_ letter: Unicode.Scalar, before next: Unicode.Scalar?) -> Pair {
        guard let next else {
            guard let shaped = shape(String(letter), into: scratch), shaped.count == 1 else {
                return .complex
            }
            return .kerned(shaped[0])
        }
        guard let first = glyph(for: letter, before: nil),
            let second = glyph(for: next, before: nil),
            let shaped = shape(String(letter) + String(next), into: scratch),
            shaped.map(\.glyph) == [first.glyph, second.glyph],
            shaped[1].geometry.width == second.geometry.width,
            shaped[1].geometry.x_offset == second.geometry.x_offset
        else { return .complex }
        return .kerned(shaped[0])
    }

    /// Nil if the font lacks a glyph.
    private func shape(_ text: String, into glyphs: UnsafeMutablePointer<PangoGlyphString>)
        -> UnsafeBufferPointer<PangoGlyphInfo>?
    {
        guard item.pointee.analysis.font != nil else { return nil }
        let length = Int32(text.utf8.count)
        text.withCString {
            pango_shape_with_flags(
                $0, length, $0, length, &item.pointee.analysis, glyphs, PANGO_SHAPE_ROUND_POSITIONS)
        }
        let shaped = UnsafeBufferPointer(
            start: glyphs.pointee.glyphs, count: Int(glyphs.pointee.num_glyphs))
        let unknownGlyphFlag: PangoGlyph = 0x1000_0000
        return shaped.allSatisfy { $0.glyph & unknownGlyphFlag == 0 } ? shaped : nil
    }
}
