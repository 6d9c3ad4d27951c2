import CGtkBridge
import RowKit

/// The colours of the desktop's theme.
public struct Theme: Equatable, Sendable {
    /// What lies behind a row that is not selected.
    public var background: Colour = .white
    /// The text on that.
    public var text: Colour = .black
    /// What lies behind a selected row.
    public var selectedBackground: Colour = Colour(0x3584E4)
    /// The text on that.
    public var selectedText: Colour = .white
    /// The background of headers and of the window around a table.
    public var chrome: Colour = Colour(0xF6F5F4)

    /// The colour of the cell cursor, where that is not the selection's.
    var cursor: Colour?

    /// The colours of a plain light theme, for drawing without a display.
    public init() {}

    /// The same with a light tint for the selection, which suits cells: their text keeps its colour, and the
    /// cursor stands out among them.
    var tinted: Theme {
        var theme = self
        theme.cursor = selectedBackground
        theme.selectedBackground = background.mixed(
            with: selectedBackground, share: background.contrastingText == .black ? 0.18 : 0.4)
        theme.selectedText = text
        return theme
    }

    /// Links, readable on the row's background.
    public func link(for state: RowState) -> Colour {
        state.isSelected && cursor == nil
            ? selectedText : (cursor ?? selectedBackground).readable(on: background(for: state))
    }

    /// Lines between rows and columns.
    public var separator: Colour { text.opacity(0.1) }

    /// The colour behind a row in a state.
    public func background(for state: RowState) -> Colour {
        let base = state.isSelected ? selectedBackground : background
        guard state.isHighlighted else { return base }
        return base.mixed(with: text(for: state), share: state.isPressed ? 0.12 : 0.06)
    }

    /// The colour of a row's text in a state.
    public func text(for state: RowState) -> Colour {
        state.isSelected ? selectedText : text
    }

    /// For subtitles, keys and the like.
    public func secondaryText(for state: RowState) -> Colour {
        state.isSelected && cursor == nil ? selectedText : text.mixed(with: background, share: 0.35)
    }
}

extension Theme {
    @MainActor
    init(of widget: Widget) {
        self.init()
        let context = gtk_widget_get_style_context(widget.native)
        func colour(_ name: String) -> Colour? {
            var rgba = GdkRGBA()
            guard gtk_style_context_lookup_color(context, name, &rgba) != 0 else { return nil }
            return Colour(red: rgba.red, green: rgba.green, blue: rgba.blue, alpha: rgba.alpha)
        }
        background = colour("theme_base_color") ?? background
        text = colour("theme_text_color") ?? background.contrastingText
        selectedBackground = colour("theme_selected_bg_color") ?? selectedBackground
        selectedText = colour("theme_selected_fg_color") ?? selectedBackground.contrastingText
        chrome = colour("theme_bg_color") ?? background.mixed(with: text, share: 0.04)
    }
}
