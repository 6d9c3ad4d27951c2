/// The colours of a chart's series. People with any of the common kinds of colour blindness can tell them apart.
package enum SeriesColours {
    /// Okabe and Ito's colours.
    private static let distinct: [UInt32] = [
        0x0072B2, 0xE69F00, 0x009E73, 0xCC79A7, 0x56B4E9, 0xD55E00, 0xF0E442,
    ]
    /// Stops of the viridis ramp, which gets lighter at every step.
    private static let ramp: [UInt32] = [
        0x440154, 0x414487, 0x2A788E, 0x22A884, 0x7AD151, 0xFDE725,
    ]
    /// For all the series that have no colour of their own.
    private static let others: UInt32 = 0x999999

    /// The colour at a share of the ramp, from 0 to 1.
    private static func rgb(at share: Double) -> UInt32 {
        let place = share * Double(ramp.count - 1)
        let stop = min(Int(place), ramp.count - 2)
        return [16, 8, 0].reduce(0) { (colour, shift: UInt32) in
            let ends = [stop, stop + 1].map { Double(ramp[$0] >> shift & 0xFF) }
            return colour | UInt32(
                (ends[0] + (ends[1] - ends[0]) * (place - Double(stop))).rounded()) << shift
        }
    }

    /// On a dark ground the two blues change places. The end of the ramp that would fade into the ground is left out.
    package static func rgb(ofSeries index: Int, in data: ChartData, isDark: Bool = false) -> UInt32
    {
        if data.hasOtherSeries, index == data.series.count - 1 { return others }
        guard !data.hasOrderedSeries else {
            return rgb(at: Double(index) / Double(data.series.count - 1), isDark: isDark)
        }
        return distinct[(isDark && (index == 0 || index == 4) ? 4 - index : index) % distinct.count]
    }

    package static func rgb(at share: Double, isDark: Bool) -> UInt32 {
        rgb(at: isDark ? 0.22 + 0.78 * share : 0.92 * share)
    }
}
