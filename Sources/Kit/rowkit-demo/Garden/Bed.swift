import Observation
import RowKit

/// A bed of one crop.
@Observable final class Bed: Identifiable {
    let name: String
    let tags: [String]
    /// The kilograms of each week.
    let harvests: [Double]
    let growth: Double
    var isWatered = false
    var stars: Int

    init(
        _ name: String, tags: [String] = [], harvests: [Double] = [], growth: Double = 0,
        stars: Int = 0
    ) {
        self.name = name
        self.tags = tags
        self.harvests = harvests
        self.growth = growth
        self.stars = stars
    }
}

/// The beds, and which of them the user wants to see.
@Observable final class Garden {
    var beds = [
        Bed(
            "Bed 2: broad beans", tags: ["legume", "sun"], harvests: [1, 3, 6, 8, 5, 2],
            growth: 0.9, stars: 4),
        Bed(
            "Bed 10: leeks", tags: ["allium", "winter", "shade", "slow"],
            harvests: [0, 1, 1, 2, 4, 6], growth: 0.35, stars: 3),
        Bed(
            "Bed 1: pumpkins for the autumn fair, behind the old potting shed", tags: ["sun"],
            harvests: [0, 0, 2, 9, 12, 7], growth: 0.6, stars: 5),
    ]
    var showsWatered = true
}
