import RowKit

/// The colours of a chart. People with any of the common kinds of colour blindness can tell its series apart.
package struct ChartPalette {
    /// Okabe and Ito's colours.
    private static let distinct: [UInt32] = [
        0x0072B2, 0xE69F00, 0x009E73, 0xCC79A7, 0x56B4E9, 0xD55E00, 0xF0E442,
    ]
    /// Stops of the viridis ramp, which gets lighter at every step.
    private static let ramp: [UInt32] = [
        0x440154, 0x414487, 0x2A788E, 0x22A884, 0x7AD151, 0xFDE725,
    ]

    package let background: Colour
    package let text: Colour

    package init(background: Colour, text: Colour) {
        self.background = background
        self.text = text
    }

    var secondaryText: Colour { text.mixed(with: background, share: 0.3) }
    var grid: Colour { background.mixed(with: text, share: 0.12) }
    var axis: Colour { background.mixed(with: text, share: 0.45) }
    var others: Colour { Colour(0x999999) }

    private var isDark: Bool { background.contrastingText == .white }

    /// The two blues change places on a dark ground.
    func colour(ofSeries index: Int) -> Colour {
        Colour(
            Self.distinct[
                (isDark && (index == 0 || index == 4) ? 4 - index : index) % Self.distinct.count])
    }

    /// `share` runs from 0 to 1. The end of the ramp that would fade into the ground is left out.
    func colour(at share: Double) -> Colour {
        let place = (isDark ? 0.22 + 0.78 * share : 0.92 * share) * Double(Self.ramp.count - 1)
        let stop = min(Int(place), Self.ramp.count - 2)
        return Colour(Self.ramp[stop]).mixed(
            with: Colour(Self.ramp[stop + 1]), share: place - Double(stop))
    }
}
