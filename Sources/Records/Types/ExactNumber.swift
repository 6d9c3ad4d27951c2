/// A decimal number of up to 38 digits, held exactly.
package struct ExactNumber: Hashable, Comparable, Sendable {
    static let digitLimit = 38

    private let isNegative: Bool
    /// The digits, padded with zeros to `digitLimit`, so that equal numbers are equal here.
    private let digits: UInt128
    /// The number is `0.digits` times ten to this power.
    private let magnitude: Int

    /// `significand` times ten to the power of `exponent`.
    init(isNegative: Bool, significand: UInt128, exponent: Int) {
        let length = Self.powers.firstIndex { $0 > significand } ?? Self.digitLimit
        self.isNegative = isNegative && significand != 0
        digits = significand * Self.powers[Self.digitLimit - length]
        magnitude = significand == 0 ? .min : exponent + length
    }

    package var approximately: Double {
        digits == 0 ? 0 : Double("\(isNegative ? "-" : "")0.\(digits)e\(magnitude)") ?? 0
    }

    package static func < (left: ExactNumber, right: ExactNumber) -> Bool {
        guard left.isNegative == right.isNegative else { return left.isNegative }
        let (smaller, larger) = left.isNegative ? (right, left) : (left, right)
        return (smaller.magnitude, smaller.digits) < (larger.magnitude, larger.digits)
    }

    private static let powers: [UInt128] = (0..<digitLimit).reduce(into: [1]) { powers, last in
        powers.append(powers[last] * 10)
    }
}
