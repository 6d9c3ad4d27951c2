import RowanTables

/// The built-in types that are more than text to Rowan. Their numbers are the same on every server.
enum PostgresType: String {
    case boolean, bytes, integer, exact, floating, date, time, timestamp, json, text, other
    case money, interval, uuid, network
    /// `char(n)`, which fills its texts up with spaces.
    case padded
    /// Such as `citext`. The catalogue says which types are.
    case otherText

    static let zonedTimestampOID: UInt32 = 1184

    init(oid: UInt32) {
        self =
            switch oid {
            case 16: .boolean
            case 17: .bytes
            case 20, 21, 23: .integer
            case 1700: .exact
            case 700, 701: .floating
            case 1082: .date
            case 1083: .time
            case 1114, Self.zonedTimestampOID: .timestamp
            case 114, 3802: .json
            case 25, 1043: .text
            case 790: .money
            case 1186: .interval
            case 2950: .uuid
            case 869: .network
            case 1042: .padded
            default: .other
            }
    }

    var columnType: ColumnType {
        switch self {
        case .boolean: .toggle
        case .integer: .integer
        case .exact, .floating: .decimal
        case .date: .date
        case .time: .time
        case .timestamp: .datetime
        case .json: .nested
        case .bytes, .text, .other, .money, .interval, .uuid, .network, .padded, .otherText: .text
        }
    }

    /// Only text and bytes can be empty without being NULL.
    var canBeEmpty: Bool { [.text, .padded, .otherText, .bytes].contains(self) }

    /// The expression that gives a value as the text of its cell.
    func text(of value: String) -> String {
        switch self {
        case .text: value
        case .bytes: "upper(encode(\(value), 'hex'))"
        // A cast would drop the spaces that the cell has.
        case .padded: "textin(bpcharout(\(value)))"
        // A cast would add a mask that the cell does not show.
        case .network: "abbrev(\(value))"
        default: "CAST(\(value) AS text)"
        }
    }
}
