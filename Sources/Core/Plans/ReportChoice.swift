/// Says that a view is sent on as a report. Views and recipes store it.
package struct ReportChoice: Codable, Equatable, Sendable {
    /// Nil for the one that suits the view.
    package var title: String?

    package init(title: String?) { self.title = title }
}
