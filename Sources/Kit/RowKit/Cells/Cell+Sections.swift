/// The title over a group of cells.
public struct HeadingValue: CellValue, Sendable {
    /// The heading.
    public let text: String
}

/// A button on a line of its own.
public struct ButtonValue: CellValue {
    /// The button's title.
    public let text: String
    /// What a click does.
    public let action: @MainActor () -> Void

    public static func == (left: ButtonValue, right: ButtonValue) -> Bool {
        left.text == right.text
    }
}

extension Cell {
    /// Some cells under a heading. With no cells, the heading is left out too.
    public static func section(_ title: String, @CellBuilder cells: () -> [Cell]) -> [Cell] {
        let inside = cells()
        return inside.isEmpty ? [] : [Cell(title: "", value: HeadingValue(text: title))] + inside
    }

    /// A button that runs `action`.
    public static func button(_ title: String, action: @escaping @MainActor () -> Void) -> Cell {
        Cell(title: "", value: ButtonValue(text: title, action: action))
    }
}
