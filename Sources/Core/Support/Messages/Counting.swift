import Translation

/// Something that messages count.
package enum Noun {
    case rows, columns, cells, lines, bytes, values, files
}

extension Int {
    /// The number with marks between thousands, for messages.
    package var grouped: String { NumberStyle.current.spell(String(self)) }

    /// "1 row", "2,000 rows".
    package func counting(_ noun: Noun) -> String {
        switch noun {
        case .rows: trn("%s row", "%s rows", count: self, grouped)
        case .columns: trn("%s column", "%s columns", count: self, grouped)
        case .cells: trn("%s cell", "%s cells", count: self, grouped)
        case .lines: trn("%s line", "%s lines", count: self, grouped)
        case .bytes: trn("%s byte", "%s bytes", count: self, grouped)
        case .files: trn("%s file", "%s files", count: self, grouped)
        case .values: trn("%s value", "%s values", count: self, grouped)
        }
    }
}
