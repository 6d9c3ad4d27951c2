import RowanSupport
import RowanTables

/// How many digits the numbers of a column have, and so which SQL type holds them.
struct NumberWidth: Sendable {
    var isMultiplied = false
    /// Whether only floating point will do, as for an infinity.
    var isFloatingPoint = false
    private var wholeDigits = 0
    private var scale = 0
    private var significantDigits = 0
    /// Whether each number comes back from a double as it was.
    private var areDoubles = true

    var type: SQLType {
        // So many places with so few digits are floating-point numbers, whose products no decimal could hold.
        let looksFloating = scale > 12 && significantDigits <= 17 && wholeDigits <= 15
        if isFloatingPoint || wholeDigits + scale > 38
            || looksFloating && (areDoubles || isMultiplied)
        {
            return SQLType("DOUBLE")
        }
        if scale == 0, wholeDigits <= 18 { return SQLType("BIGINT") }
        // The narrow kind is much quicker, but DuckDB keeps its products narrow too. The widest leaves no room for
        // the places of another number.
        let isNarrow = wholeDigits + scale <= 12 && !isMultiplied
        return SQLType(
            "DECIMAL(\(isNarrow ? 18 : min(max(wholeDigits + scale + 2, 19), 38)),\(scale))")
    }

    /// Nil if they fit no word.
    var storage: StorageType? {
        type.isFloatingPoint
            ? .double
            : wholeDigits + scale + min(scale, 1) <= 18 ? .units(scale: Int16(scale)) : nil
    }

    var isRounded: Bool {
        type.isFloatingPoint && !areDoubles && (isFloatingPoint || wholeDigits + scale > 38)
    }

    mutating func add(_ other: NumberWidth) {
        isFloatingPoint = isFloatingPoint || other.isFloatingPoint
        wholeDigits = max(wholeDigits, other.wholeDigits)
        scale = max(scale, other.scale)
        significantDigits = max(significantDigits, other.significantDigits)
        areDoubles = areDoubles && other.areDoubles
    }

    /// For a number that takes so many bytes after any minus, which are at most 15.
    @inline(__always)
    mutating func add(_ number: ShortNumber, length: Int) {
        let places = Int(number.places)
        wholeDigits = max(wholeDigits, length &- places &- min(places, 1))
        scale = max(scale, places)
    }

    /// False unless the text is digits with at most a minus and one decimal point.
    @inline(__always)
    mutating func add(_ text: UnsafeBufferPointer<UInt8>) -> Bool {
        guard text.last?.isDigit == true else { return false }
        let start = text[0] == UInt8(ascii: "-") ? 1 : 0
        var mark = text.count
        var digits = 0
        var significant = 0
        for index in start..<text.count {
            if text[index].isDigit {
                if digits > 0 || text[index] != 0x30 { digits &+= 1 }
                if text[index] != 0x30 { significant = digits }
            } else if text[index] == .period, mark == text.count {
                mark = index
            } else {
                return false
            }
        }
        wholeDigits = max(wholeDigits, mark &- start)
        scale = max(scale, text.count &- mark &- 1)
        significantDigits = max(significantDigits, significant)
        if areDoubles, significant > 15 || text.count > 300 {
            areDoubles =
                ShortNumber(text, decimalMark: .period)?.double.description.withBytes(text.compare)
                == 0
                || NumberParser.parse(text, hasDecimalComma: false)?.isExact(as: Double.self)
                    == true
        }
        return true
    }
}

/// What the dates and times of a column have besides a day, and so which SQL type holds them.
struct TimeWidth: Sendable {
    /// Those that 64 bits of nanoseconds reach.
    private static let yearsOfNanoseconds = 1678...2261

    var hasTime = false
    var hasNanoseconds = false
    private(set) var hasZone = false
    /// Whether any zone is not UTC.
    private(set) var hasOffset = false
    private(set) var lacksZone = false
    private var hasFarYear = false

    /// No type holds both nanoseconds and a year such as 9999, but ISO text still sorts and compares rightly.
    var dateType: SQLType {
        guard !hasNanoseconds || !hasFarYear else { return SQLType("VARCHAR") }
        return SQLType(
            hasTime
                ? (hasZone ? "TIMESTAMPTZ" : "TIMESTAMP") + (hasNanoseconds ? "_NS" : "") : "DATE")
    }

    /// Nil if only text keeps all that the dates say.
    var dateStorage: StorageType? {
        hasNanoseconds || hasOffset ? nil : hasTime ? .instant(isZoned: hasZone) : .day
    }

    @inline(__always)
    mutating func add(_ date: Timestamp) {
        hasTime = hasTime || date.nanoseconds != nil
        hasNanoseconds = hasNanoseconds || date.extraNanoseconds != 0
        hasZone = hasZone || date.hasZone
        hasOffset = hasOffset || date.minutesEastOfUTC != 0
        lacksZone = lacksZone || !date.hasZone
        hasFarYear = hasFarYear || !Self.yearsOfNanoseconds.contains(date.year)
    }

    mutating func add(_ other: TimeWidth) {
        hasTime = hasTime || other.hasTime
        hasNanoseconds = hasNanoseconds || other.hasNanoseconds
        hasZone = hasZone || other.hasZone
        hasOffset = hasOffset || other.hasOffset
        lacksZone = lacksZone || other.lacksZone
        hasFarYear = hasFarYear || other.hasFarYear
    }
}
