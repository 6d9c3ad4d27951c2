import RowKitGtk
import RowanModel
import Translation

/// The picture under the gallery's cursor, as large as the rows. The keyboard stays with the tiles behind it.
@MainActor
final class PicturePreview: Box {
    let picture: RendererView
    private let session: TableSession
    private var stepButtons: [Int: Button] = [:]

    init(session: TableSession, images: ImageCache) {
        self.session = session
        picture = RendererView(images: images)
        super.init(.vertical)
        let overlay = Overlay(over: picture)
        add(overlay, expands: true)
        let close = Self.button(
            tr("Close Preview (Space)"), icon: "window-close-symbolic",
            action: session.gallery.togglePreview)
        close.align(horizontally: .end, vertically: .start)
        overlay.add(close)
        for (distance, title, icon) in [
            (-1, tr("Previous Picture (Left)"), "go-previous-symbolic"),
            (1, tr("Next Picture (Right)"), "go-next-symbolic"),
        ] {
            let button = Self.button(title, icon: icon) { session.pane.step(distance) }
            button.align(horizontally: distance < 0 ? .start : .end, vertically: .centre)
            overlay.add(button)
            stepButtons[distance] = button
        }
        isVisible = false
    }

    func update() {
        let record = session.showsPreview ? session.rows.cursorItem : nil
        guard record != nil || isVisible else { return }
        isVisible = record != nil
        picture.renderer = record.map { Backdrop(content: GalleryTiles.maker(for: session)($0)) }
        for (distance, button) in stepButtons { button.isVisible = session.pane.canStep(distance) }
    }

    private static func button(_ title: String, icon: String, action: @escaping () -> Void)
        -> Button
    {
        let button = Button(title, icon: icon, action: action)
        for style in ["osd", "circular"] { button.addStyleClass(style) }
        button.setMargins(x: 12, y: 12)
        button.refuseFocus()
        return button
    }
}

/// A tile on a ground that hides the others.
private struct Backdrop: WrappingRenderer {
    let content: any RowRenderer

    func drawBackground(in context: DrawingContext) {
        context.canvas.fill(context.frame, with: context.theme.chrome)
    }
}
