import FileSupport
import QueryEngine
import TableCore
import Translation

/// A field that is being typed into. An editor shows it until it ends.
@MainActor
package final class FieldDraft {
    /// How the user leaves an editor.
    package enum Exit {
        case accept, cancel, next, previous, up, down
        /// The keyboard has gone elsewhere.
        case away
    }

    /// The longest text that can be edited, in bytes. Laying out a longer text would hold up the window.
    package nonisolated static let longestText: Int = 200_000

    package let ended: Event<Void> = Event()
    package let record: RecordID
    package let columnID: ColumnID
    package let column: Column
    package let title: String
    /// The field's text, with any NUL made visible.
    package let initialText: String
    /// The editor sets this to give what it holds now.
    package var currentText: () -> String

    private let original: String
    private weak var session: TableSession?
    private var onEnd: ((String?, Exit) -> Void)?

    /// `onEnd` gets no text if nothing was changed.
    init(
        _ field: Field, of record: RecordID, column id: ColumnID, in session: TableSession,
        onEnd: @escaping (String?, Exit) -> Void
    ) throws {
        guard field.kind != .blob else {
            throw DataError.refused(tr("Binary data cannot be edited as text"))
        }
        guard field.text.utf8.count <= Self.longestText else { throw Self.tooLong }
        self.record = record
        self.session = session
        self.onEnd = onEnd
        columnID = id
        column = session.table.columns[try session.table.requirePlace(of: id)]
        title = session.table.shortTitle(of: id)
        original = field.text
        initialText = ClipboardText.make(from: field.text)
        currentText = { [initialText] in initialText }
    }

    package func end(_ exit: Exit) {
        guard onEnd != nil else { return }
        let text = currentText()
        let typed = original.utf8.contains(0) ? text.replacing("␀", with: "\0") : text
        let isChanged = exit != .cancel && Field(text) != Field(initialText)
        close(with: isChanged ? column.text(forTyped: typed, replacing: original) : nil, by: exit)
    }

    /// Ends with a value from a picker, which is in the column's spelling already.
    package func choose(_ text: String) { close(with: text, by: .accept) }

    /// The editor calls this when it has turned down too long a paste.
    package func didRefuseText() { session?.explainRefusal { throw Self.tooLong } }

    private static var tooLong: DataError {
        .refused(
            tr(
                "A cell of more than %s can be replaced by pasting, but not edited",
                longestText.counting(.bytes)))
    }

    private func close(with text: String?, by exit: Exit) {
        guard let onEnd else { return }
        self.onEnd = nil
        currentText = { "" }
        onEnd(text, exit)
        ended.send()
    }
}
