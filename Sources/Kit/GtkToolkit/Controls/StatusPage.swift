/// A message in the middle of a space that has nothing else to show.
@MainActor
public final class StatusPage: Box {
    /// - Parameters:
    ///   - title: What is the matter, in a few words.
    ///   - detail: The cause, or what to do.
    ///   - icon: The name of an icon in the theme. Without one, a spinner is shown.
    ///   - button: The next step.
    public init(_ title: String, detail: String? = nil, icon: String?, button: Button? = nil) {
        self.title = title
        self.detail = detail
        super.init(.vertical, spacing: 12)
        align(vertically: .centre)
        setMargins(x: 24, y: 24)
        let picture = icon.map { Icon($0, size: 64) }
        picture?.addStyleClass("dim-label")
        add(picture ?? Spinner(size: 32))
        let heading = Label(title, fitting: .wrapped)
        heading.applyStyle("label { font-size: 140%; font-weight: bold; }")
        add(heading)
        if let detail { add(Label(detail, fitting: .wrapped)) }
        if let button {
            button.align(horizontally: .centre)
            add(button)
        }
    }

    let title: String
    let detail: String?

}
