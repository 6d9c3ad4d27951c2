import RowKit

/// The colours of a chart on one ground.
package struct ChartPalette {

    /// For what is sent on, whatever the desktop's theme.
    package static var paper: ChartPalette {
        ChartPalette(background: .white, text: Colour(0x202020))
    }

    package let background: Colour
    package let text: Colour

    package init(background: Colour, text: Colour) {
        self.background = background
        self.text = text
    }

    var secondaryText: Colour { text.mixed(with: background, share: 0.3) }
    var grid: Colour { background.mixed(with: text, share: 0.12) }
    var axis: Colour { background.mixed(with: text, share: 0.45) }
    var isDark: Bool { background.contrastingText == .white }
}
