import FoundationEssentials

extension Error {
    /// What the user is told: a `LocalizedError`'s own wording, or else the description.
    var shownMessage: String { (self as? any LocalizedError)?.errorDescription ?? "\(self)" }
}
