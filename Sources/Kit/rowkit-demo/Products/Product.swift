import RowKit

struct Product: Identifiable, Equatable {
    let name: String
    let category: String
    let pence: Int
    let stock: Int
    let colour: Colour
    var remark: String?

    var id: String { name }

    static let all: [Product] = [
        Product(name: "Awl", category: "Tools", pence: 640, stock: 31, colour: Colour(0x986A44)),
        Product(
            name: "Beeswax", category: "Supplies", pence: 325, stock: 80, colour: Colour(0xF5C211)),
        Product(
            name: "Bone folder", category: "Tools", pence: 890, stock: 12, colour: Colour(0xDEDDDA),
            remark:
                "Creases paper without marking it. Wipe it with a little oil now and then, and keep it out of the sun."
        ),
        Product(
            name: "Book cloth", category: "Covers", pence: 1450, stock: 0, colour: Colour(0x1A5FB4)),
        Product(
            name: "Brass rule", category: "Tools", pence: 1780, stock: 7, colour: Colour(0xCD9309)),
        Product(
            name: "Grey board", category: "Covers", pence: 210, stock: 95, colour: Colour(0x77767B)),
        Product(
            name: "Laid paper", category: "Paper", pence: 1190, stock: 54, colour: Colour(0xF9F0D9)),
        Product(
            name: "Linen thread", category: "Supplies", pence: 560, stock: 66,
            colour: Colour(0xC01C28)),
        Product(
            name: "Marbled sheet", category: "Paper", pence: 720, stock: 23,
            colour: Colour(0x813D9C)),
        Product(
            name: "Ribbon", category: "Supplies", pence: 180, stock: 44, colour: Colour(0x26A269)),
        Product(name: "Tissue", category: "Paper", pence: 395, stock: 38, colour: Colour(0x99C1F1)),
        Product(
            name: "Wheat paste", category: "Supplies", pence: 430, stock: 19,
            colour: Colour(0xE5D3A1)),
    ]
}

extension Product: RowSummary {
    var title: String { name }
    var subtitle: String? { category }
    var tint: Colour? { colour }
    var badge: String? { price(pence) }
}

func price(_ pence: Int) -> String {
    "£\(pence / 100).\(pence % 100 / 10)\(pence % 10)"
}
