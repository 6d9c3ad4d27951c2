import RowKit
import RowKitGtk
import RowanCharts
import RowanModel
import RowanSupport
import Translation

/// Draws charts, on the screen and for files.
@MainActor
package enum ChartPicture {
    private static let size = Size(width: 1200, height: 700)

    /// A picture to send on is black on white whatever the desktop's theme. The result gives its bytes, on any thread.
    package static func draw(_ data: ChartData, as format: ChartFormat)
        -> @Sendable () throws -> [UInt8]
    {
        let drawing = OffscreenDrawing(
            size: size, format: format == .png ? .png(scale: 2) : .svg, typesetter: makeTypesetter()
        ) {
            draw(
                data, on: $0, size: size,
                palette: .paper)
        }
        return {
            guard let bytes = drawing.encode() else {
                throw DataError.refused(tr("The picture could not be made"))
            }
            return bytes
        }
    }

    @discardableResult
    static func draw(_ data: ChartData, on canvas: Canvas, size: Size, palette: ChartPalette)
        -> ChartLayout
    {
        let layout = ChartLayout(
            data, size: size, palette: palette, metrics: metrics(of: canvas.typesetter))
        canvas.fill(
            Rect(x: 0, y: 0, width: size.width, height: size.height), with: palette.background)
        draw(layout.shapes, on: canvas)
        return layout
    }

    /// For drawings that are seen at any size.
    static func makeTypesetter() -> Typesetter {
        let typesetter = Typesetter(fontName: "Sans 11")
        typesetter.turnOffHinting()
        return typesetter
    }

    static func metrics(of typesetter: Typesetter) -> ChartLayout.Metrics {
        ChartLayout.Metrics(lineHeight: typesetter.lineHeight(of: font(for: .label))) {
            typesetter.width(of: $0, font: font(for: $1))
        }
    }

    static func draw(_ shapes: [ChartLayout.Shape], on canvas: Canvas) {
        for shape in shapes {
            switch shape {
            case .box(let rect, let colour, let radius):
                canvas.fill(rect, with: colour, cornerRadius: radius)
            case .line(let points, let colour, let width):
                canvas.stroke(line: points, with: colour, width: width)
            case .area(let points, let colour): canvas.fill(polygon: points, with: colour)
            case .text(let text): draw(text, on: canvas)
            }
        }
    }

    private static func draw(_ text: ChartLayout.Text, on canvas: Canvas) {
        canvas.turn(
            by: text.angle, at: Point(x: text.anchor.x.rounded(), y: text.anchor.y.rounded())
        ) {
            canvas.draw(
                text.string,
                in: Rect(
                    x: (-text.lead * text.width).rounded(), y: -20, width: text.width, height: 40),
                colour: text.colour,
                font: font(for: text.style),
                alignment: text.lead == 0 ? .left : text.lead == 1 ? .right : .centre)
        }
    }

    private static func font(for style: ChartLayout.TextStyle) -> Font {
        Font(scale: style.scale, isBold: style.isBold)
    }
}
