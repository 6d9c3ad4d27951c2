import RowKitGtk

extension CellPart {
    /// A part with a note in small type at the end of its line. Where both are long, each gets half.
    func noting(_ note: String) -> CellPart {
        CellPart.hStack {
            self
            CellPart.spacer()
            if !note.isEmpty { CellPart.text(note, font: .caption, isSecondary: true) }
        }
    }
}
