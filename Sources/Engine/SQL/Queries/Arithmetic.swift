import Foundation
import RowanSupport
import RowanTables

/// An expression that only adds, subtracts and multiplies columns and constants. Rowan works that out itself, with the very
/// digits that DuckDB would give, and so spares staging the table.
package struct Arithmetic: Sendable {
    /// Why DuckDB has to do it after all, or it has to be started again.
    package enum Stop: Error {
        /// A cell is no short, plain number, or a result is too long for a word.
        case notPlain
        /// The input with this index has more decimal places than any of its cells so far.
        case morePlaces(Int16, input: Int)
    }

    private indirect enum Term: Sendable {
        case input(Int)
        case constant(units: Int, places: Int16)
        case sum(Term, Term)
        case product(Term, Term)

        var negated: Term { .product(.constant(units: -1, places: 0), self) }
    }

    /// With more, a column may be staged as doubles.
    private static let mostInputPlaces: Int16 = 12
    private static let mostTokens = 200

    /// The places in the table of the columns that it reads.
    package private(set) var inputs: [Int] = []
    /// By input, the decimal places of the whole column, as far as they are known.
    package var inputPlaces: [Int16] = []
    private var decimalMarks: [UInt8] = []
    private var root = Term.constant(units: 0, places: 0)

    /// Nil for any other expression, and for one that names no column.
    package init?(_ expression: String, over columns: [Column]) {
        let token = /\ *("(?:[^"]|"")+"|[A-Za-z0-9_.]+|[-+*()])\ */.matchingSemantics(
            .unicodeScalar)
        let matches = expression.matches(of: token)
        var tokens = matches.map { String($0.1) }[...]
        guard matches.reduce(0, { $0 + $1.0.utf8.count }) == expression.utf8.count,
            tokens.count <= Self.mostTokens,
            !expression.contains("--"), let term = takeSum(from: &tokens, columns), tokens.isEmpty,
            !inputs.isEmpty
        else { return nil }
        root = term
    }

    /// The decimal places of its results.
    package var places: Int16 { places(of: root) }

    /// The units of each row's result, and whether that is NULL.
    package func results(for rows: [Int], in cells: BatchCells) throws(Stop) -> (
        units: [Int], isNull: [Bool]
    ) {
        var isNull = [Bool](repeating: false, count: rows.count)
        var columns: [[Int]] = []
        for input in inputs.indices {
            columns.append(try units(ofInput: input, for: rows, in: cells, isNull: &isNull))
        }
        guard places <= 18 else { throw .notPlain }
        return (try units(of: root, from: columns), isNull)
    }

    private func units(
        ofInput input: Int, for rows: [Int], in cells: BatchCells, isNull: inout [Bool]
    ) throws(Stop) -> [Int] {
        let place = inputs[input]
        let mark = decimalMarks[input]
        let wanted = inputPlaces[input]
        var all = [Int](repeating: 0, count: rows.count)
        for index in rows.indices {
            let cell = cells[rows[index], place]
            guard !cell.isEmpty else {
                isNull[index] = true
                continue
            }
            guard cells.kind(row: rows[index], column: place) == .text,
                let number = ShortNumber(cell, decimalMark: mark)
            else {
                throw .notPlain
            }
            guard let units = number.units(in: wanted) else {
                throw number.places > wanted && number.places <= Self.mostInputPlaces
                    ? .morePlaces(number.places, input: input) : .notPlain
            }
            all[index] = units
        }
        return all
    }

    private func places(of term: Term) -> Int16 {
        switch term {
        case .input(let input): inputPlaces[input]
        case .constant(_, let places): places
        case .sum(let left, let right): max(places(of: left), places(of: right))
        case .product(let left, let right): places(of: left) + places(of: right)
        }
    }

    private func units(of term: Term, from columns: [[Int]]) throws(Stop) -> [Int] {
        switch term {
        case .input(let input): return columns[input]
        case .constant(let units, _): return Array(repeating: units, count: columns[0].count)
        case .product(let left, let right):
            return try Self.combine(units(of: left, from: columns), units(of: right, from: columns))
            {
                $0.multipliedReportingOverflow(by: $1)
            }
        case .sum(let left, let right):
            let common = places(of: term)
            let leftPlaces = places(of: left)
            let rightPlaces = places(of: right)
            return try Self.combine(units(of: left, from: columns), units(of: right, from: columns))
            {
                guard let first = ShortNumber(units: $0, places: leftPlaces).units(in: common),
                    let second = ShortNumber(units: $1, places: rightPlaces).units(in: common)
                else { return (0, true) }
                return first.addingReportingOverflow(second)
            }
        }
    }

    @inline(__always)
    private static func combine(
        _ left: [Int], _ right: [Int],
        with operation: (Int, Int) -> (partialValue: Int, overflow: Bool)
    ) throws(Stop) -> [Int] {
        var overflows = false
        let results = left.indices.map { index in
            let result = operation(left[index], right[index])
            overflows = overflows || result.overflow
            return result.partialValue
        }
        guard !overflows else { throw .notPlain }
        return results
    }

    private mutating func takeSum(from tokens: inout ArraySlice<String>, _ columns: [Column])
        -> Term?
    {
        var sum = takeProduct(from: &tokens, columns)
        while let left = sum, let sign = tokens.first, sign == "+" || sign == "-" {
            tokens.removeFirst()
            sum = takeProduct(from: &tokens, columns).map {
                .sum(left, sign == "+" ? $0 : $0.negated)
            }
        }
        return sum
    }

    private mutating func takeProduct(from tokens: inout ArraySlice<String>, _ columns: [Column])
        -> Term?
    {
        var product = takeFactor(from: &tokens, columns)
        while let left = product, tokens.first == "*" {
            tokens.removeFirst()
            product = takeFactor(from: &tokens, columns).map { .product(left, $0) }
        }
        return product
    }

    private mutating func takeFactor(from tokens: inout ArraySlice<String>, _ columns: [Column])
        -> Term?
    {
        guard let token = tokens.popFirst() else { return nil }
        if token == "-" { return takeFactor(from: &tokens, columns)?.negated }
        if token == "(" {
            let inner = takeSum(from: &tokens, columns)
            return tokens.popFirst() == ")" ? inner : nil
        }
        if let number = token.withBytes({ ShortNumber($0, decimalMark: .period) }) {
            return .constant(units: number.units, places: number.places)
        }
        // A name has to be written just as SQL needs it, or in quotes. Any other spelling is left to DuckDB.
        guard token.lowercased().trimmingCharacters(in: ["\""]) != "rowid",
            let place = columns.sqlNames.firstIndex(where: {
                [SQLText.name($0), SQLText.identifier($0)].contains {
                    $0.utf8.lazy.map(\.lowercased).elementsEqual(token.utf8.lazy.map(\.lowercased))
                }
            }), columns[place].type.isNumber,
            columns[place].storedType.map(SQLType.init)?.isFloatingPoint != true
        else { return nil }
        if !inputs.contains(place) {
            inputs.append(place)
            inputPlaces.append(0)
            decimalMarks.append(columns[place].spelling.hasDecimalComma ? .comma : .period)
        }
        return inputs.firstIndex(of: place).map(Term.input)
    }
}
