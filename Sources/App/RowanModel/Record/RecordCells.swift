import RowKit

/// Words that stand for a field with no text: empty, NULL or binary.
package struct PlaceholderValue: CellValue {
    package let text: String
}

/// A long text, or a piece of one.
package struct PieceValue: CellValue {
    package let text: String
    package let whole: String

    // Comparing the wholes could take long, and does not change what is drawn.
    package static func == (left: PieceValue, right: PieceValue) -> Bool { left.text == right.text }
}

/// A foreign key, and the table that it leads to.
package struct KeyLinkValue: CellValue {
    package let text: String
    package let table: String
}

package struct ToggleControl: CellValue {
    package let isOn: Bool
    package let text: String
    package let change: @MainActor (Bool) -> Void

    package static func == (left: ToggleControl, right: ToggleControl) -> Bool {
        left.text == right.text
    }
}

package struct StarsControl: CellValue {
    package let stars: Double
    package let text: String
    package let change: @MainActor (Int) -> Void

    package static func == (left: StarsControl, right: StarsControl) -> Bool {
        left.text == right.text
    }
}

/// A cell that has been edited since the last save.
package struct UnsavedValue: CellValue {
    package let cell: Cell

    package var text: String { cell.value.text }
}

extension Cell {
    package var unmarkedValue: any CellValue { value(as: UnsavedValue.self)?.cell.value ?? value }
}
