import Records
import Translation

extension [Column] {
    /// A column's name, or its number if it has none.
    func title(at index: Int) -> String {
        self[index].name.isEmpty ? tr("Column %s", index + 1) : self[index].name
    }

    /// A menu of thousands is of no use. Further columns are reached by putting the cursor in them.
    func placesToList(around index: Int) -> Range<Int> {
        indices.dropFirst(Swift.max(index - 50, 0)).prefix(100)
    }

    /// Its title, cut to go in a sentence.
    func shortTitle(at index: Int) -> String {
        title(at: index).shortened(to: 80)
    }
}

extension Field {
    /// What is shown in place of a field that is not text.
    var placeholder: String? {
        switch kind {
        case .text: nil
        case .null: "NULL"
        case .blob: pictureFormat.map { tr("%s picture", $0) } ?? tr("Binary data")
        }
    }
}
