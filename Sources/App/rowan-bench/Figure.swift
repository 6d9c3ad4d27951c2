import Foundation

struct BenchmarkFailure: Error, CustomStringConvertible {
    let description: String
}

/// One result, and the bound that it has to keep.
struct Figure {
    enum Bound {
        case atMost(Double)
        case atLeast(Double)
    }

    let name: String
    let value: Double
    let unit: String
    let bound: Bound
    let detail: String

    var holds: Bool {
        switch bound {
        case .atMost(let limit): value <= limit
        case .atLeast(let limit): value >= limit
        }
    }

    var line: String {
        let target =
            switch bound {
            case .atMost(let limit): "at most \(String(format: "%g", limit))\(unit)"
            case .atLeast(let limit): "at least \(String(format: "%g", limit))\(unit)"
            }
        let number = String(format: value < 10 ? "%.2f" : "%.0f", value)
        return "| \(name) | \(number)\(unit) | \(target)\(holds ? "" : ", MISSED") | \(detail) |"
    }
}

extension [Double] {
    var median: Double { sorted()[count / 2] }
}

extension Double {
    /// Seconds, written as milliseconds.
    var asMilliseconds: String { String(format: self < 0.1 ? "%.1f ms" : "%.0f ms", self * 1000) }
}

/// Seconds on a clock that all processes share.
func now() -> Double { Double(DispatchTime.now().uptimeNanoseconds) / 1e9 }

func seconds(_ work: () throws -> Void) rethrows -> Double {
    let start = now()
    try work()
    return now() - start
}

extension Figure {
    /// The greatest of some values, with all of them as its detail.
    init(
        worstOf values: [(name: String, value: Double)], named name: String, unit: String,
        atMost limit: Double
    ) {
        self.init(
            name: name, value: values.map(\.value).max() ?? 0, unit: unit, bound: .atMost(limit),
            detail: values.map { "\($0) " + String(format: $1 < 10 ? "%.2f" : "%.0f", $1) }.joined(
                separator: ", "))
    }
}
