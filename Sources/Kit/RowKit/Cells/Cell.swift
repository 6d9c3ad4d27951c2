/// The content of one kind of cell. To add a kind, conform a type and register a renderer for it.
public protocol CellValue: Equatable {
    /// The value in words: what is copied, and what is shown if the kind has no renderer.
    var text: String { get }
}

/// Tells the kinds of cell apart. Each type of value is a kind.
public struct CellKind: Hashable, Sendable {
    private let type: ObjectIdentifier

    /// The kind whose values are of this type.
    public init(_ type: any CellValue.Type) {
        self.type = ObjectIdentifier(type)
    }
}

/// One row of a detail table: a title and a typed value.
///
/// The kit's own kinds are made by functions such as ``keyValue(_:_:)``, which give nil for an
/// absent value so that a presenter leaves it out.
public struct Cell: Equatable {
    /// What the value is called.
    public var title: String
    /// What the cell shows.
    public var value: any CellValue
    /// What activating the cell leads to. A coordinator decides how to show it.
    public var destination: (@MainActor () -> any Presenter)?

    /// How the cell is edited in place when it is activated, if it can be.
    public var edit: CellEdit?

    /// Makes a cell of any kind, such as one of your own.
    public init(title: String, value: some CellValue) {
        self.title = title
        self.value = value
    }

    /// The type of its value.
    public var kind: CellKind { CellKind(type(of: value)) }

    /// The value, if it is of this kind.
    public func value<Value: CellValue>(as type: Value.Type) -> Value? { value as? Value }

    /// The same cell with an arrow, which leads to another presenter when it is activated.
    public func leading(to destination: @escaping @MainActor () -> any Presenter) -> Cell {
        var cell = self
        cell.destination = destination
        return cell
    }

    public static func == (left: Cell, right: Cell) -> Bool {
        left.title == right.title && left.value.equals(right.value)
            && (left.destination == nil) == (right.destination == nil)
    }
}

extension CellValue {
    fileprivate func equals(_ other: any CellValue) -> Bool { self == other as? Self }
}
