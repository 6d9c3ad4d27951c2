/// Turns one object into cells. It is all that a detail controller knows of a model. If it reads an
/// `@Observable` model, it is asked again when that changes.
@MainActor
public protocol Presenter {
    /// What the object is called.
    var title: String { get }

    /// List the cells one under another. Any that is nil is left out.
    @CellBuilder var cells: [Cell] { get }
}

/// Collects a presenter's cells.
@resultBuilder
public enum CellBuilder {
    public static func buildExpression(_ cell: Cell?) -> [Cell] { cell.map { [$0] } ?? [] }
    public static func buildExpression(_ cells: [Cell]) -> [Cell] { cells }
    public static func buildBlock(_ parts: [Cell]...) -> [Cell] { Array(parts.joined()) }
    public static func buildArray(_ parts: [[Cell]]) -> [Cell] { Array(parts.joined()) }
    public static func buildOptional(_ cells: [Cell]?) -> [Cell] { cells ?? [] }
    public static func buildEither(first cells: [Cell]) -> [Cell] { cells }
    public static func buildEither(second cells: [Cell]) -> [Cell] { cells }
}

/// A cell and its place among a presenter's, which is its identity: titles may repeat.
public struct PresentedCell: Identifiable, Equatable {
    /// The cell's place.
    public let id: Int
    /// The cell itself.
    public let cell: Cell
}

extension ListDataSource<PresentedCell> {
    /// Replaces the items with a presenter's cells.
    package func show(_ cells: [Cell]) {
        items = cells.enumerated().map(PresentedCell.init)
    }
}
