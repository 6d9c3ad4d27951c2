import Foundation

extension Error {
    /// What the user is told: the wording of a `LocalizedError` or of one of Foundation's errors, or else the description.
    var shownMessage: String {
        if let own = (self as? any LocalizedError)?.errorDescription { return own }
        return self is any CustomNSError || type(of: self) is NSError.Type
            ? localizedDescription : "\(self)"
    }
}
