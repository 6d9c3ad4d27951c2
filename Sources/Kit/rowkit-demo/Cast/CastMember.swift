import RowKit

/// The characters of an invented saga.
struct CastMember: Identifiable, Equatable {
    let name: String
    let house: House
    var id: String { name }

    static let all: [CastMember] = [
        ("Tamsin the Ferrywoman", House.tidewater), ("Old Corvane", .nightjar),
        ("Isaude", .emberly),
        ("Brannoch the Tall", .highcrag), ("Wren of the Weir", .tidewater),
        ("Queen Ottilie", .emberly),
        ("The Lamplighter", .nightjar), ("Fenwick the Younger", .highcrag), ("Pell", .emberly),
    ].map(CastMember.init)
}

enum House: String {
    case emberly = "Emberly"
    case tidewater = "Tidewater"
    case highcrag = "Highcrag"
    case nightjar = "Nightjar"

    var colour: Colour { heraldry.colour }
    var motto: String { heraldry.motto }

    var emblem: ImageSource {
        .svg(
            """
            <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64" width="256" height="256">
              <path d="M8 4h48v30q0 18-24 27Q8 52 8 34z" fill="\(colour.hexadecimal)" stroke="#fff" stroke-width="2"/>
              <path d="\(heraldry.charge)" fill="#fff"/>
            </svg>
            """)
    }

    private var heraldry: (colour: Colour, motto: String, charge: String) {
        switch self {
        case .emberly:
            (
                Colour(0xC64600), "We keep the hearth",
                "M33 12q14 14 10 26t-18 7q-9-8 1-21q1 7 5 8q4-9 2-20z"
            )
        case .tidewater:
            (
                Colour(0x1A6FB4), "All returns",
                "M15 22q8-8 17 0t17 0v6q-8 8-17 0t-17 0zM15 36q8-8 17 0t17 0v6q-8 8-17 0t-17 0z"
            )
        case .highcrag: (Colour(0x3B7D4B), "Higher still", "M15 42l13-26 7 13 4-6 10 19z")
        case .nightjar:
            (Colour(0x5B3E96), "Awake while you sleep", "M38 14a16 16 0 1 0 8 25a14 14 0 0 1-8-25z")
        }
    }
}
