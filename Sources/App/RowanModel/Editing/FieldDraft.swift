import RowanExport
import RowanSupport
import RowanTables
import Translation

/// A field that is being typed into. An editor shows it until it ends.
@MainActor
package final class FieldDraft {
    /// How the user leaves an editor.
    package enum Exit {
        case accept, cancel, next, previous, up, down
        /// Enter, which in the table goes on to the next row.
        case enter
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
    /// For a foreign key, the records to choose from. It is then edited with a picker.
    package private(set) var keyChoices: KeyChoices?
    /// For text, the values of the column that it could become.
    package private(set) var completions: Completions?
    /// The editor sets this to give what it holds now.
    package var currentText: () -> String

    private let original: String
    private let isWhole: Bool
    private weak var session: TableSession?
    private var onEnd: ((String?, Exit) -> Void)?

    /// `onEnd` gets no text if nothing was changed.
    init(
        _ field: Field, of record: RecordID, column id: ColumnID, isWholeCell: Bool,
        in session: TableSession,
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
        column =
            isWholeCell
            ? session.table.columns[try session.table.requirePlace(of: id)] : Column(name: "")
        title = session.table.shortTitle(of: id)
        original = field.text
        initialText = ClipboardText.make(from: field.text)
        currentText = { [initialText] in initialText }
        keyChoices = KeyChoices(for: column, current: field, in: session.table)
        isWhole = isWholeCell
        if isWholeCell, keyChoices == nil, let allowed = session.rules.allowedValues(in: id) {
            completions = Completions(allowing: allowed, initialText: initialText)
        } else if isWholeCell, keyChoices == nil, column.type == .text {
            completions = Completions(
                in: id, of: session.table, near: record, initialText: initialText)
        }
    }

    package func end(_ exit: Exit) {
        guard onEnd != nil else { return }
        let text = currentText()
        let typed = original.utf8.contains(0) ? text.replacing("␀", with: "\0") : text
        let isChanged = exit != .cancel && Field(text) != Field(initialText)
        close(with: isChanged ? column.text(forTyped: typed, replacing: original) : nil, by: exit)
    }

    /// The rules that a text would fail. It can be entered all the same.
    package func problem(with text: String) -> String? {
        isWhole
            ? session?.rules.problem(
                with: Field(column.text(forTyped: text, replacing: original)), of: nil,
                column: columnID) : nil
    }

    /// Ends with a value from a picker, which is in the column's spelling already.
    package func choose(_ text: String) { close(with: text, by: .accept) }

    /// The editor calls this when it has turned down too long a paste.
    package func didRefuseText() { session?.editor.explainRefusal { throw Self.tooLong } }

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
