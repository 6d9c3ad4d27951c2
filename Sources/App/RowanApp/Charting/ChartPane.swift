import GtkToolkit
import RowKit
import RowKitGtk
import RowanCharts
import RowanModel
import Translation

/// Shows a tab's chart under its controls. Pointing at a mark shows its values, and a click opens its records.
@MainActor
final class ChartPane: Box {
    let form = FormView(.horizontal)
    let lookForm = FormView(.vertical)
    let area = DrawingArea()
    private(set) var layout: ChartLayout?

    private let model: ChartModel
    private var revision: Int?
    /// The mark under the pointer, or the one that the keys have come to.
    private var current: Int? {
        didSet {
            guard current != oldValue else { return }
            area.setPointerShape(current == nil ? nil : "pointer")
            area.setAccessibleDescription(mark?.lines.joined(separator: ", ") ?? "")
            area.queueDraw()
        }
    }

    init(model: ChartModel) {
        self.model = model
        super.init(.vertical)
        let bar = Box(.horizontal, spacing: 6)
        bar.applyStyle("box { padding: 4px 8px; border-bottom: 1px solid @borders; }")
        bar.add(form, expands: true)
        let share = Box(.horizontal)
        share.add(
            Button(tr("Copy or Save the Chart"), icon: "document-save-symbolic") {
                [unowned self, unowned share] in Menu.show([actions], under: share)
            })
        let close = Button(tr("Close the Chart"), icon: "window-close-symbolic", action: model.hide)
        close.addStyleClass("flat")
        let look = ToggleButton(tr("Titles, Order and Values"), icon: "document-edit-symbolic")
        let side = ScrolledFrame(.vertical, lookForm)
        lookForm.setMargins(x: 10, y: 4)
        side.setMinimumSize(width: 290)
        side.keepNarrow()
        side.isVisible = false
        look.onClick = { [unowned side] in side.isVisible.toggle() }
        for button in [look, share, close] { bar.add(button) }
        add(bar)
        let body = Box(.horizontal)
        body.add(area, expands: true)
        body.add(side)
        add(body, expands: true)
        setMinimumSize(height: 280)
        isVisible = false
        connect()
    }

    override func focus() { area.focus() }

    private var mark: ChartData.Mark? { current.flatMap { model.data?.marks.dropFirst($0).first } }

    private var actions: [RowAction] {
        let copy = RowAction(tr("Copy as a Picture"), key: "<Control>c") { [model] in
            model.copyPicture()
        }
        return [copy]
            + ChartFormat.allCases.map { format in
                RowAction(tr("Save as %s…", format.rawValue.uppercased())) { [model] in
                    model.save(as: format, with: ChartPicture.draw)
                }
            }
    }

    private func connect() {
        model.changed.observe(by: self) { $0.update() }
        area.drawPicture = { [unowned self] in drawChart(in: $0) }
        area.drawOverlay = { [unowned self] in drawValues(in: $0) }
        area.onHover = { [unowned self] in current = $0.flatMap { layout?.mark(at: $0) } }
        area.onPress = { [unowned self] event in
            area.focus()
            if event.button == .secondary {
                return Menu.show([actions], in: area, at: event.location)
            }
            if event.button == .primary { layout?.mark(at: event.location).map(model.open) }
        }
        for (key, distance) in ["Left": -1, "Right": 1] {
            area.addShortcut(key) { [unowned self] in
                guard let count = model.data?.marks.count else { return }
                current = current.map { ($0 + distance + count) % count } ?? 0
            }
        }
        area.addShortcut("Return") { [unowned self] in current.map(model.open) }
        area.addShortcut("<Control>c", model.copyPicture)
    }

    private func update() {
        guard !isDestroyed, model.isShown || isVisible else { return }
        isVisible = model.isShown
        form.show(model.lines)
        lookForm.show(model.lookLines)
        guard revision != model.revision else { return }
        revision = model.revision
        layout = nil
        current = nil
        area.setAccessibleName(model.data?.title ?? model.status)
        area.invalidate()
    }

    private func drawChart(in context: DrawingContext) {
        let frame = context.frame
        let theme = context.theme
        layout = model.data.map {
            ChartPicture.draw(
                $0, on: context.canvas, size: Size(width: frame.width, height: frame.height),
                palette: ChartPalette(background: theme.background, text: theme.text))
        }
        guard layout == nil else { return }
        context.canvas.fill(frame, with: theme.background)
        context.canvas.draw(
            model.status, in: context.contentFrame, colour: context.secondaryTextColour,
            alignment: .centre)
    }

    /// Rings the current mark, and puts its values in a box beside it.
    private func drawValues(in context: DrawingContext) {
        guard let lines = mark?.lines, let frame = current.flatMap({ layout?.frames[$0] }) else {
            return
        }
        let canvas = context.canvas
        let theme = context.theme
        let room = context.frame
        canvas.stroke(
            frame.inset(x: -2, y: -2), with: theme.text, width: 2,
            cornerRadius: model.data?.kind == .bar || model.data?.kind == .histogram ? 1 : 6)
        let height = canvas.typesetter.lineHeight()
        let width = min((lines.map { canvas.typesetter.width(of: $0) }.max() ?? 0) + 22, 460)
        var box = Rect(
            x: frame.maxX + 10, y: frame.y - 10, width: width,
            height: height * Double(lines.count) + 12)
        if box.maxX > room.maxX { box.x = max(frame.x - 10 - width, 0) }
        box.y = max(min(box.y, room.maxY - box.height), 0)
        canvas.fill(box, with: theme.text, cornerRadius: 5)
        box = box.inset(x: 10, y: 6)
        for line in lines { canvas.draw(line, in: box.takeTop(height), colour: theme.background) }
    }
}

extension ChartModel {
    func copyPicture() {
        copy(with: ChartPicture.draw, prepare: ClipboardPicture.init, offer: Clipboard.set)
    }
}
