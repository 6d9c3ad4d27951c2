/// One cell's editing, from when its editor opens until it is committed or cancelled.
@MainActor
package final class CellEditSession {
    package let edit: CellEdit
    package let item: TrackedItem
    package let column: Int
    /// Called when it ends, before the delegate hears of that.
    package var onEnd: () -> Void = {}

    /// Nil once it has ended, and while a value is being committed.
    private var report: ((_ wasCommitted: Bool) -> Void)?

    init(_ edit: CellEdit, of item: TrackedItem, column: Int, report: @escaping (Bool) -> Void) {
        self.edit = edit
        self.item = item
        self.column = column
        self.report = report
    }

    package var isOpen: Bool { report != nil }

    /// Ends with a new value, or stays open and returns why that was refused.
    package func commit(isChanged: Bool, _ store: () throws -> Void) -> String? {
        guard let report else { return nil }
        let isChanged = isChanged && item.position != nil
        // Storing the value may change the rows, which must not cancel this very edit.
        self.report = nil
        do {
            if isChanged { try store() }
        } catch {
            self.report = report
            return error.shownMessage
        }
        onEnd()
        onEnd = {}
        report(isChanged)
        return nil
    }

    package func cancel() { _ = commit(isChanged: false) {} }
}
