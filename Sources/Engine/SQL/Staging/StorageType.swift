/// The type in which a staged column's values are written. The numbers in it are those of Parquet's specification.
enum StorageType: Equatable, Sendable {
    case text
    /// A count of the last decimal place.
    case units(scale: Int16)
    case double
    /// Days since 1970.
    case day
    /// Microseconds since 1970.
    case instant(isZoned: Bool)
    /// Microseconds since midnight.
    case clock
    case boolean

    /// What DuckDB reads it as.
    var sqlType: SQLType {
        switch self {
        case .text: SQLType("VARCHAR")
        case .units(let scale): SQLType(scale == 0 ? "BIGINT" : "DECIMAL(18,\(scale))")
        case .double: SQLType("DOUBLE")
        case .day: SQLType("DATE")
        case .instant(let isZoned): SQLType(isZoned ? "TIMESTAMPTZ" : "TIMESTAMP")
        case .clock: SQLType("TIME")
        case .boolean: SQLType("BOOLEAN")
        }
    }

    var physicalType: Thrift {
        switch self {
        case .boolean: .int32(0)
        case .day: .int32(1)
        case .units, .instant, .clock: .int32(2)
        case .double: .int32(5)
        case .text: .int32(6)
        }
    }

    /// Describes a column of this type that may have nulls.
    func schemaElement(named name: String) -> Thrift {
        let microseconds = Thrift.fields([2: .fields([:])])
        var decimalScale: Thrift?
        let annotation: (converted: Int, logical: Thrift)?
        switch self {
        case .text: annotation = (0, .fields([1: .fields([:])]))
        case .units(let scale) where scale > 0:
            decimalScale = .int32(Int(scale))
            annotation = (5, .fields([5: .fields([1: decimalScale, 2: .int32(18)])]))
        case .day: annotation = (6, .fields([6: .fields([:])]))
        case .clock: annotation = (8, .fields([7: .fields([1: .bool(false), 2: microseconds])]))
        case .instant(let isZoned):
            annotation = (10, .fields([8: .fields([1: .bool(isZoned), 2: microseconds])]))
        case .units, .double, .boolean: annotation = nil
        }
        return .fields([
            1: physicalType, 3: .int32(1), 4: .string(name),
            6: annotation.map { .int32($0.converted) },
            7: decimalScale, 8: decimalScale.map { _ in .int32(18) }, 10: annotation?.logical,
        ])
    }
}
