import FoundationEssentials
import RowKit

struct Customer: Identifiable, Equatable {
    let name: String
    let town: String
    var website: URL?
    let isTrade: Bool
    let orders: [Order]

    var id: String { name }

    static let all: [Customer] = [
        Customer(
            name: "Quire & Spine", town: "Eastwick",
            website: URL(string: "https://example.org/quire"), isTrade: true,
            orders: [
                Order(
                    number: 1041, placed: CalendarDate(year: 2026, month: 3, day: 9),
                    products: Array(Product.all[0...3])),
                Order(
                    number: 1077, placed: CalendarDate(year: 2026, month: 6, day: 22),
                    products: Array(Product.all[6...8])),
            ]),
        Customer(
            name: "Tuesday Binding Club", town: "Nether Marsh", isTrade: false,
            orders: [
                Order(
                    number: 1058, placed: CalendarDate(year: 2026, month: 4, day: 30),
                    products: Array(Product.all[9...]))
            ]),
        Customer(
            name: "Harbour Library", town: "Saltby",
            website: URL(string: "https://example.org/library"), isTrade: true, orders: []),
    ]
}

struct Order: Equatable {
    let number: Int
    let placed: CalendarDate
    let products: [Product]

    var total: Int { products.reduce(0) { $0 + $1.pence } }
}

extension Customer: RowSummary {
    var title: String { name }
    var subtitle: String? { town }
}
