/// What a CSV or TSV export does about cells that a spreadsheet would run as formulas.
package enum FormulaHandling: Equatable, Sendable {
    case keep
    /// They are written as they are, and counted in a warning that ends with any `advice`.
    case count(advice: String? = nil)
    /// Each gets an apostrophe, so that a spreadsheet takes it for text.
    case protect
    /// The export throws `FormulaFound` before it writes the first.
    case refuse
}
