import RowKit
import Translation

extension CellPart {
    /// An icon of the desktop's theme, such as `"starred-symbolic"`. A symbolic one takes the colour of text, or `colour`.
    /// Screen readers say nothing of it unless it is ``described(as:)``.
    public static func icon(_ name: String, size: Double = 16, colour: Colour? = nil) -> CellPart {
        CellPart(IconPart(name: name, side: min(size.asLength, 512), colour: colour))
    }

    /// A picture, which is loaded in the background. A grey shape stands in for it until then, or if there is none.
    /// It is as large as `size` unless it is ``expanding()``.
    public static func picture(
        _ source: ImageSource?, size: Size = Size(width: 32, height: 32),
        scaling: ImageScaling = .fill, cornerRadius: Double = 6
    ) -> CellPart {
        CellPart(
            PicturePart(source: source, size: size, scaling: scaling, cornerRadius: cornerRadius))
    }

    /// A patch of a colour.
    public static func swatch(_ colour: Colour) -> CellPart { CellPart(Swatch(colour: colour)) }

    /// A bar that is filled to a share between 0 and 1.
    public static func progress(_ fraction: Double, colour: Colour? = nil) -> CellPart {
        CellPart(
            ProgressPart(fraction: fraction.isNaN ? 0 : min(max(fraction, 0), 1), colour: colour))
    }

    /// A small chart with a bar for each value. The bars start at zero, and the longest fills the height.
    public static func barChart(_ values: [Double], colour: Colour? = nil) -> CellPart {
        CellPart(BarChart(values: values.map { $0.isFinite ? $0 : 0 }, colour: colour))
    }
}

private struct IconPart: PartContent {
    let name: String
    let side: Double
    let colour: Colour?

    func idealWidth(_ typesetter: Typesetter) -> Double { side }
    func height(forWidth width: Double, _ typesetter: Typesetter) -> Double { side }

    func draw(in frame: Rect, context: DrawingContext) {
        context.canvas.draw(
            icon: name, in: frame.centred(width: side, height: side), colour: context.ink(colour))
    }
}

private struct PicturePart: PartContent {
    let source: ImageSource?
    let size: Size
    let scaling: ImageScaling
    let cornerRadius: Double

    func idealWidth(_ typesetter: Typesetter) -> Double { size.width.asLength }
    func height(forWidth width: Double, _ typesetter: Typesetter) -> Double { size.height.asLength }

    func draw(in frame: Rect, context: DrawingContext) {
        let area =
            frame.width > size.width.rounded(.up)
            ? frame : frame.centred(height: min(size.height.asLength, frame.height))
        if source.map({
            context.canvas.draw($0, in: area, scaling: scaling, cornerRadius: cornerRadius)
        }) != .drawn {
            context.canvas.fill(area, with: context.theme.separator, cornerRadius: cornerRadius)
        }
    }
}

private struct Swatch: PartContent {
    let colour: Colour

    var spokenText: String { colour.hexadecimal }

    func idealWidth(_ typesetter: Typesetter) -> Double { 24 }

    func draw(in frame: Rect, context: DrawingContext) {
        let patch = frame.centred(height: min(context.canvas.typesetter.lineHeight(), frame.height))
        context.canvas.fill(patch, with: colour, cornerRadius: 4)
        context.canvas.stroke(patch, with: context.textColour.opacity(0.3), cornerRadius: 4)
    }
}

private struct ProgressPart: PartContent {
    private static let thickness = 6.0

    let fraction: Double
    let colour: Colour?

    var spokenText: String { tr("%s%", Int((fraction * 100).rounded())) }
    var isElastic: Bool { true }

    func idealWidth(_ typesetter: Typesetter) -> Double { 80 }
    func height(forWidth width: Double, _ typesetter: Typesetter) -> Double { 2 * Self.thickness }

    func draw(in frame: Rect, context: DrawingContext) {
        let track = frame.centred(height: Self.thickness)
        context.canvas.fill(
            track, with: context.textColour.opacity(0.15), cornerRadius: Self.thickness / 2)
        context.canvas.fill(
            track.aligned(.left, width: track.width * fraction), with: context.figureColour(colour),
            cornerRadius: Self.thickness / 2)
    }
}

private struct BarChart: PartContent {
    /// More values than this are not read out one by one.
    private static let spokenLimit = 12

    let values: [Double]
    let colour: Colour?

    var spokenText: String {
        guard values.count > Self.spokenLimit, let least = values.min(), let most = values.max()
        else { return copiedText }
        return tr("%s values from %s to %s", values.count, least.plainText, most.plainText)
    }

    var copiedText: String { values.map(\.plainText).joined(separator: " ") }
    var isElastic: Bool { true }

    func idealWidth(_ typesetter: Typesetter) -> Double { min(Double(values.count) * 7, 140) }

    func draw(in frame: Rect, context: DrawingContext) {
        let area = frame.centred(height: min(context.canvas.typesetter.lineHeight(), frame.height))
        // Halves cannot overflow when one is taken from another.
        let top = max(values.max() ?? 0, 0) / 2
        let range = top - min(values.min() ?? 0, 0) / 2
        func y(of value: Double) -> Double {
            (area.y + area.height * (range > 0 ? (top - value / 2) / range : 1)).rounded()
        }
        let pitch = min(area.width / Double(max(values.count, 1)), 14)
        let ink = context.figureColour(colour)
        for (index, value) in values.enumerated() {
            let left = (area.x + pitch * Double(index)).rounded()
            let bar = Rect(
                x: left, y: min(y(of: value), y(of: 0), area.maxY - 1),
                width: max((pitch * 0.75).rounded(), 1),
                height: max(abs(y(of: value) - y(of: 0)), 1))
            context.canvas.fill(bar, with: ink)
        }
    }
}

extension DrawingContext {
    /// The colour of a bar, which has to show on a selected row too.
    fileprivate func figureColour(_ colour: Colour?) -> Colour {
        textColour == theme.text ? colour ?? accent.fill : accent.fill
    }
}

extension Double {
    /// With no point if it is whole.
    var plainText: String { Int(exactly: self).map(String.init) ?? String(self) }
}
