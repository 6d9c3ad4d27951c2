import RowKit
import RowanExport
import RowanSupport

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

/// A foreign key, and what to call the record that it leads to.
package struct KeyLinkValue: CellValue {
    package let text: String
    package let name: String
}

/// A string, a number or a word inside a nested cell.
package struct LeafValue: CellValue {
    package let text: String
    let whole: String
}

/// An object or an array, of which the text tells the size.
package struct BranchValue: CellValue {
    package let text: String
    let whole: NestedValue?

    package static func == (left: BranchValue, right: BranchValue) -> Bool {
        left.text == right.text
    }
}

/// A link that opens some rows.
package struct CommandValue: CellValue {
    package let text: String
    package let perform: @MainActor () -> Void

    package static func == (left: CommandValue, right: CommandValue) -> Bool {
        left.text == right.text
    }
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

    /// All of the value, for the clipboard. Nil if the cell only stands for something.
    package var copiedText: String? {
        let text: String? =
            switch unmarkedValue {
            case let piece as PieceValue: piece.whole
            case let leaf as LeafValue: leaf.whole
            case let branch as BranchValue: branch.whole?.text
            case is PlaceholderValue, is SubtitleValue, is CommandValue: nil
            case let other: other.text
            }
        return text.map(ClipboardText.make)
    }
}
