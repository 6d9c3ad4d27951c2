import RowanExecution
import RowanTables
import Translation

/// How the cells of one column are worded, in any mode.
@MainActor
package struct CellFormatter {
    package struct Wording: Equatable {
        package var text: String
        /// The foreign key itself, if `text` is the name of its record.
        package var key: String?
        /// Whether the text only stands for the cell, as NULL does.
        package var isPlaceholder: Bool = false
    }

    package let column: Column
    private let id: ColumnID
    private let table: OpenTable
    private weak var session: TableSession?
    private let display: ColumnDisplay?
    private let formats: (any CellFormatting)?
    private let pivotKey: BoundPivot.Key?
    private let totalLook: NumberLook?

    package init?(_ id: ColumnID?, in session: TableSession) {
        guard let id, let column = session.table.column(id) else { return nil }
        self.id = id
        self.column = column
        table = session.openTable
        self.session = session
        display = session.viewing.display(of: id)
        formats = session.table.stored.capability((any CellFormatting).self)
        pivotKey = session.tab?.pivot?.key(in: id)
        totalLook = session.tab?.pivot?.look(of: id)
    }

    /// It is empty until the record has been read.
    package func wording(of record: RecordID) -> Wording {
        guard
            let field = session?.proposal?.cells?.field(of: record, column: id)
                ?? table.field(of: record, column: id)
        else { return Wording(text: "") }
        // The full words would widen the column for the second that a result takes.
        if field == .awaiting, session?.document.recalculator.isWaiting == true {
            return Wording(text: "…", isPlaceholder: true)
        }
        if let placeholder = field.placeholder {
            return Wording(text: placeholder, isPlaceholder: true)
        }
        if pivotKey != nil, field.text.isEmpty {
            return Wording(text: tr("(Empty)"), isPlaceholder: true)
        }
        if let key = column.foreignKey, let name = table.keyName(of: record, by: key) {
            return Wording(text: name, key: field.text)
        }
        let shown =
            pivotKey?.rangeTitle(from: field.text) ?? display?.text(
                for: field.text, in: column, look: totalLook)
            ?? formats?.formatted(
                field.text, of: record, column: id,
                isEdited: table.table.editedValue(of: record, column: id) != nil)
        return Wording(
            text: shown ?? (column.type == .nested ? field.text.asOneLineOfJSON : field.text))
    }

    /// The same for a list or a tile, where NULL is left blank.
    package func text(of record: RecordID) -> String {
        table.field(of: record, column: id)?.kind == .null ? "" : wording(of: record).text
    }
}

extension String {
    /// An array or an object without the line breaks and the indentation that its file gives it. JSON's strings hold no line break.
    fileprivate var asOneLineOfJSON: String {
        first == "[" || first == "{"
            ? split(whereSeparator: \.isNewline).map { $0.drop(while: \.isWhitespace) }.joined(
                separator: " ") : self
    }
}
