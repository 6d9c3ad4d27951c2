import RowKitGtk

/// Finds the longest gap between turns of the main loop.
@MainActor
final class StallWatch {
    private let start = now()
    private var last = now()
    private var longestSoFar = 0.0
    private var timer: RepeatingTimer?

    /// `act` stands for the user, and is called about every 20 ms.
    init(act: @escaping () -> Void) {
        var ticks = 0
        timer = RepeatingTimer(every: 2) { [unowned self] in
            longestSoFar = longest
            last = now()
            ticks += 1
            if ticks.isMultiple(of: 10) { act() }
        }
    }

    var longest: Double { max(longestSoFar, now() - last) }
    var watched: Double { now() - start }
}
